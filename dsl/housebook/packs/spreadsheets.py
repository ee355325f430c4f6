"""A spreadsheet's cells, as text with places. What they mean is for `check/rows.py` to say."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from housebook import limits
from housebook.diagnostics import Diagnostic, DiagnosticError
from housebook.errors import HousebookError
from housebook.packs.finding import TEXT_SHEETS
from housebook.source import SourceFile, Span, decode_source
from housebook.words import advice, fold_title, listing, shorten

_UNSEEN = re.compile("[\u200b\u2060\ufeff\xad]")


class Row(Struct, frozen=True):
    number: int
    """As a spreadsheet program shows it."""
    cells: list[str]
    span: Span

    def spans(self) -> list[Span]:
        """One for each cell. A cell that was tidied or unquoted gets the place where it starts."""
        found, position, file = [], self.span.start, self.span.file
        for cell in self.cells:
            start = file.text.find(cell, position, self.span.end)
            found.append(
                Span(file, start, start + len(cell)) if start >= 0 else Span(file, position, position)
            )
            position = min(found[-1].end + 1, self.span.end)
        return found


class Grid(Struct, frozen=True):
    """One tab of a workbook, or a text file read with one separator. Shared, so nothing may change it."""

    source: SourceFile
    tab: str
    rows: list[Row]
    """Without the empty ones."""
    fault: Diagnostic | None = None
    """What stopped the reading, after `rows`."""


class Table(Struct, frozen=True):
    source: SourceFile
    tab: str
    header: Row
    rows: list[Row]


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


@lru_cache(16)
def grids_in(content: bytes, label: str, path: Path) -> list[Grid]:
    """The ways to read a file: each tab of a workbook, or text with each separator that it has."""
    if len(content) > limits.FILE_BYTES:
        raise HousebookError("limit", f"{label} is over {limits.FILE_BYTES:,} bytes.", suggestion="Split it.")
    if path.suffix.casefold() not in TEXT_SHEETS:
        from housebook.packs.workbooks import tabs_in  # Most packs have no workbook.

        return [
            _grid(SourceFile(as_text(rows), label, path), ",", tab) for tab, rows in tabs_in(content, label)
        ]
    try:
        source = decode_source(content, label, path)
    except HousebookError as error:
        error.suggestion = 'In your spreadsheet, choose Save As and the type "CSV UTF-8", or xlsx.'
        raise
    return [_grid(source, each) for each in [each for each in "\t;," if each in source.text] or ","]


def as_text(rows: Iterable[list[str]]) -> str:
    """As CSV, with one line for each row."""
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(map(_tidy, row) for row in rows)
    return text.getvalue()


def find_table(grids: list[Grid], tab: str, is_header: Callable[[list[str]], bool], lacking: str) -> Table:
    """From the first row that `is_header`, which `lacking` puts into words."""
    tabs = [grid.tab for grid in grids if grid.tab]
    if tab and not (grids := [grid for grid in grids if grid.tab.casefold() == tab.casefold()]):
        help = advice(tab, tabs) or "A text file has no tabs. Remove `sheet`."
        raise HousebookError(
            "unknown-key", f"There is no tab called `{shorten(tab)}`.", path="sheet", suggestion=help
        )
    found = [(grid, place) for grid in grids if (place := _header_of(grid, is_header)) is not None]
    if not found:
        if fault := next((grid.fault for grid in grids if grid.fault), None):
            raise DiagnosticError(fault)
        help = (
            "Put a row of headers above the entries, and give any other header for the name under `columns`."
        )
        raise HousebookError("missing-value", f"No row has {lacking}.", path="rows", suggestion=help)
    if len(fitting := [grid.tab for grid, _ in found if grid.tab]) > 1:
        message = f"The tabs {listing((f'`{shorten(each)}`' for each in fitting), 'and')} all have {lacking}."
        raise HousebookError(
            "missing-value", message, path="sheet", suggestion="Name one with `sheet`.", tabs=fitting
        )
    grid, place = max(found, key=lambda pair: sum(map(bool, pair[0].rows[pair[1]].cells)))
    if grid.fault:
        raise DiagnosticError(grid.fault)
    header, *rows = grid.rows[place:]
    titles = [fold_title(cell) for cell in header.cells if cell]
    # Long lists repeat their header.
    rows = [row for row in rows if not _repeats(row, titles)]
    return Table(grid.source, grid.tab, header, rows)


def _header_of(grid: Grid, is_header: Callable[[list[str]], bool]) -> int | None:
    """A row with one cell is a title, unless there is no other."""
    lone = None
    for place, row in enumerate(grid.rows):
        if is_header(row.cells):
            if sum(map(bool, row.cells)) > 1:
                return place
            lone = place if lone is None else lone
    return lone


def _repeats(row: Row, titles: list[str]) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) == len(titles) and all(fold_title(a) == b for a, b in zip(filled, titles, strict=True))


def _tidy(cell: str) -> str:
    return " ".join((cell if cell.isascii() else _UNSEEN.sub("", cell)).split())


def _grid(source: SourceFile, separator: str, tab: str = "") -> Grid:
    rows: list[Row] = []
    try:
        for row in _rows(source, separator):
            rows.append(row)  # Those before a fault are kept
    except DiagnosticError as error:
        return Grid(source, tab, rows, error.diagnostics[0])
    return Grid(source, tab, rows)


def _rows(source: SourceFile, separator: str) -> Iterator[Row]:
    # With one more line at the end, a quote that is never closed always runs over a line break.
    lines = [f"{line}\n" for line in (*source.text.split("\n"), "")]
    reader, number, first, kept = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0, 0, 0
    while first < len(lines) - 1:
        number, start = number + 1, source.line_starts[first]
        try:
            cells = next(reader)
            if reader.line_num > first + 1:
                list(csv.reader(lines[first : reader.line_num], reader.dialect, strict=True))
        except csv.Error:
            message = f"Row {number} has a quotation mark that is not closed where its cell ends."
            raise _fault(
                "wrong-type", message, Span(source, start, start + 1), "Close it, or remove it."
            ) from None
        first = reader.line_num
        if any(cells := [_tidy(cell) for cell in cells]):
            span, kept = Span(source, start, source.line_starts[first] - 1), kept + 1
            if kept > limits.SHEET_ROWS:
                raise _fault("limit", f"This has over {limits.SHEET_ROWS:,} rows.", span, "Split it.")
            if any(cells[limits.SHEET_COLUMNS :]):
                raise _fault("limit", f"This has over {limits.SHEET_COLUMNS} columns.", span, "Remove some.")
            yield Row(number, cells[: limits.SHEET_COLUMNS], span)


def _fault(code: str, message: str, span: Span, help: str) -> DiagnosticError:
    return DiagnosticError(Diagnostic(code, message, span, help))
