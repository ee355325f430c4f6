"""The texts of one record that is kept elsewhere, as on a character sheet, read as a spreadsheet's row is."""

import re
from fractions import Fraction
from typing import Any

from housebook.check.cells import IN_THE_FILE, LEFT_OUT, Cells, is_empty
from housebook.check.columns import Column, Targets, is_unit
from housebook.errors import HousebookError
from housebook.model.measures import fold_unit, parted
from housebook.model.reader import known_key
from housebook.model.scalars import quoted
from housebook.model.types import Type
from housebook.model.values import to_json
from housebook.ruleset import RuleSet, programs_of
from housebook.service.importing.figures import rates_of
from housebook.words import fold_title

Json = dict[str, Any]


def read_cells(rules: RuleSet, record: str, cells: dict[str, str], unit: str = "", convert: str = "") -> Json:
    """A text that cannot be read stays in `values`, with its unit, so that no request passes over it."""
    row = _Row(rules, record, unit, convert)
    values, rates, problems = {}, {}, {}
    for written, text in cells.items():
        key = known_key(written, row.shape.fields, "field", record)
        column = Column(0, key, key, row.shape.fields[key].type, "")
        text = " ".join(text.split())
        if rate := row.rate(column, text):
            rates[key] = float(rate)
        try:
            if (value := row.read(column, text, rate)) is not None:
                values[key] = value
        except HousebookError as error:
            values[key] = f"{text} {unit}".strip() if row.takes_unit(column.type) else text
            help = (error.suggestion or "").partition(IN_THE_FILE)[0]
            message = error.message.removeprefix(f"{key}: ")
            problems[key] = f"{re.sub(f'^{key} ', 'It ', message)} {help}".strip()
    return {"values": values, "rates": rates, "problems": problems, "conversions": row.conversions}


class _Row:
    def __init__(self, rules: RuleSet, record: str, unit: str, convert: str) -> None:
        self._programs, self._unit, self._convert = programs_of(rules), unit.strip(), convert
        self._schema = self._programs.rules.schema
        self.shape = self._schema.records[known_key(record, self._schema.records, "record")]
        self.conversions: list[Json] = []

    def takes_unit(self, wanted: Type) -> bool:
        """The row's unit is the scale of its dice, and of figures in a unit that dice can have."""
        measure = self._schema.measures.get(wanted.unit)
        return wanted.kind == "dice" or bool(measure and fold_title(measure.spelling) in self._schema.units)

    def rate(self, column: Column, text: str) -> Fraction | None:
        """What one of the text's figure is in the field. None if that takes a conversion yet to be chosen."""
        if not (measure := self._schema.measures.get(column.type.unit)):
            return Fraction(1)
        unit = self._unit_of(column, text)
        if not unit or fold_unit(unit) in measure.worth:
            return measure.worth.get(fold_unit(unit), Fraction(1))
        rates = dict(rates_of(self._programs, column.path, unit)) if is_unit(unit, self._schema) else {}
        self.conversions += [
            {"name": name, "field": column.path, "text": f"1 {unit} is {rate} {measure.spelling}"}
            for name, rate in rates.items()
        ]
        return rates.get(self._convert)

    def read(self, column: Column, text: str, rate: Fraction | None) -> Any:
        unit = self._unit if self.takes_unit(column.type) else ""
        if unit and not is_empty(text) and not is_unit(unit, self._schema):
            raise HousebookError("unknown-choice", f"Its scale is {quoted(unit)}, which is no unit.")
        measure, given = self._schema.measures.get(column.type.unit), self._unit_of(column, text)
        file = {"convert": {given: f"{rate} {measure.spelling}"}} if measure and given and rate else {}
        reader = self._programs.rules.reader
        data = Cells(file, Targets(self.shape, self._schema), self._schema, reader).read(text, column, unit)
        if data is LEFT_OUT or data is None:
            return None
        return data if column.type.kind == "record" else to_json(reader.read(data, column.type, column.path))

    def _unit_of(self, column: Column, text: str) -> str:
        return (parted(text) or ("", ""))[1] or (self._unit if self.takes_unit(column.type) else "")
