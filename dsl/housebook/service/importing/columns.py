"""What each column of a list seems to hold. It is only ever a proposal, which the GM sees."""

import re
from typing import Literal

from msgspec import Struct

from housebook.check.cells import is_empty
from housebook.check.columns import UNIT, Targets, is_unit, takes_units, unit_in, without_unit
from housebook.errors import HousebookError
from housebook.model.measures import fold_unit, parted
from housebook.model.rules import Rules
from housebook.model.schema import RecordType
from housebook.packs.spreadsheets import Grid, Table, column_letters, find_table
from housebook.service.importing.figures import converters_of
from housebook.words import advice, fold_name, fold_title, shorten

IGNORED = "-"
_DICE = re.compile(r"(?<![\w-])\d*d(\d|%)", re.IGNORECASE)


class Proposal(Struct):
    letters: str
    header: str
    cells: list[str]
    """Its different values."""
    holds: str | None = None
    """A field, IGNORED, or None while the GM has yet to say."""
    why: Literal["chosen", "header", "cells", "unknown"] = "unknown"

    @property
    def key(self) -> str:
        return self.header or self.letters


class Proposer:
    def __init__(self, rules: Rules, shape: RecordType, chosen: dict[str, str]) -> None:
        self._rules, self._shape, self._chosen = rules, shape, chosen
        self.targets = Targets(shape, rules.schema)
        record = fold_title(shape.key)
        given = (fold_title(header) for header, path in chosen.items() if fold_name(path) == "name")
        self._names = {"name", record, f"{record}s", f"{record}name", *given}

    def table_in(self, grids: list[Grid], tab: str) -> Table:
        def is_header(cells: list[str]) -> bool:
            filled = [each for each in cells if each]
            known = sum(bool(self._by_header(each)) for each in filled)
            return known > 1 or not self._names.isdisjoint(map(fold_title, filled))

        return find_table(grids, tab, is_header, f"headers for a {self._shape.key}, such as `Name`")

    def columns(self, table: Table) -> list[Proposal]:
        found = []
        for index in range(max(len(row.cells) for row in (table.header, *table.rows))):
            cells = (cell for row in table.rows for cell in row.cells[index : index + 1])
            header = "".join(table.header.cells[index : index + 1])
            values = [
                each for each in dict.fromkeys(cells) if not is_empty(each) and not each.startswith("#")
            ]
            if header or (values and index < len(table.header.cells)):
                found.append(Proposal(column_letters(index), header, values))
        self._take_chosen(found)
        for column in self._open(found):
            if column.header and (path := self._by_header(column.header)) and self._is_free(path, found):
                # Under another name, plain numbers may be anything: a count, say, and not what it does.
                is_doubtful = self.targets.types[path].kind == "dice" and not self.targets.named(
                    column.header
                )
                if not is_doubtful or any(map(_DICE.search, column.cells)):
                    column.holds, column.why = path, "header"
        for path in self.targets.types:
            fitting = [each for each in self._open(found) if each.header and self._fits(each, path)]
            is_one_a_scale = takes_units(self.targets.types[path])
            held = (each.header for each in found if each.holds == path)
            has_room = all(is_one_a_scale and unit_in(each, self._rules.schema) for each in held)
            if has_room and (len(fitting) == 1 or path == "name" or is_one_a_scale):
                for column in fitting[:1] if path == "name" else fitting:
                    column.holds, column.why = path, "cells"
        for column in self._open(found):
            column.holds = None if self._may_change_a_number(column) else IGNORED
        return found

    def _take_chosen(self, found: list[Proposal]) -> None:
        for header, path in self._chosen.items():
            if not (meant := [each for each in found if fold_title(each.key) == fold_title(header)]):
                help = advice(header, (each.key for each in found))
                raise HousebookError(
                    "unknown-key", f"The list has no column `{shorten(header)}`.", suggestion=help
                )
            if not (holds := path if path == IGNORED else self.targets.named(path)):
                message = f"A {self._shape.key} has no field `{shorten(path)}`."
                raise HousebookError("unknown-field", message, suggestion=advice(path, self.targets.types))
            for column in meant:
                column.holds, column.why = holds, "chosen"

    @staticmethod
    def _open(found: list[Proposal]) -> list[Proposal]:
        return [each for each in found if each.holds is None]

    @staticmethod
    def _is_free(path: str, found: list[Proposal]) -> bool:
        return all(each.holds != path for each in found)

    def _by_header(self, header: str) -> str | None:
        if fold_title(header) in self._names:
            return "name"
        return self.targets.named(header) or self.targets.also_called(header)

    def _fits(self, column: Proposal, path: str) -> bool:
        """Whether the cells alone, or the unit in the header, point to this."""
        schema, wanted = self._rules.schema, self.targets.types[path]
        if path == "name":
            return any(each[0].isalpha() and not _DICE.match(each) for each in column.cells)
        if not column.cells or "." in path:
            return False
        if path == UNIT:
            return all(is_unit(each, schema) for each in column.cells)
        if wanted.kind == "choice":
            words = schema.choices[wanted.name].words
            return 2 * sum(fold_name(each) in words for each in column.cells) > len(column.cells)
        unit = unit_in(column.header, schema)
        if (
            path in self._shape.defaults
            or not unit
            or fold_title(without_unit(column.header, schema)).isalnum()
        ):
            return False
        if wanted.unit:
            return fold_unit(unit) in schema.measures[wanted.unit].worth or bool(
                converters_of(self._rules, path)
            )
        return wanted.kind == "dice" and any(map(_DICE.search, column.cells))

    def _may_change_a_number(self, column: Proposal) -> bool:
        """Such a column is left out only if the GM says so."""
        schema = self._rules.schema
        words = {fold_title(each) for each in (column.header, *column.header.replace("(", " ").split())}
        is_like_a_field = any(self._by_header(each) not in (None, "name", "note", "source") for each in words)
        choices = {
            x
            for each in self.targets.types.values()
            if each.kind == "choice"
            for x in schema.choices[each.name].words
        }
        return (
            is_like_a_field
            or bool(unit_in(column.header, schema))
            or any(
                _DICE.search(each)
                or is_unit(each, schema)
                or is_unit((parted(each) or ("", ""))[1], schema)
                or fold_name(each) in choices
                for each in column.cells
            )
        )
