"""What a partly filled form should hide, which rolls it can use, and whether a periodic action is due."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from housebook.engine.failures import MissingValueError
from housebook.engine.program import Program
from housebook.engine.request import Request
from housebook.engine.resolution import Frame, Resolution
from housebook.errors import HousebookError
from housebook.model.reader import known_key
from housebook.model.types import Type
from housebook.odds.usable_rolls import usable_rolls
from housebook.ruleset import RuleSet, programs_of
from housebook.service.conditions import may_hold

_Verdicts = Iterator[tuple[str, bool]]
"""Paths, each with whether to show it."""


def form(rules: RuleSet, request: Request) -> dict[str, Any]:
    program = programs_of(rules).named(request.action)
    resolution = _as_far_as_readable(program, request)
    answer = {"hidden": _hidden(resolution), "rolls": usable_rolls(resolution), "due": None, "problem": None}
    try:
        return answer | {"due": _is_due(program, request)}
    except HousebookError as error:
        return answer | {"due": False, "problem": error.to_json()}


def _is_due(program: Program, request: Request) -> bool | None:
    if program.action.repeats is None:
        return None
    holds = program.compiler.compile(program.action.repeats.condition)
    return any(holds(frame) for frame in Resolution(program, request).frames)


def _as_far_as_readable(program: Program, request: Request) -> Resolution:
    try:
        return Resolution(program, Request(request.action, _readable(program, request), request.options))
    except HousebookError:
        return Resolution(program, Request(request.action))


def _hidden(resolution: Resolution) -> list[str]:
    resolution.roller.may_roll = False
    shown: dict[str, bool] = {}
    for frame in resolution.frames:
        for path, verdict in _input_verdicts(resolution.program, frame):
            shown[path] = verdict or shown.get(path, False)
    return [path for path, verdict in shown.items() if not verdict]


def _input_verdicts(program: Program, frame: Frame) -> _Verdicts:
    options = {key: frame[key] for key in program.option_values}
    for key, node in program.inputs.items():
        yield key, may_hold(node.shown, program, frame)
        if node.type.kind == "record":
            record = None
            with suppress(HousebookError):
                record = frame[key]
            yield from _field_verdicts(program, key, node.type, record, options)


def _field_verdicts(
    program: Program, path: str, type_: Type, record: dict[str, Any] | None, options: dict[str, Any]
) -> _Verdicts:
    shape = program.rules.schema.records[type_.name]
    values = _FieldValues(options | (record or shape.defaults))
    for key, field in shape.fields.items():
        yield f"{path}.{key}", may_hold(field.shown, program, values)
        is_inner = field.type.kind == "record" and not program.rules.schema.records[field.type.name].each
        if is_inner and values.get(key) is not None:
            yield from _field_verdicts(program, f"{path}.{key}", field.type, values[key], options)


class _FieldValues(dict[str, Any]):
    def __missing__(self, key: str) -> Any:
        raise MissingValueError(key)


def _readable(program: Program, request: Request) -> dict[str, Any]:
    """The inputs, less whatever is still being typed."""
    inputs = {}
    for written, data in request.inputs.items():
        with suppress(HousebookError):
            node = program.inputs[known_key(written, program.inputs, "input")]
            if isinstance(data, list) and data:
                inputs[node.key] = [
                    None if each is None else _readable_part(program, each, node.type) for each in data
                ]
            else:
                inputs[node.key] = _readable_part(program, data, node.type)
    return inputs


def _readable_part(program: Program, data: Any, wanted: Type) -> Any:
    """The value, or those fields of a record that can be read. Raises HousebookError if nothing can."""
    try:
        program.rules.reader.read(data, wanted, "")
    except HousebookError:
        if wanted.kind != "record" or not isinstance(data, dict):
            raise
        return dict(_readable_fields(program, data, wanted))
    return data


def _readable_fields(program: Program, data: dict[str, Any], wanted: Type) -> Iterator[tuple[str, Any]]:
    fields = program.rules.schema.records[wanted.name].fields
    for written, value in data.items():
        with suppress(HousebookError):
            key = known_key(written, ["from", *fields], "field")
            part = _readable_part(program, value, fields[key].type) if key in fields else value
            program.rules.reader.read({key: part}, wanted, "")
            yield key, part
