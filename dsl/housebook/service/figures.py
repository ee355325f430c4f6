"""What there is to say about a distribution: its mean, its spread, and the chance of each band."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from housebook.model.values import spell
from housebook.odds.answer import Distribution, is_number, percent
from housebook.service.bands import MOST_ROWS, grouped, values_of
from housebook.words import shorten

_MOST_IN_BRIEF = 6


class Figure(Struct, frozen=True):
    """One thing to say about a distribution: a chance, as a Fraction, or an amount."""

    label: str
    measure: Callable[[Distribution], Fraction | float | None]

    def text(self, distribution: Distribution) -> str:
        value = self.measure(distribution)
        if isinstance(value, Fraction):
            is_exact = not (distribution.remainder or distribution.is_estimate)
            return percent(value, is_exact=is_exact, decimals=1 if distribution.is_estimate else 2)
        return "-" if value is None else f"{round(value, 2) + 0:.2f}"

    def change(self, before: Distribution, after: Distribution) -> str:
        """A change of chance is in percentage points."""
        one, other = self.measure(before), self.measure(after)
        if one is None or other is None or one == other:
            return ""
        difference = float(other - one) * (100 if isinstance(one, Fraction) else 1)
        return f"{difference:+.2f}" if abs(difference) >= 0.005 else "<0.01"


MEAN = Figure("mean", Distribution.mean)
SPREAD = Figure("spread", Distribution.spread)


def chance_of_any(label: str) -> Figure:
    """The chance of a value that is not `nothing`."""
    return Figure(
        label, lambda each: sum((x for value, x in each.chances.items() if value is not None), Fraction())
    )


def chance_of(values: list[Any]) -> Figure:
    return Figure(
        _label(values), lambda each: sum((each.chances.get(value, 0) for value in values), Fraction())
    )


def _label(values: list[Any]) -> str:
    if len(values) == 1:
        return shorten(" ".join(spell(values[0]).split()))
    return f"{values[0]} to {values[-1]}" if is_number(values[0]) else f"({len(values)} others)"


def in_full(distributions: Sequence[Distribution], most: int = MOST_ROWS) -> list[Figure]:
    return [chance_of(each) for each in grouped(distributions, most)]


def in_brief(distributions: Sequence[Distribution]) -> list[Figure]:
    values = values_of(distributions)
    if any(map(is_number, values)):
        return [MEAN, chance_of([None])] if None in values else [MEAN]
    if any(type(each) is bool for each in values):
        return [chance_of([True])]
    return in_full(distributions, _MOST_IN_BRIEF)
