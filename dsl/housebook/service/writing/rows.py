"""The row of a table that a step was looked up in, and a row to be tried before it."""

import re
from math import inf
from typing import NamedTuple

from housebook.explain.wording import key_in_words
from housebook.model.expressions import Callee, Key, Row
from housebook.model.rules import Rules
from housebook.model.types import Type


class Cell(NamedTuple):
    table: Callee
    row: Row
    column: int

    @property
    def type(self) -> Type:
        return list(self.table.columns.values())[self.column]

    @property
    def written(self) -> str:
        return self.row.cells[self.column].span.text

    def is_partly_overruled(self) -> bool:
        """Whether a pack in between has a row for some of its cases, which a copy would take back."""
        keys, above = self.row.keys, (x for x in self.table.rows if self.row.pack in x.beneath)
        return bool(keys) and any(x.keys and all(map(_meet, x.keys, keys or ())) for x in above)

    def set_to(self, value: str) -> str:
        keys = ", ".join(map(key_in_words, self.row.keys)) if self.row.keys else "otherwise"
        cells = (value if place == self.column else x.span.text for place, x in enumerate(self.row.cells))
        return f"extend table {self.table.name}\n  row {keys} gives {', '.join(cells)}"


def cell_at(rules: Rules, lookup: str, file: str | None, line: int | None) -> Cell | None:
    """`lookup` is as a rule has it, such as `kinds(kind).reach`. None unless just one row is on that line."""
    name, column = lookup.partition("(")[0].strip(), re.sub(r"(?s).*\)\s*\.?\s*", "", lookup)
    found = [
        Cell(table, row, list(table.columns).index(column.casefold()))
        for table in rules.callees.values()
        if table.name.rpartition(":")[2] == name.casefold() and column.casefold() in table.columns
        for row in table.rows
        if (row.span.file.label, row.span.line) == (file, line)
    ]
    return found[0] if len(found) == 1 else None


def _meet(one: Key, other: Key) -> bool:
    if one.values or other.values:
        return any(one.matches(each) and other.matches(each) for each in one.values | other.values)
    low = max(-inf if each.low is None else each.low for each in (one, other))
    return low <= min(inf if each.high is None else each.high for each in (one, other))
