"""Distributions as the figures and tables that `odds` and `compare` print."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from housebook.cli.output import say
from housebook.model.values import spell
from housebook.odds.answer import Answer, Distribution, is_number, percent
from housebook.odds.grouping import MOST_ROWS, grouped, values_of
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


def column_headings(columns: Sequence[tuple[str, Figure]]) -> list[str]:
    """Each name is given once, over the first of its figures."""
    headings, last = [], None
    for name, figure in columns:
        headings.append(figure.label if name == last else f"{name}: {figure.label}")
        last = name
    return headings


def say_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column is set to the left and the others to the right. A row of one cell is a heading."""
    count = len(rows[0])
    widths = [
        max(len(row[index]) for row in rows if not index or len(row) == count) for index in range(count)
    ]
    for number, (first, *others) in enumerate(rows):
        cells = [first.ljust(widths[0]), *map(str.rjust, others, widths[1:])]
        say(f"  {'  '.join(cells)}".rstrip(), dim=number == 0 or None)


def say_caveats(answers: Sequence[Answer]) -> None:
    refused = [each.rounds[-1].refused for each in answers]
    for rule in dict.fromkeys(rule for each in refused for rule in each):
        often = f"{percent(refused[0].get(rule, Fraction()), is_exact=not answers[0].sample)} of the time"
        when = often if len(answers) == 1 else "in some cases"
        say(f"\nThe last repeat is refused by `{rule}` {when}, and then changes nothing.")
    if sample := next((each.sample for each in answers), None):
        say(
            f"\nAn estimate from {sample.trials:,} trials (seed {sample.seed}). "
            f"Each chance is within {sample.margin * 100:.2g} points of the truth, about 19 times in 20."
        )
    elif any(each.rounds[-1].remainder for each in answers):
        say(
            "\nOpen-ended dice: runs that happen less than once in a billion, in all, are left out.", dim=True
        )
