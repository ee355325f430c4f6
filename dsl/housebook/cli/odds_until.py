"""`odds --until` for a terminal: how many times it takes."""

from fractions import Fraction
from itertools import accumulate

from housebook.cli.odds_charts import bars, say_chart
from housebook.cli.odds_tables import say_exactness
from housebook.cli.output import say, show, styled
from housebook.service.bands import grouped
from housebook.service.figures import MEAN, chance_of
from housebook.service.odds import TIMES, Answer, Distribution, percent


def say_until(answer: Answer, pack: str, until: str, most: int) -> None:
    (ended,) = answer.rounds
    show(
        styled(answer.action, bold=True), styled(f"  ({pack}{', estimate' * bool(answer.sample)})", dim=True)
    )
    say(f"\ntimes until {' '.join(until.split())}", bold=True)
    is_stuck = sum(ended.refused.values()) == ended.of[TIMES].chances.get(None)
    _say_counts(ended.of[TIMES], "never" if is_stuck else f"not in {most}")
    for name, distribution in ended.of.items():
        if name != TIMES:
            say_chart(f"{name}, at the end", distribution)
    for rule, chance in ended.refused.items():
        often = percent(chance, is_exact=not answer.sample, decimals=1 if answer.sample else 2)
        say(f"\n`{rule}` refuses to go on {often} of the time.")
    say_exactness([answer])


def _say_counts(times: Distribution, otherwise: str) -> None:
    counts = list(times.numbers())
    groups = sorted(grouped([times]), key=lambda values: values == [None])
    labels = [otherwise if each == [None] else chance_of(each).label for each in groups]
    width = max(map(len, [*labels, TIMES]))
    say(f"  {TIMES:>{width}}   chance  by then", dim=True)
    for label, values, bar in zip(
        labels, groups, bars([chance_of(each) for each in groups], times), strict=True
    ):
        by_then = "" if values == [None] else chance_of([x for x in counts if x <= values[-1]]).text(times)
        row = f"  {label:>{width}}  {chance_of(values).text(times):>7}  {by_then:>7}"
        show(styled(row if bar else row.rstrip()), bar)
    so_far = zip(counts, accumulate(times.numbers().values()), strict=True)
    if half := next((count for count, chance in so_far if chance >= Fraction(1, 2)), None):
        say(f"  At least half the time it takes no more than {half}.")
    if len(counts) > 1:
        say(f"  {'When it happens, the' if None in times.chances else 'The'} mean is {MEAN.text(times)}.")
