"""From the text in a spreadsheet's cell to data for its field."""

import re
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from housebook.check.columns import UNIT, Column, Targets, is_unit
from housebook.errors import HousebookError
from housebook.model.measures import Measure, fold_unit, parted, read_measured
from housebook.model.reader import Reader
from housebook.model.scalars import quoted, read_number
from housebook.model.schema import Schema
from housebook.model.types import NUMBER
from housebook.packs.sections import mapping_at, texts_at
from housebook.words import advice, fold_title, listing, shorten

IN_THE_FILE = "In the catalogue file,"
"""Starts the advice that is about the catalogue file, for which an import has its own."""
LEFT_OUT: Any = object()

_ALWAYS_EMPTY = frozenset({"-", "–", "—", "n/a"})
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"(\d{{1,4}}([-/.])\d\d?\2\d{{1,4}}|\d\d?[- ]{_MONTH}([- ]\d+)?|{_MONTH}[- ]\d+)"
    r"( [\d:.]+)?|\d\d?:\d\d:[\d.]+",
    re.IGNORECASE,
)
_FAILED_FORMULA = re.compile(r"#([A-Z/0]+[!?]|N/A)|Err:\d+")
_BARE_FIGURE = re.compile(r"[^(]*\d(?= ?(\(|$))")


def is_empty(text: str) -> bool:
    return not text or text.casefold() in _ALWAYS_EMPTY


class Cells:
    """Reads cells as a catalogue file's `empty`, `means` and `convert` say."""

    def __init__(self, file: dict[str, Any], targets: Targets, schema: Schema, reader: Reader) -> None:
        self._schema, self._reader = schema, reader
        self._words: dict[str, dict[str, Any]] = {}
        """By field, what each word stands for. None is empty."""
        empty, means = mapping_at(file, "empty"), mapping_at(file, "means")
        for name in empty:
            words = dict.fromkeys(map(str.casefold, texts_at(empty, name)))
            self._words.setdefault(_field(name, "empty", targets), {}).update(words)
        for name in means:
            meant = mapping_at(means, name)
            words = {word.casefold(): meant[word] and str(meant[word]) for word in meant}
            self._words.setdefault(_field(name, "means", targets), {}).update(words)
        self._measures = dict(schema.measures)
        for unit, worth in mapping_at(file, "convert").items():
            self._add_conversion(unit, str(worth))

    def _add_conversion(self, unit: str, worth: str) -> None:
        figure, other = parted(worth) or ("", "")
        if not (is_unit(unit, self._schema) and is_unit(other, self._schema)):
            known = listing(each.spelling for each in self._schema.measures.values())
            message = f"`{shorten(unit)}: {shorten(worth)}` does not convert one unit to another."
            help = f"Write a unit, then a figure and a unit. The units are {known}"
            raise HousebookError("wrong-type", message, path="convert", suggestion=help)
        rate = Fraction(read_number(figure, NUMBER, "convert"))
        given = next(each for each in self._schema.measures.values() if fold_unit(unit) in each.worth)
        for name, measure in self._measures.items():
            if (size := measure.worth.get(fold_unit(other))) and fold_unit(unit) not in measure.worth:
                scale = rate * size / given.worth[fold_unit(unit)]
                added = {spelling: amount * scale for spelling, amount in given.worth.items()}
                self._measures[name] = replace(measure, worth=measure.worth | added)

    def read(self, text: str, column: Column, row_unit: str = "") -> Any:
        """Data that the field will take, or LEFT_OUT."""
        words, wanted = self._words.get(column.path, {}), column.type
        meant = words.get(text.casefold(), None if is_empty(text) else text)
        if not meant:
            return None if text and wanted.optional else LEFT_OUT
        if _FAILED_FORMULA.fullmatch(meant):
            help = "Put the formula right, and save the file from a spreadsheet program."
            raise HousebookError("wrong-type", f"The formula gives {meant}, and no value.", suggestion=help)
        if wanted.kind != "text" and _DATE.fullmatch(meant):
            help = "If you typed something else, format the cell as text and type it again."
            raise HousebookError("wrong-type", f"{quoted(meant)} is a date or a time.", suggestion=help)
        try:
            return self._data(meant, column, row_unit)
        except HousebookError as error:
            if hint := self._hint(text, column, row_unit):
                error.suggestion = f"{error.suggestion or ''} {IN_THE_FILE} {hint}".strip()
            raise

    def _data(self, text: str, column: Column, row_unit: str) -> Any:
        wanted, path = column.type, column.path
        if path == UNIT and not is_unit(text, self._schema):
            units = [each.spelling for each in self._schema.measures.values()]
            raise HousebookError(
                "unknown-choice", f"{quoted(text)} is no unit.", suggestion=advice(text, units)
            )
        if path == "aliases":
            return _listed(text)
        if wanted.kind == "record":
            shape = self._schema.records[wanted.name]
            if not shape.each:
                return text  # It may name an entry that is yet to be gathered.
            is_list = next(iter(shape.fields.values())).type.kind == "yes_no"
            data = (
                _listed(text) if is_list and text.casefold() not in ("yes", "no", "true", "false") else text
            )
            self._reader.read(data, wanted, path)
            return data
        if wanted.kind == "dice":
            return self._dice(text, column, row_unit)
        if wanted.unit and (found := _BARE_FIGURE.match(text)):
            text = f"{found[0]} {self._unit_for(column, row_unit)}".strip() + text[found.end() :]
        if wanted.unit and text[:1].isdigit():
            return str(read_measured(text, wanted, self._measures[wanted.unit], path))
        self._reader.read(text, wanted, path)
        return text

    def _unit_for(self, column: Column, row_unit: str) -> str:
        """A row's unit for dice says nothing of its lengths, nor the other way round."""
        measure = self._schema.measures[column.type.unit]
        are_for_dice = all(fold_title(each) in self._schema.units for each in (row_unit, measure.spelling))
        return row_unit if are_for_dice or fold_unit(row_unit) in measure.worth else column.unit

    def _dice(self, text: str, column: Column, row_unit: str) -> str:
        if (dice := self._reader.read(text, column.type, column.path)) is None:
            return text
        said = (self._schema.units.get(fold_title(each)) for each in (column.unit, row_unit))
        units = {unit.name: unit.spelling for unit in (dice.unit, *said) if unit}
        if len(units) > 1:
            message = f"{quoted(text)} is said to be in both {listing(units.values(), 'and')}"
            raise HousebookError("wrong-type", message.removesuffix(".") + ".", suggestion="Make them agree.")
        return text if dice.unit else " ".join([text, *units.values()])

    def _hint(self, text: str, column: Column, row_unit: str) -> str | None:
        if measure := self._measures.get(column.type.unit):
            unit = (parted(text) or ("", ""))[1] or self._unit_for(column, row_unit)
            if _is_foreign(unit, measure, self._schema):
                return f"`convert: {{{unit}: ... {measure.spelling}}}` would say what each is worth."
        if column.type.kind in ("choice", "yes_no") or column.path == UNIT:
            return f"`means: {{{column.path}: {{{shorten(text)}: ...}}}}` would say what it stands for."
        if column.type.optional and not re.search("[1-9]", text):
            return f"`empty: {{{column.path}: [{shorten(text)}]}}` would leave it empty."
        return None


def _is_foreign(unit: str, measure: Measure, schema: Schema) -> bool:
    return is_unit(unit, schema) and fold_unit(unit) not in measure.worth


def _listed(text: str) -> list[str]:
    return [each.strip() for each in re.split("[,;]", text) if each.strip()]


def _field(name: str, key: str, targets: Targets) -> str:
    if path := targets.named(name):
        return path
    message, help = f"There is no field `{shorten(name)}`.", advice(name, targets.types)
    raise HousebookError("unknown-field", message, path=f"{key}.{name}", suggestion=help)
