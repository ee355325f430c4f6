"""Checked expressions as Python closures over a frame: any mapping from keys to values."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from housebook.engine.failures import MissingValueError, failure_at
from housebook.engine.fields import field_reader
from housebook.engine.logic import LOGIC, compile_logic
from housebook.engine.lookups import Closure, lookup
from housebook.engine.operations import FUNCTIONS, floor_divide, join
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
                return field_reader(expression, self.compile)
            case Operation():
                return self._operation(expression)
            case Call():
                return self._call(expression)
            case NewRecord():
                return _new_record(expression.keys, *map(self.compile, expression.operands))
        assert isinstance(expression, OnTarget)
        inner, place = self.compile(expression.operands[0]), expression.place
        return lambda frame: inner(frame.of_target(place))

    def _operation(self, expression: Operation) -> Closure:
        name, written = expression.operator, expression.operands
        if name == "round_down" and isinstance(inner := written[0], Operation) and inner.operator == "/":
            return _applied(floor_divide, list(map(self.compile, inner.operands)), expression.span)
        if name in LOGIC:
            return compile_logic(expression, self.compile)
        operands = [self.compile(each) for each in written]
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
        return naming_arguments(_applied(self._lookups[callee, call.column], arguments, call.span), call)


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


def naming_arguments(call: Closure, written: Call) -> Closure:
    """Have a missing field named by the caller's path, not by the function's parameter."""
    paths = {
        name: place_of(each)
        for name, each in zip(written.callee.parameters, written.operands, strict=True)
        if each.type.kind == "record"
    }

    def named(frame: Any) -> Any:
        try:
            return call(frame)
        except MissingValueError as error:
            parameter, *rest = (error.path or "").split(".")
            if rest and (path := paths.get(parameter)):
                raise MissingValueError(".".join([*path, *rest]), error.owner) from None
            raise

    return named if any(paths.values()) else call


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
