"""The tables and footnotes that `odds` and `compare` both print."""

from collections.abc import Sequence
from fractions import Fraction

from housebook.cli.output import say
from housebook.errors import HousebookError
from housebook.service.figures import Figure
from housebook.service.odds import Answer, percent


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


def say_fault(fault: HousebookError | None, where: str = "") -> None:
    if fault:
        whose = f"With {where}, the" if where else "The"
        say(f"\n{whose} whole action can fail, and then none of this happens:", bold=True, fg="yellow")
        say(f"  {fault.message}")
        if fault.suggestion:
            say(f"  help: {fault.suggestion}")


def say_caveats(answers: Sequence[Answer]) -> None:
    refused = [each.rounds[-1].refused for each in answers]
    for rule in dict.fromkeys(rule for each in refused for rule in each):
        often = f"{percent(refused[0].get(rule, Fraction()), is_exact=not answers[0].sample)} of the time"
        when = often if len(answers) == 1 else "in some cases"
        say(f"\nThe last repeat is refused by `{rule}` {when}, and then changes nothing.")
    say_exactness(answers)


def say_exactness(answers: Sequence[Answer]) -> None:
    if sample := next((each.sample for each in answers), None):
        say(
            f"\nAn estimate from {sample.trials:,} trials (seed {sample.seed}). "
            f"Each chance is within {sample.margin * 100:.2g} points of the truth, about 19 times in 20."
        )
    elif any(each.rounds[-1].remainder for each in answers):
        say(
            "\nOpen-ended dice: runs that happen less than once in a billion, in all, are left out.", dim=True
        )
