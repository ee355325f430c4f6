"""Checked expressions as Python closures over a frame: any mapping from keys to values."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from housebook.engine.failures import MissingValueError, failure_at
from housebook.engine.lookups import Closure, lookup
from housebook.engine.operations import FUNCTIONS, ORDERINGS, floor_divide, join
from housebook.errors import HousebookError
from housebook.model.expressions import (
    Call,
    Callee,
    Constant,
    Expression,
    FieldRead,
    NewRecord,
    OnTarget,
    Operation,
    Read,
    place_of,
)
from housebook.model.values import Record, spell
from housebook.source import Span


class Compiler:
    def __init__(self) -> None:
        self._lookups: dict[tuple[Callee, int], Callable[..., Any]] = {}

    def compile(self, expression: Expression) -> Closure:
        match expression:
            case Read(key=key):
                return (lambda frame: frame.get(key)) if expression.lenient else itemgetter(key)
            case Constant(value=value):
                return lambda frame: value
            case FieldRead():
                return self._field(expression)
            case Operation():
                return self._operation(expression)
            case Call():
                return self._call(expression)
            case NewRecord():
                return _new_record(expression.keys, *map(self.compile, expression.operands))
        assert isinstance(expression, OnTarget)
        inner, place = self.compile(expression.operands[0]), expression.place
        return lambda frame: inner(frame.of_target(place))

    def _field(self, expression: FieldRead) -> Closure:
        get_record, key = self.compile(expression.operands[0]), expression.key
        if expression.lenient:
            return lambda frame: None if (record := get_record(frame)) is None else record.get(key)
        path = ".".join(place_of(expression) or (key,))

        def read(frame: Any) -> Any:
            record = get_record(frame)
            if record is None or key not in record:
                raise MissingValueError(path, record and record.given.get("name"))
            return record[key]

        return read

    def _operation(self, expression: Operation) -> Closure:
        name, written = expression.operator, expression.operands
        if name == "round_down" and isinstance(inner := written[0], Operation) and inner.operator == "/":
            return _applied(floor_divide, list(map(self.compile, inner.operands)), expression.span)
        operands = [self.compile(each) for each in written]
        if name in _CONTROL:
            return _CONTROL[name](*operands)
        if name == "is":
            return _equality(operands, written[1:])
        if name in ORDERINGS:
            return _ordering(ORDERINGS[name], operands, written)
        if name == "within":
            return _within(operands[0], expression)
        if name == "join":
            pieces = [_in_words(*pair) for pair in zip(operands, written, strict=True)]
            return _applied(join, pieces, expression.span)
        if name in ("+", "-") and expression.type.kind == "whole":
            left, right = operands
            return (
                (lambda frame: left(frame) + right(frame))
                if name == "+"
                else (lambda frame: left(frame) - right(frame))
            )
        return _applied(FUNCTIONS[name], operands, expression.span)

    def _call(self, call: Call) -> Closure:
        callee = call.callee
        if (callee, call.column) not in self._lookups:
            self._lookups[callee, call.column] = callee.python or lookup(callee, call.column, self.compile)
        arguments = [self.compile(each) for each in call.operands]
        arguments += [itemgetter(key) for key in sorted(callee.options)]
        applied = _applied(self._lookups[callee, call.column], arguments, call.span)
        paths = {
            name: place_of(each)
            for name, each in zip(callee.parameters, call.operands, strict=True)
            if each.type.kind == "record"
        }
        return _naming_arguments(applied, paths) if paths else applied


def _applied(function: Callable[..., Any], operands: list[Closure], span: Span) -> Closure:
    """Errors of `function` itself gain the place of the rule; those of its operands have their own."""

    def unary(frame: Any) -> Any:
        value = first(frame)
        try:
            return function(value)
        except HousebookError as error:
            raise _located(error, span) from None

    def binary(frame: Any) -> Any:
        left, right = first(frame), last(frame)
        try:
            return function(left, right)
        except HousebookError as error:
            raise _located(error, span) from None

    def general(frame: Any) -> Any:
        values = [operand(frame) for operand in operands]
        try:
            return function(*values)
        except HousebookError as error:
            raise _located(error, span) from None

    first, last = operands[0], operands[-1]
    return {1: unary, 2: binary}.get(len(operands), general)


def _located(error: HousebookError, span: Span) -> HousebookError:
    if isinstance(error, MissingValueError) or "line" in error.to_json():
        return error
    return failure_at(span, error.code, error.message, error.suggestion)


def _naming_arguments(call: Closure, paths: dict[str, tuple[str, ...] | None]) -> Closure:
    """Have a missing field named by the caller's path, not by the function's parameter."""

    def named(frame: Any) -> Any:
        try:
            return call(frame)
        except MissingValueError as error:
            parameter, *rest = (error.path or "").split(".")
            if rest and (path := paths.get(parameter)):
                raise MissingValueError(".".join([*path, *rest]), error.owner) from None
            raise

    return named


def _all(first: Closure, *others: Closure) -> Closure:
    if len(others) > 8:  # Halving keeps a long list shallow.
        return _all(_all(first, *others[: len(others) // 2]), _all(*others[len(others) // 2 :]))
    if not others:
        return first
    second = others[0]
    if len(others) == 1:
        return lambda frame: first(frame) and second(frame)
    rest = _all(*others[1:])
    return lambda frame: first(frame) and second(frame) and rest(frame)


def _any(*operands: Closure) -> Closure:
    def any_holds(frame: Any) -> bool:
        for operand in operands:  # noqa: SIM110 - a generator would double the cost
            if operand(frame):
                return True
        return False

    return any_holds


def _first_present(*operands: Closure) -> Closure:
    def first_present(frame: Any) -> Any:
        for operand in operands:
            if (value := operand(frame)) is not None:
                return value
        return None

    return first_present


_CONTROL: dict[str, Callable[..., Closure]] = {
    "and": _all,
    "or": _any,
    "or else": _first_present,
    "not": lambda operand: lambda frame: not operand(frame),
    "exists": lambda operand: lambda frame: operand(frame) is not None,
    "if": lambda test, yes, no: lambda frame: yes(frame) if test(frame) else no(frame),
}


def _equality(operands: list[Closure], candidates: tuple[Expression, ...]) -> Closure:
    subject, *others = operands
    constants = [each.value for each in candidates if isinstance(each, Constant)]
    if len(constants) == len(others):
        values = frozenset(constants)
        return lambda frame: subject(frame) in values
    return lambda frame: subject(frame) in (other(frame) for other in others)


def _ordering(
    holds: Callable[[Any, Any], bool], operands: list[Closure], written: tuple[Expression, ...]
) -> Closure:
    left, right = operands
    if not any(each.type.optional for each in written):
        return lambda frame: holds(left(frame), right(frame))
    return lambda frame: (a := left(frame)) is not None and (b := right(frame)) is not None and holds(a, b)


def _within(operand: Closure, expression: Expression) -> Closure:
    def checked(frame: Any) -> Any:
        if (value := operand(frame)) is None or expression.type.allows(value):
            return value
        message = f"`{expression.span.text}` must be {expression.type.range_in_words()}, not {value}."
        raise failure_at(expression.span, "out-of-range", message)

    return checked


def _in_words(operand: Closure, written: Expression) -> Closure:
    if written.type.kind == "choice":
        return lambda frame: operand(frame).replace("_", " ")
    return operand if written.type.kind == "text" else lambda frame: spell(operand(frame))


def _new_record(keys: tuple[str, ...], get_base: Closure, *values: Closure) -> Closure:
    def make(frame: Any) -> Record:
        base = get_base(frame)
        return Record(base, base.given | {key: value(frame) for key, value in zip(keys, values, strict=True)})

    return make
