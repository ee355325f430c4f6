"""Folding a formula, whose fields are those that the action leaves."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from housebook.engine.failures import MissingValueError
from housebook.errors import HousebookError
from housebook.model.expressions import DiceRead, Exists, Expression, FieldRead, OnTarget, Read, place_of
from housebook.model.paths import at_place
from housebook.model.rules import Node
from housebook.model.values import Record
from housebook.odds.names import Subject
from housebook.odds.plan_expressions import Folder, spelt_out

if TYPE_CHECKING:
    from housebook.odds.plan_action import ActionPlanner

Afterwards = Callable[[Node, int | None], Expression | None]
"""A field's value after the action, folded. None if it cannot change."""


class Formula(Subject, eq=False):
    """An expression, in which every field stands for its value afterwards."""


class FormulaPlanner(Folder):
    def __init__(self, planner: "ActionPlanner", afterwards: Afterwards, place: int | None = None) -> None:
        super().__init__(planner.plan, planner.resolution.program.compiler)
        self._planner, self._afterwards, self._place = planner, afterwards, place
        self._action = planner.resolution.program.action

    def fold(self, expression: Expression) -> Expression:
        if isinstance(expression, OnTarget):
            return self._on(expression.place).fold(expression.operands[0])
        read = expression.operands[0] if isinstance(expression, Exists) else expression
        path = place_of(read) if isinstance(read, Read | FieldRead) else None
        node = self._action.nodes.get(path[0]) if path else None
        if node and node.kind == "field" and not node.is_so_far and read is expression:
            assert node.start is not None
            return self.fold(node.start)
        # No rule makes a record appear or vanish, so whether it is there needs none of its fields.
        if path and node and node.kind == "input" and (read is expression or read.type.kind != "record"):
            return self._as_left(expression, read, ".".join(path))
        return super().fold(expression)

    def _read(self, read: Read) -> Expression:
        self._check_is_placed(read.key)
        target = self._planner.target(self._place)
        node = self._action.nodes.get(read.key)
        if node and node.type.kind == "record" and node.kind == "input":
            # In repeats, `fold` would put in all of its changing fields, and so join their states.
            return (
                target.fold(read) if read.lenient and not target.is_given(node.key) else target.node(node.key)
            )
        return target.fold(read)

    def _dice_read(self, read: DiceRead) -> Expression:
        self._check_is_placed(read.roll)
        return self._planner.target(self._place).fold(read)

    def _for_each_target(self, expression: Expression) -> list[Expression]:
        return [self._on(place).fold(expression) for place in range(1, len(self._planner.targets) + 1)]

    def _on(self, place: int) -> "FormulaPlanner":
        if place > len(self._planner.targets):
            raise HousebookError("bad-request", f"This request has no target @{place}.")
        return FormulaPlanner(self._planner, self._afterwards, place)

    def _check_is_placed(self, key: str) -> None:
        node = self._action.nodes.get(key)
        if node and node.per_target and self._place is None and len(self._planner.targets) > 1:
            message = f"There are several targets, and each has its own `{key}`."
            raise HousebookError("bad-request", message, suggestion=f"Say whose, as in `{at_place(key, 1)}`.")

    def _as_left(self, expression: Expression, read: Expression, path: str) -> Expression:
        """Read from the input with just the changes that bear on the path."""
        while not isinstance(read, Read):
            read = read.operands[0]
        key, record = read.key, self._read(read)
        place = (self._place or 1) if self._planner.resolution.is_per_target(key) else None
        changes = {
            node.key: value
            for node in self._action.nodes_of("field")
            if f"{node.key}.".startswith(f"{path}.") and (value := self._afterwards(node, place))
        }
        getters = {name: self._compiler.compile(spelt_out(each)) for name, each in changes.items()}
        get_record, get = self._compiler.compile(spelt_out(record)), self._compiler.compile(expression)

        def left(frame: Any) -> Any:
            value = get_record(frame)
            for name, get_field in getters.items():
                value = _changed(value, name.split(".")[1:], name, get_field, frame)
            return get({key: value})

        return self.outcome(left, expression, [record, *changes.values()])


def _changed(record: Record | None, keys: list[str], path: str, get: Callable[[Any], Any], frame: Any) -> Any:
    """A field that was not given, and that no rule has set, stays out."""
    if record is None or (keys[1:] and record.get(keys[0]) is None):
        return record
    try:
        value = _changed(record[keys[0]], keys[1:], path, get, frame) if keys[1:] else get(frame)
    except MissingValueError as error:
        if error.path != path:
            raise
        return record
    return Record(record, record.given | {keys[0]: value})
