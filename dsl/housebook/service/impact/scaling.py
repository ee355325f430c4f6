"""Amounts that a rule gives, and that a later factor then makes larger or smaller."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import prod

from msgspec import Struct

from housebook.engine.resolution import Frame
from housebook.model.expressions import Expression, Read, applies, as_written
from housebook.model.operators import MINUS, PLUS, TIMES
from housebook.model.rules import Action, Adjustment, Node, Rule
from housebook.service.impact.trials import Trial
from housebook.words import listing

_AMOUNTS = {
    "set": "{amount} that it set {name} to",
    "add": "{amount} that it added to {name}",
    "subtract": "{amount} that it took off {name}",
    "at_least": "{amount} that it raised {name} to",
    "at_most": "{amount} that it capped {name} at",
}


class Scaling(Struct, frozen=True):
    verb: str
    name: str
    amount: Fraction
    became: Fraction
    by: list[str]
    """The rules that multiply or divide."""
    last: str
    """The name of the last value that they scale."""
    trial: Trial

    def obscurity(self) -> tuple[int, ...]:
        return len(self.by), self.became.denominator > 1, abs(self.became) < abs(self.amount), self.trial.size

    def in_words(self) -> str:
        amount = _AMOUNTS[self.verb].format(amount=self.amount, name=self.name)
        advice = f"To keep it at {self.amount}, change {self.last} with `finally`."
        return f"The {amount} came to {self.became} with {listing(self.by, 'and')}. {advice}"


class Scalings:
    def __init__(self, action: Action, packs: set[str]) -> None:
        self._action, self._packs = action, packs
        self._carriers = cache(self._carrying)

    def of(self, trial: Trial, frame: Frame) -> Iterator[tuple[Rule, Scaling]]:
        later: list[tuple[str, Node, Fraction]] = []
        for cause, node, amount in reversed(frame.trace):
            if not (amount and node and node.type.is_numeric) or node.is_so_far:
                continue  # Multiplying by 0 is how a rule cancels something.
            assert isinstance(cause, Adjustment)
            if cause.verb.is_factor:
                if amount != 1:
                    factor = Fraction(amount) if cause.verb.operator is TIMES else 1 / Fraction(amount)
                    later.insert(0, (cause.rule.key, node, factor))
            elif later and cause.rule.pack in self._packs:
                factors = [x for x in later if x[0] != cause.rule.key and x[1] in self._carriers(node)]
                if (became := amount * prod(each for _, _, each in factors)) != amount:
                    by, last = [key for key, _, _ in factors], factors[-1][1].known_as
                    found = Scaling(cause.verb.name, node.known_as, Fraction(amount), became, by, last, trial)
                    yield self._action.rules[cause.rule.key], found

    def _carrying(self, node: Node) -> set[Node]:
        """It, and the values that start from it or from a sum that it is part of."""
        heirs = (
            each
            for each in self._action.nodes.values()
            if node.key in each.reads and not each.is_so_far and node.key in _terms(each.default)
        )
        return {node}.union(*map(self._carriers, heirs))


def _terms(expression: Expression | None) -> set[str]:
    if expression is None:
        return set()
    if applies(whole := as_written(expression), PLUS, MINUS):
        return set().union(*map(_terms, whole.operands))
    return {whole.key} if type(whole) is Read else set()
