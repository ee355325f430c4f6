"""Planning with the fields that can change as variables, so that one plan serves every repeat."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from housebook.engine.failures import MissingValueError
from housebook.engine.lookups import Closure
from housebook.engine.resolution import Frame, Resolution
from housebook.model.expressions import Constant, Exists, Expression, Read, place_of
from housebook.model.paths import at_place, split_place
from housebook.model.values import Record
from housebook.odds.plan import Plan
from housebook.odds.plan_target import TargetPlanner


class ChangingFieldsPlanner(TargetPlanner):
    def __init__(
        self,
        start: Mapping[str, Any],
        plan: Plan,
        resolution: Resolution,
        frame: Frame,
        shared: dict[str, Expression],
    ) -> None:
        super().__init__(plan, resolution, frame, shared)
        self._start = start
        self._variables = {
            tuple(node.key.split(".")): name
            for node in resolution.program.action.nodes_of("field")
            for name in (node.key, at_place(node.key, frame.place))
            if name in start
        }
        self._roots = {path[0] for path in self._variables}

    def _without_dice(self, compute: Closure, like: Expression) -> Expression | None:
        """The engine's frame holds the first values, so it can be asked only for the given inputs."""
        node = self._program.inputs.get(like.key) if isinstance(like, Read) else None
        is_fixed = node and (node.default is None or self.is_given(node.key))
        return super()._without_dice(compute, like) if is_fixed else None

    def fold(self, expression: Expression) -> Expression:
        asks_if_there = isinstance(expression, Exists)
        subject = expression.operands[0] if asks_if_there else expression
        path = place_of(subject)
        if not path or path[0] not in self._roots or (asks_if_there and path in self._variables):
            return super().fold(expression)
        if path in self._variables:
            return self._carried(expression, self._variables[path])
        compute = self._compiler.compile(expression)
        first = self.outcome(lambda frame: compute(self.frame), expression, ())
        inside = {
            each[len(path) :]: name for each, name in self._variables.items() if each[: len(path)] == path
        }
        if not (isinstance(first, Constant) and isinstance(first.value, Record) and inside):
            return first
        name = self.plan.add(partial(_as_it_stands, first.value, inside), inside.values())
        return Read(expression.type, expression.span, (), name)

    def _carried(self, read: Expression, name: str) -> Expression:
        if getattr(read, "lenient", False) and isinstance(self._start[name], Exception):
            name = self.plan.add(partial(_if_given, name, None), [name])
        return Read(read.type, read.span, (), name)


def _if_given(name: str, instead: Any, frame: Any) -> Any:
    try:
        return frame[name]
    except MissingValueError as error:
        if error.path != split_place(name)[0]:
            raise
        return instead


def _as_it_stands(record: Record, variables: dict[tuple[str, ...], str], frame: Any) -> Record:
    for path, name in variables.items():
        if (value := _if_given(name, ..., frame)) is not ...:
            record = _with_field(record, path, value)
    return record


def _with_field(record: Record, path: tuple[str, ...], value: Any) -> Record:
    key, rest = path[0], path[1:]
    if rest and record.get(key) is None:
        return record
    return Record(record, record.given | {key: _with_field(record[key], rest, value) if rest else value})
