"""The rows of a catalogue's spreadsheet, as the entries that its file might have listed."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from housebook.check.cells import LEFT_OUT, Cells
from housebook.check.columns import UNIT, Targets, columns_of
from housebook.check.context import Context
from housebook.errors import HousebookError
from housebook.model.schema import RecordType
from housebook.packs.sections import texts_at
from housebook.packs.spreadsheets import Row, Table, column_letters
from housebook.packs.yaml_reading import Mapping
from housebook.source import Span
from housebook.words import shorten

ROW_KEYS = ("sheet", "columns", "ignore", "empty", "means", "convert")


class Rows:
    def __init__(
        self, context: Context, file: dict[str, Any], table: Table, shape: RecordType, start: Span
    ) -> None:
        self._context, self._table = context, table
        targets = Targets(shape, context.schema)
        # The unit is read first, since the other cells need it. The order of the columns changes nothing.
        places = {path: place for place, path in enumerate(targets.types)} | {UNIT: -1}
        columns = columns_of(file, table, targets, context.schema, start)
        self._columns = sorted(columns, key=lambda each: places[each.path])
        self._cells = Cells(file, targets, context.schema, context.reader)
        self._ignored = set(map(str.upper, texts_at(file, "ignore")))
        self._may_be_bare = bool(file.get("defaults")) or len(self._columns) == 1
        widths = Counter(len(row.cells) for row in table.rows).most_common(1)
        self._width = max(len(table.header.cells), widths[0][0] if len(table.rows) > 2 else 0)

    def entries(self) -> Iterator[Mapping]:
        """Every fault is reported, and costs only its own cell or row."""
        for row in self._table.rows:
            spans = row.spans()
            if self._is_in_line(row, spans) and (entry := self._entry(row, spans)):
                yield entry

    def _is_in_line(self, row: Row, spans: list[Span]) -> bool:
        header, problems = self._table.header.cells, self._context.problems
        if len(row.cells) > self._width:
            message = f"{self._place(row)} has {len(row.cells)} cells, and the header {len(header)}."
            help = 'A cell with a comma in it needs quotes, as in "1,200".'
            problems.error("wrong-type", message, spans[self._width], help)
            self._context.has_lost_entry = True
            return False
        for index, cell in enumerate(row.cells):
            if cell and not any(header[index : index + 1]) and column_letters(index) not in self._ignored:
                message = f"{self._place(row)}, column {column_letters(index)}: this column has no header."
                help = f"Give it one, or list `{column_letters(index)}` in the catalogue file's `ignore`."
                problems.error("unknown-field", message, spans[index], help)
        return True

    def _entry(self, row: Row, spans: list[Span]) -> Mapping | None:
        filled = [each for each in self._columns if any(row.cells[each.index : each.index + 1])]
        if len(filled) == 1 and sum(map(bool, row.cells)) == 1 and not self._may_be_bare:
            text, span = shorten(row.cells[filled[0].index]), spans[filled[0].index]
            message = f"{self._place(row)} holds only `{text}`, so it is taken for a heading and skipped."
            if not text.startswith("#"):
                help = "If it is an entry, fill in the row. If not, start it with # or remove it."
                self._context.problems.warning("skipped-row", message, span, help)
            return None
        entry, unit, given = Mapping(row.span), "", set[str]()
        for column in filled:
            try:
                data = self._cells.read(row.cells[column.index], column, unit)
                if data not in (LEFT_OUT, None) and column.path in given:
                    message, help = f"another column gives `{column.path}` too.", "Fill in only one."
                    raise HousebookError("duplicate-key", message, suggestion=help)
            except HousebookError as error:
                place = (
                    f"{self._place(row)}, column {column_letters(column.index)} ({shorten(column.header)})"
                )
                error.message = f"{place}: {error.message.removeprefix(f'{column.path}: ')}"
                self._context.report(error, spans[column.index])
                continue
            if data is not LEFT_OUT and column.path == UNIT:
                unit = data
            elif data is not LEFT_OUT and column.path not in given:
                _put(entry, column.path, data, spans[column.index])
                if data is not None:
                    given.add(column.path)
        if entry and not entry.get("name"):
            message = f"{self._place(row)} has no name."
            self._context.problems.error("missing-value", message, row.span, "Name it, or clear the row.")
            return None
        return entry

    def _place(self, row: Row) -> str:
        return f"Row {row.number} of {shorten(self._table.tab)}" if self._table.tab else f"Row {row.number}"


def _put(entry: Mapping, path: str, data: Any, span: Span) -> None:
    """One column may name an inner record, and others change its fields."""
    key, _, inner = path.partition(".")
    if not inner and not isinstance(entry.get(key), Mapping):
        entry[key], entry.key_spans[key] = data, span
        return
    if not isinstance(record := entry.get(key), Mapping):
        named, record = record, Mapping(span)
        if named is not None:
            record["from"], record.key_spans["from"] = named, entry.key_spans[key]
        entry[key], entry.key_spans[key] = record, span
    if inner or data is not None:
        record[inner or "from"], record.key_spans[inner or "from"] = data, span
