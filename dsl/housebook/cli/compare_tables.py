"""Comparisons for a terminal."""

from housebook.cli.odds_tables import column_headings, say_caveats, say_table
from housebook.cli.output import say, say_error
from housebook.errors import HousebookError
from housebook.service.comparison import Comparison
from housebook.service.figures import MEAN, SPREAD, Figure, in_brief, in_full
from housebook.service.odds import Answer, Distribution
from housebook.words import listing


def say_comparisons(comparisons: list[Comparison], is_numbered: bool) -> None:
    """One request is shown in full, and several in brief."""
    for index, each in enumerate(comparisons):
        _say_title(each, index, is_numbered)
        shifts = each.shifts()
        rows = [
            row
            for name in shifts
            if shifts[name]
            for row in _rows(name, each.distributions(name), is_numbered)
        ]
        if rows:
            say_table([["", *each.sides, "change"], *rows])
        if same := [name for name in shifts if not shifts[name]]:
            say(f"  No change in {listing(same)}.")
        _say_one_sided(each)
        _say_faults([each])
    say_caveats([answer for each in comparisons for answer in each.answers()])


def _say_title(comparison: Comparison, index: int, is_numbered: bool) -> None:
    if index:
        say()
    say(f"Request {comparison.number}: {comparison.title}" if is_numbered else comparison.title, bold=True)


def _rows(name: str, pair: list[Distribution], is_brief: bool) -> list[list[str]]:
    def row(label: str, figure: Figure) -> list[str]:
        return [label, *map(figure.text, pair), figure.change(*pair)]

    if is_brief:
        return [row(f"{name}: {figure.label}", figure) for figure in in_brief(pair)]
    figures = [MEAN, SPREAD] * any(each.numbers() for each in pair) + in_full(pair)
    return [[name], *(row(f"  {figure.label}", figure) for figure in figures)]


def _say_one_sided(comparison: Comparison) -> None:
    shared = comparison.shifts()
    for side, odds in zip(comparison.sides, comparison.odds, strict=True):
        if isinstance(odds, HousebookError):
            if odds.code == "refused":
                say(f"  {side} refuses: {odds.message}")
        elif shared and (own := [name for name in odds.rounds[-1].of if name not in shared]):
            say(f"  Only {side} has {listing(own, 'and')}.")


def _say_faults(comparisons: list[Comparison]) -> None:
    """Each different fault once, with the first place where it was met."""
    said = set()
    for each in comparisons:
        for side, odds in zip(each.sides, each.odds, strict=True):
            if isinstance(odds, HousebookError) and odds.code != "refused" and str(odds) not in said:
                said.add(str(odds))
                where = ", ".join([side, *(f"{path}={value}" for path, value in each.varied.items())])
                say(f"With {where}:", err=True)
                say_error(odds)


def say_varied(tables: list[list[Comparison]], is_numbered: bool) -> None:
    for index, table in enumerate(tables):
        _say_title(table[0], index, is_numbered)
        say(f"  {' -> '.join(table[0].sides)}", dim=True)
        columns = _columns(table)
        rows = [[*each.varied.values(), *_cells(each, columns)] for each in table]
        if columns:
            say_table([[*table[0].varied, *column_headings(columns)], *rows])
        failures = (error for each in table for error in each.failures())
        for reason in dict.fromkeys(each.message for each in failures if each.code == "refused"):
            say(f"  refused: {reason}")
        _say_faults(table)
    say_caveats([answer for table in tables for each in table for answer in each.answers()])


def _columns(table: list[Comparison]) -> list[tuple[str, Figure]]:
    found: dict[str, list[Distribution]] = {}
    for answer in (answer for each in table for answer in each.answers()):
        for name, distribution in answer.rounds[-1].of.items():
            found.setdefault(name, []).append(distribution)
    names = sorted(found, key=lambda name: -max(each.shifts().get(name, 0) for each in table))
    return [(name, figure) for name in names for figure in in_brief(found[name])]


def _cells(comparison: Comparison, columns: list[tuple[str, Figure]]) -> list[str]:
    """Where the sides agree, a figure is shown once."""
    texts = ([_cell(odds, name, figure) for odds in comparison.odds] for name, figure in columns)
    return [" -> ".join(dict.fromkeys(each)) for each in texts]


def _cell(odds: Answer | HousebookError, name: str, figure: Figure) -> str:
    if isinstance(odds, HousebookError):
        return "refused" if odds.code == "refused" else "error"
    return figure.text(odds.rounds[-1].of[name]) if name in odds.rounds[-1].of else "-"
