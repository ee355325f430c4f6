"""A search for limits that satisfy a formula: take what is forced, then guess at a fork and go on.

Everything known carries the guesses that it rests on, one bit each. A clash that owes nothing to a guess
rules out that fork's other ways too, which keeps unrelated conditions from multiplying the work.
"""

from __future__ import annotations

from housebook.lints.reasoning.definitions import Definitions
from housebook.lints.reasoning.effort import Effort
from housebook.lints.reasoning.formulas import AllOf, AnyOf, Formula, Limit

Limits = dict[int, Limit]
Guesses = int
Fork = tuple[AnyOf, Guesses]


class _ClashError(Exception):
    def __init__(self, guesses: Guesses) -> None:
        self.guesses = guesses


class Prover:
    def __init__(self, definitions: Definitions | None, effort: Effort) -> None:
        """Without definitions, facts and tables are taken to be free."""
        self._definitions, self._effort = definitions, effort

    def forced_by(self, formula: Formula) -> Limits | None:
        """The limits that need no guess. None if even they clash."""
        try:
            return _Branch(self._definitions, self._effort).assume(formula, 0).known
        except _ClashError:
            return None

    def satisfy(self, formula: Formula) -> Limits | None:
        """None proves that the formula cannot hold."""
        try:
            return self._search(_Branch(self._definitions, self._effort).assume(formula, 0), 1)
        except _ClashError:
            return None

    def _search(self, branch: _Branch, guess: Guesses) -> Limits:
        if not branch.forks:
            return branch.known
        branch.forks.sort(key=lambda fork: len(fork[0].parts))
        fork, blamed = branch.forks.pop(0)
        for way in fork.parts:
            try:
                return self._search(branch.copy().assume(way, guess), guess << 1)
            except _ClashError as clash:
                if not clash.guesses & guess:
                    raise
                blamed |= clash.guesses & ~guess
        raise _ClashError(blamed)


class _Branch:
    def __init__(self, definitions: Definitions | None, effort: Effort) -> None:
        self._definitions, self._effort = definitions, effort
        self.known: Limits = {}
        self.forks: list[Fork] = []
        self._rests_on: dict[int, Guesses] = {}
        self._narrowed: set[int] = set()

    def copy(self) -> _Branch:
        self._effort.spend(len(self.forks) // 10)
        twin = _Branch(self._definitions, self._effort)
        twin.known, twin.forks, twin._rests_on = self.known.copy(), self.forks.copy(), self._rests_on.copy()
        return twin

    def assume(self, formula: Formula, guesses: Guesses) -> _Branch:
        pending = [(formula, guesses)]
        while pending:
            self._narrowed, older = set(), len(self.forks)
            self._take(pending)
            pending = self._prune(older)
        return self

    def _take(self, pending: list[tuple[Formula, Guesses]]) -> None:
        for formula, guesses in pending:
            self._effort.spend()
            if isinstance(formula, AllOf):
                pending += ((each, guesses) for each in formula.parts)
            elif isinstance(formula, AnyOf):
                self.forks.append((formula, guesses))
            elif self._narrow(formula, guesses) and self._definitions:
                implied = self._definitions.implied_by(self.known[formula.term])
                pending.append((implied, self._rests_on[formula.term]))

    def _narrow(self, limit: Limit, guesses: Guesses) -> bool:
        """Whether the limit says something new."""
        term, allowed = limit.term, limit.allowed
        if before := self.known.get(term):
            allowed, guesses = allowed & before.allowed, guesses | self._rests_on[term]
            if allowed == before.allowed:
                return False
        if not allowed:
            raise _ClashError(guesses)
        self.known[term], self._rests_on[term] = Limit(term, limit.expression, allowed), guesses
        self._narrowed.add(term)
        return True

    def _prune(self, older: int) -> list[tuple[Formula, Guesses]]:
        """Drop the ways that are ruled out, and give back those that are the last of their fork."""
        forks, self.forks, forced = self.forks, [], []
        for place, (fork, guesses) in enumerate(forks):
            if place < older and fork.terms.isdisjoint(self._narrowed):
                self.forks.append((fork, guesses))
                continue
            verdicts = [self._verdict(each) for each in fork.parts]
            if any(holds for holds, _ in verdicts):
                continue
            for _, reason in verdicts:
                guesses |= reason
            ways = tuple(way for way, (holds, _) in zip(fork.parts, verdicts, strict=True) if holds is None)
            if not ways:
                raise _ClashError(guesses)
            if len(ways) == 1:
                forced.append((ways[0], guesses))
            else:
                self.forks.append((AnyOf(ways, fork.terms), guesses))
        return forced

    def _verdict(self, formula: Formula) -> tuple[bool | None, Guesses]:
        """Whether it holds, if that is settled; and if it fails, the guesses to blame."""
        self._effort.spend()
        if isinstance(formula, Limit):
            if (so_far := self.known.get(formula.term)) is None:
                return None, 0
            if not (shared := so_far.allowed & formula.allowed):
                return False, self._rests_on[formula.term]
            return shared == so_far.allowed or None, 0
        decisive, is_open, blamed = isinstance(formula, AnyOf), False, 0
        for each in formula.parts:
            holds, guesses = self._verdict(each)
            if holds is decisive:
                return holds, guesses
            is_open, blamed = is_open or holds is None, blamed | guesses
        return (None, 0) if is_open else (not decisive, blamed)
