"""Tables and functions as Python functions of their arguments, then of the options that they read."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from housebook.engine.operations import FUNCTIONS
from housebook.errors import HousebookError
from housebook.model.expressions import Callee, Expression, Key
from housebook.model.values import spell

Closure = Callable[[Any], Any]

_COMPARED_AS = {"text": FUNCTIONS["fold"], "dice": FUNCTIONS["without_unit"]}


def lookup(callee: Callee, column: int, compile: Callable[[Expression], Closure]) -> Callable[..., Any]:
    names = [*callee.parameters, *sorted(callee.options)]
    rows = [(row.keys or (), compile(row.cells[column])) for row in callee.rows]
    comparers = [_COMPARED_AS.get(each.kind) for each in callee.parameters.values()]

    def call(*arguments: Any) -> Any:
        sought = [
            comparer(each) if comparer else each for comparer, each in zip(comparers, arguments, strict=False)
        ]
        for keys, cell in rows:
            if all(map(Key.matches, keys, sought)):
                return cell(dict(zip(names, arguments, strict=True)))
        message = f"The table `{callee.name}` has no row for {', '.join(map(spell, sought))}."
        raise HousebookError("no-row", message, suggestion=f"Add one with `extend table {callee.name}`.")

    takes_records = any(each.kind == "record" for each in callee.parameters.values())
    return call if takes_records else lru_cache(256)(call)
