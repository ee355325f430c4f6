"""Comparisons over the values of some inputs: a table for one, and grids for more."""

from collections.abc import Callable

from housebook.cli.compare_tables import figures_of, say_notes, say_title
from housebook.cli.odds_tables import column_headings, say_caveats, say_table
from housebook.cli.output import say
from housebook.errors import HousebookError
from housebook.service.comparison import Comparison, Side
from housebook.service.figures import Figure, in_brief
from housebook.words import shorten

_Column = tuple[str, Figure]
_WIDTH = 100


def say_varied(tables: list[list[Comparison]], is_numbered: bool) -> None:
    for index, table in enumerate(tables):
        say_title(table[0], index, is_numbered)
        say(f"  {' -> '.join(each.label for each in table[0].sides)}", dim=True)
        columns = _columns(table)
        (_say_grids if len(table[0].varied) > 1 else _say_rows)(table, columns)
        sides = [side for each in table for side in each.sides]
        effects = dict.fromkeys(name for each in table for name in each.moved_effects())
        for name in effects:
            say(f"  The sides also differ in: {shorten(name)}")
        if not (columns or effects) and not any(
            each.fault or each.unanswered or not each.of() for each in sides
        ):
            say("  No change in any result or field.")
        failures = (error for each in table for error in each.failures())
        for reason in dict.fromkeys(each.message for each in failures if each.code == "refused"):
            say(f"  refused: {reason}")
        say_notes(table)
    say_caveats([answer for table in tables for each in table for answer in each.answers()])


def _columns(table: list[Comparison]) -> list[_Column]:
    sides = [side for each in table for side in each.sides]
    shifts = [each.shifts() for each in table]
    names = list(dict.fromkeys(name for side in sides for name in side.of()))
    names.sort(key=lambda name: (not table[0].is_of_target(name), -max(each.get(name, 0) for each in shifts)))
    if not table[0].is_whole:
        found = {name: [side.of()[name] for side in sides if name in side.of()] for name in names}
        return [(name, figure) for name in names for figure in in_brief(found[name])]
    return [(name, figure) for name in names for figure in _telling(name, figures_of(name, sides), sides)]


def _telling(name: str, figures: list[Figure], sides: list[Side]) -> list[Figure]:
    """Those that are not the same everywhere; or if only the distributions are not, all of them."""
    moving = [figure for figure in figures if len({_cell(side, name, figure) for side in sides}) > 1]
    is_same = all(side.of().get(name) == sides[0].of().get(name) for side in sides)
    return moving or ([] if is_same else figures)


def _say_rows(table: list[Comparison], columns: list[_Column]) -> None:
    """As many tables as it takes to fit a terminal."""

    def rows_of(some: list[_Column]) -> list[list[str]]:
        headings = column_headings(some)
        rows = [[*each.varied.values(), *(_cells(each, column) for column in some)] for each in table]
        return [[*table[0].varied, *headings], *rows]

    while columns:
        count = _most(len(columns), lambda count, columns=columns: _width(rows_of(columns[:count])) <= _WIDTH)
        say_table(rows_of(columns[:count]))
        if columns := columns[count:]:
            say()


def _most(limit: int, fits: Callable[..., bool]) -> int:
    return next((count - 1 for count in range(2, limit + 1) if not fits(count)), limit)


def _width(rows: list[list[str]]) -> int:
    return sum(max(map(len, column)) + 2 for column in zip(*rows, strict=True))


def _say_grids(table: list[Comparison], columns: list[_Column]) -> None:
    """One for each figure. The last name varies across, and the others down."""
    *down, across = table[0].varied
    values = list(dict.fromkeys(each.varied[across] for each in table))
    lines = [table[start : start + len(values)] for start in range(0, len(table), len(values))]
    for column in columns:
        say(f"\n  {column[0]}: {column[1].label}", bold=True)
        rows = [
            [", ".join(line[0].varied[name] for name in down), *(_cells(each, column) for each in line)]
            for line in lines
        ]
        say_table([[", ".join(down), f"{across}={values[0]}", *values[1:]], *rows])


def _cells(comparison: Comparison, column: _Column) -> str:
    """Where the sides agree, a figure is shown once."""
    return " -> ".join(dict.fromkeys(_cell(side, *column) for side in comparison.sides))


def _cell(side: Side, name: str, figure: Figure) -> str:
    if isinstance(side.odds, HousebookError):
        return "refused" if side.odds.code == "refused" else "error"
    if name in side.unanswered:
        return "?"
    found = side.of().get(name) or side.still.get(name)
    return figure.text(found) if found else "-"
