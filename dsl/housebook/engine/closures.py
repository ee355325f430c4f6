"""Checked expressions as Python closures over a frame: any mapping from keys to values."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any, assert_never

from housebook.engine.failures import MissingValueError, failure_at
from housebook.engine.fields import field_reader
from housebook.engine.logic import compile_fallback, compile_test
from housebook.engine.lookups import Closure, giving, lookup
from housebook.errors import HousebookError
from housebook.model.expressions import (
    And,
    Call,
    Callee,
    Constant,
    DiceRead,
    Exists,
    Expression,
    FieldRead,
    If,
    Is,
    NewRecord,
    Not,
    OnTarget,
    Operation,
    Or,
    Order,
    OrElse,
    Read,
    TotalOf,
    applies,
    place_of,
)
from housebook.model.operators import BUILT_INS, DIVIDED, MINUS, PLUS, floor_divide
from housebook.model.values import Record
from housebook.source import Span


class Compiler:
    def __init__(self) -> None:
        self._lookups: dict[tuple[Callee, int], Callable[..., Any]] = {}

    def compile(self, expression: Expression) -> Closure:
        match expression:
            case Read(key=key):
                return (lambda frame: frame.get(key)) if expression.lenient else itemgetter(key)
            case Constant(value=value):
                return giving(value)
            case FieldRead():
                return field_reader(expression, self.compile)
            case Operation():
                return self._operation(expression)
            case Call():
                return self._call(expression)
            case NewRecord():
                return _new_record(expression.keys, *map(self.compile, expression.operands))
            case If():
                test, yes, no = map(self.compile, expression.operands)
                return lambda frame: yes(frame) if test(frame) else no(frame)
            case OrElse():
                return compile_fallback(*map(self.compile, expression.operands))
            case And() | Or() | Not() | Exists() | Is() | Order():
                return compile_test(expression, self.compile)
            case DiceRead():
                return _dice_read(expression, *map(self.compile, expression.operands))
            case TotalOf():
                return _total(self.compile(expression.operands[0]))
            case OnTarget(place=place):
                inner = self.compile(expression.operands[0])
                return lambda frame: inner(frame.of_target(place))
            case _:
                assert_never(expression)

    def _operation(self, expression: Operation) -> Closure:
        """The commonest sums and quotients take short cuts."""
        operator, written = expression.operator, expression.operands
        if operator is BUILT_INS["round_down"] and applies(written[0], DIVIDED):
            return _applied(floor_divide, list(map(self.compile, written[0].operands)), expression.span)
        operands = [self.compile(each) for each in written]
        first, last = operands[0], operands[-1]
        if operator is PLUS and expression.type.kind == "whole":
            return lambda frame: first(frame) + last(frame)
        if operator is MINUS and expression.type.kind == "whole":
            return lambda frame: first(frame) - last(frame)
        return _applied(operator.apply, operands, expression.span)

    def function_of(self, call: Call) -> Callable[..., Any]:
        """It takes the call's arguments, and then the options that the callee reads."""
        callee = call.callee
        if (callee, call.column) not in self._lookups:
            self._lookups[callee, call.column] = callee.python or lookup(callee, call.column, self.compile)
        return self._lookups[callee, call.column]

    def _call(self, call: Call) -> Closure:
        arguments = [self.compile(each) for each in call.operands]
        arguments += [itemgetter(key) for key in sorted(call.callee.options)]
        return naming_arguments(_applied(self.function_of(call), arguments, call.span), call)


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


def _dice_read(read: DiceRead, roll: Closure, *details: Closure) -> Closure:
    def figure(frame: Any) -> Any:
        roll(frame)
        kept = frame.roller.kept(read.roll, frame.place)
        return read.figure(*[each(frame) for each in details]).read(0, kept)

    return figure


def _total(operand: Closure) -> Closure:
    def total(frame: Any) -> Any:
        amounts = []
        for each in frame.peers or [frame]:
            try:
                amounts.append(operand(each))
            except MissingValueError as error:
                error.place = error.place or each.place
                raise
        return sum(amounts)

    return total


def _new_record(keys: tuple[str, ...], get_base: Closure, *values: Closure) -> Closure:
    def make(frame: Any) -> Record:
        base = get_base(frame)
        return Record(base, base.given | {key: value(frame) for key, value in zip(keys, values, strict=True)})

    return make
