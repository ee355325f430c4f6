"""Odds for a terminal: percentages, mean, spread and bars."""

import sys
from math import ceil

from housebook.cli.odds_tables import column_headings, say_caveats, say_table
from housebook.cli.output import say, show, styled
from housebook.service.bands import MOST_ROWS
from housebook.service.figures import MEAN, SPREAD, Figure, in_brief, in_full
from housebook.service.odds import Answer, Distribution, Round

_BAR_WIDTH = 40


def say_answer(answer: Answer, pack: str) -> None:
    last, times = answer.rounds[-1], len(answer.rounds)
    notes = [pack, *[f"{times} times"] * (times > 1), *["estimate"] * bool(answer.sample)]
    show(styled(answer.action, bold=True), styled(f"  ({', '.join(notes)})", dim=True))
    for name, distribution in last.of.items():
        say_chart(name, distribution)
    if times > 1:
        _say_repeats(answer.rounds)
    say_caveats([answer])


def say_chart(name: str, distribution: Distribution) -> None:
    summary = f"  mean {MEAN.text(distribution)}, spread {SPREAD.text(distribution)}"
    say()
    show(styled(name, bold=True), styled(summary if len(distribution.numbers()) > 1 else ""))
    figures = in_full([distribution])
    width = max((len(each.label) for each in figures), default=0)
    for figure, bar in zip(figures, bars(figures, distribution), strict=True):
        show(styled(f"  {figure.label:>{width}}  {figure.text(distribution):>7}"), bar)


def bars(figures: list[Figure], distribution: Distribution) -> list[str]:
    """To follow each figure's row, styled."""
    heights = [float(each.measure(distribution) or 0) for each in figures]
    lengths = [round(_BAR_WIDTH * each / (max(heights) or 1)) for each in heights]
    return [styled(f"  {_block() * each}", fg="cyan") if each else "" for each in lengths]


def _block() -> str:
    return "█" if "█".encode(sys.stdout.encoding or "ascii", "ignore") else "#"


def _say_repeats(rounds: list[Round]) -> None:
    columns = [
        (name, figure) for name in rounds[0].of for figure in in_brief([each.of[name] for each in rounds])
    ]
    stride = ceil(len(rounds) / MOST_ROWS)
    rows = [
        [str(number), *(figure.text(each.of[name]) for name, figure in columns)]
        for number, each in enumerate(rounds, 1)
        if number % stride == 0 or number in (1, len(rounds))
    ]
    say("\nAfter each repeat", bold=True)
    say_table([["", *column_headings(columns)], *rows])
