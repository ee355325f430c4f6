"""What each column of a catalogue's spreadsheet holds."""

import re
from typing import Any

from msgspec import Struct

from housebook.diagnostics import Diagnostic, DiagnosticError
from housebook.model.measures import fold_unit
from housebook.model.schema import RecordType, Schema
from housebook.model.types import TEXT, Type
from housebook.packs.sections import mapping_at, texts_at
from housebook.packs.spreadsheets import Table, column_letters
from housebook.packs.yaml_reading import Mapping
from housebook.source import Span
from housebook.words import advice, fold_name, fold_title, nearest, shorten

UNIT = "unit"
"""The column that gives the unit of the row's figures. It is a reserved word, so no field has the name."""
_ABOUT = ("name", "aliases", "note", "source", "from", UNIT)


class Column(Struct, frozen=True):
    index: int
    header: str
    path: str
    type: Type
    unit: str
    """The one that its header names, as in `Reach (m)`."""


def is_unit(text: str, schema: Schema) -> bool:
    return any(fold_unit(text) in each.worth for each in schema.measures.values())


def unit_in(header: str, schema: Schema) -> str:
    words = re.findall(r"[^\s()\[\],/:?_]+", header)
    candidates = (header, *re.findall(r"\((.*?)\)", header), *reversed(words))
    return next((each for each in candidates if is_unit(each, schema)), "")


def without_unit(header: str, schema: Schema) -> str:
    """`Reach (m)` and `Reach in m` are both `Reach`."""
    unit = unit_in(header, schema)
    return re.sub(rf"(\b[Ii]n )?(?<![^\W_]){re.escape(unit)}(?![^\W_])", "", header) if unit else header


class Targets:
    """All that a column can hold: the fields of a record and of those in it, and what is said of an entry."""

    def __init__(self, shape: RecordType, schema: Schema) -> None:
        self._schema = schema
        self.types = dict.fromkeys(_ABOUT, TEXT)
        for key, field in shape.fields.items():
            self.types[key] = field.type
            if field.type.kind == "record":
                inner = schema.records[field.type.name].fields
                self.types |= {f"{key}.{name}": each.type for name, each in inner.items()}
        self._by_title = {fold_title(path): path for path in reversed(self.types)}
        self._by_title |= {"notes": self._by_title.get("notes", "note")}
        self._other_names = {
            fold_title(name): key for key, field in shape.fields.items() for name in field.other_names
        }

    def named(self, header: str) -> str | None:
        """The one that a header names outright."""
        if fold_name(header) in self.types:
            return fold_name(header)
        return self._look_up(header, self._by_title)

    def also_called(self, header: str) -> str | None:
        return self._look_up(header, self._other_names)

    def _look_up(self, header: str, paths: dict[str, str]) -> str | None:
        if path := paths.get(fold_title(header)):
            return path
        path = paths.get(fold_title(without_unit(header, self._schema)))
        # Where nothing can take the unit, it must not be dropped.
        return path if path and takes_units(self.types[path]) else None


def takes_units(wanted: Type) -> bool:
    return wanted.kind == "dice" or bool(wanted.unit)


def columns_of(
    file: dict[str, Any], table: Table, targets: Targets, schema: Schema, start: Span
) -> list[Column]:
    """Those that are read. Raises with all that is wrong with the header."""
    written = mapping_at(file, "columns")
    given = {fold_title(header): header for header in written}
    ignored = set(map(fold_title, texts_at(file, "ignore")))
    faults, columns = [], list[Column]()

    def place(header: str) -> Span:
        return written.key_spans[header] if isinstance(written, Mapping) else start

    for index, (header, span) in enumerate(zip(table.header.cells, table.header.spans(), strict=True)):
        title, letters = fold_title(header), column_letters(index)
        if not header or title in ignored:
            continue
        path = targets.named(str(written[given[title]]) if title in given else header)
        if path is None and title in given:
            name = str(written[given[title]])
            message, help = f"There is no field `{shorten(name)}`.", advice(name, targets.types)
            faults.append(Diagnostic("unknown-field", message, place(given[title]), help))
        elif path is None:
            meant = targets.also_called(header) or nearest(fold_name(header), targets.types) or "..."
            help = f"In the catalogue file, add `{header}: {meant}` to `columns`, or list it in `ignore`."
            message = f"Nothing says what column {letters}, `{shorten(header)}`, holds."
            faults.append(Diagnostic("unknown-field", message, span, help))
        else:
            unit = unit_in(header, schema) if takes_units(targets.types[path]) else ""
            # A list may have a column for each scale, and fill in one of them.
            if other := next((x for x in columns if x.path == path and not (unit and x.unit)), None):
                message = f"Columns {column_letters(other.index)} and {letters} both hold `{path}`."
                faults.append(
                    Diagnostic("duplicate-key", message, span, "Leave one out, or give it another field.")
                )
            columns.append(Column(index, header, path, targets.types[path], unit))
    for title in sorted(given.keys() - set(map(fold_title, table.header.cells))):
        message = f"The spreadsheet has no column `{shorten(given[title])}`."
        help = advice(given[title], filter(None, table.header.cells))
        faults.append(Diagnostic("unknown-key", message, place(given[title]), help))
    if all(each.path != "name" for each in columns) and not faults:
        message, help = "No column holds the name.", "Do not ignore it, or say under `columns` which does."
        faults.append(Diagnostic("missing-value", message, table.header.spans()[0], help))
    if faults:
        raise DiagnosticError(*faults)
    return columns
