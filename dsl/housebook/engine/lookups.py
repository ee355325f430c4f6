"""Tables and functions as Python functions of their arguments, then of the options that they read."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from housebook.errors import HousebookError
from housebook.model.expressions import Callee, Expression, Key, Row
from housebook.model.operators import COMPARED_AS
from housebook.model.values import spell

Closure = Callable[[Any], Any]


def giving(value: Any) -> Closure:
    return lambda frame: value


def lookup(callee: Callee, column: int, compile: Callable[[Expression], Closure]) -> Callable[..., Any]:
    names = [*callee.parameters, *sorted(callee.options)]
    cells = [compile(row.cells[column]) for row in callee.rows]

    def call(*arguments: Any) -> Any:
        return cells[winning_row(callee, arguments)](dict(zip(names, arguments, strict=True)))

    takes_records = any(each.kind == "record" for each in callee.parameters.values())
    return call if takes_records else lru_cache(256)(call)


def winning_row(callee: Callee, arguments: Sequence[Any]) -> int:
    rows = callee.rows
    if callee.kind == "function":
        return 0
    sought = [
        COMPARED_AS[wanted.kind].apply(each) if wanted.kind in COMPARED_AS else each
        for wanted, each in zip(callee.parameters.values(), arguments, strict=False)
    ]
    matching = [index for index, row in enumerate(rows) if all(map(Key.matches, row.keys or (), sought))]
    if not matching:
        message = f"The table `{callee.name}` has no row for {', '.join(map(spell, sought))}."
        raise HousebookError("no-row", message, suggestion=f"Add one with `extend table {callee.name}`.")
    first = rows[matching[0]]
    for other in map(rows.__getitem__, matching[1:]):
        if (other.keys is None) == (first.keys is None) and other.pack not in first.beneath:
            raise _overlap(callee, sought, first, other)
    return matching[0]


def _overlap(callee: Callee, sought: list[Any], *rows: Row) -> HousebookError:
    one, other = sorted((row.span for row in rows), key=lambda span: (span.file.label, span.line))
    return HousebookError(
        "conflict",
        f"Two rows of the table `{callee.name}` match {', '.join(map(spell, sought))}: {one} and {other}.",
        suggestion="Narrow one of them, or add a row for this in a pack that extends both.",
        file=one.file.label,
        line=one.line,
    )
