"""A search for limits that satisfy a formula: take what is forced, then try each way that is left."""

from housebook.lints.reasoning.definitions import Definitions
from housebook.lints.reasoning.effort import Effort
from housebook.lints.reasoning.formulas import AllOf, AnyOf, Formula, Limit

Limits = dict[int, Limit]


class Prover:
    def __init__(self, definitions: Definitions | None, effort: Effort) -> None:
        """Without definitions, facts and tables are taken to be free."""
        self._definitions, self._effort = definitions, effort

    def forced_by(self, formula: Formula) -> Limits | None:
        """The limits that need no search. None if even they clash."""
        known: Limits = {}
        return known if self._take(formula, known, []) else None

    def satisfy(self, formula: Formula) -> Limits | None:
        """None proves that the formula cannot hold."""
        branches: list[tuple[Formula, Limits, list[AnyOf]]] = [(formula, {}, [])]
        while branches:
            way, known, forks = branches.pop()
            known, forks = dict(known), list(forks)
            if self._take(way, known, forks):
                if not (forks := self._open(forks, known)):
                    return known
                narrowest = forks.pop(min(range(len(forks)), key=lambda index: len(forks[index].parts)))
                branches += [(each, known, forks) for each in reversed(narrowest.parts)]
        return None

    def _take(self, formula: Formula, known: Limits, forks: list[AnyOf]) -> bool:
        pending = [formula]
        for each in pending:
            self._effort.spend()
            if isinstance(each, AllOf):
                pending += each.parts
            elif isinstance(each, AnyOf):
                forks.append(each)
            else:
                before = known.get(each.term)
                if not (allowed := before.allowed & each.allowed if before else each.allowed):
                    return False
                if before is None or allowed != before.allowed:
                    known[each.term] = Limit(each.term, each.expression, allowed)
                    if self._definitions:
                        pending.append(self._definitions.implied_by(each, allowed))
        return all(fork.parts for fork in forks)

    def _open(self, forks: list[AnyOf], known: Limits) -> list[AnyOf]:
        """The forks that are not settled, without the ways that are ruled out."""
        still_open = []
        for fork in forks:
            verdicts = [self._verdict(each, known) for each in fork.parts]
            if True not in verdicts:
                ways = (way for way, verdict in zip(fork.parts, verdicts, strict=True) if verdict is None)
                still_open.append(AnyOf(tuple(ways)))
        return still_open

    def _verdict(self, formula: Formula, known: Limits) -> bool | None:
        self._effort.spend()
        if isinstance(formula, Limit):
            if (so_far := known.get(formula.term)) is None:
                return None
            shared = so_far.allowed & formula.allowed
            return True if shared == so_far.allowed else None if shared else False
        decisive = isinstance(formula, AnyOf)
        verdicts = {self._verdict(each, known) for each in formula.parts}
        return decisive if decisive in verdicts else None if None in verdicts else not decisive
