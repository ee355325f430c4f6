"""Folding what is known into checked expressions, and cutting what is left into the steps of a plan.

A folded expression reads only the plan's variables. A Constant may have operands here: variables that cannot
change its value, but that `resolve` would read on the way, and so whose failures count. `hit and no` is one.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, assert_never

from msgspec.structs import replace

from housebook.engine.closures import Compiler, naming_arguments
from housebook.engine.lookups import Closure
from housebook.model.expressions import (
    And,
    Call,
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
    keys_read,
    place_of,
)
from housebook.model.operators import DIVIDED, PLUS, THEN
from housebook.model.types import UNKNOWN
from housebook.odds.plan import FAILURES, Plan

_Comparison = Order | Is | Exists
_TESTS_AT_ONCE = 5
_SETTLED_BY: dict[type, Callable[[Any], bool]] = {
    And: lambda value: not value,
    Or: bool,
    OrElse: lambda value: value is not None,
}


class Folder(ABC):
    def __init__(self, plan: Plan, compiler: Compiler) -> None:
        self.plan = plan
        self._compiler = compiler
        self._shared: dict[Any, str] = {}

    @abstractmethod
    def _read(self, read: Read) -> Expression: ...

    @abstractmethod
    def _dice_read(self, read: DiceRead) -> Expression: ...

    @abstractmethod
    def _for_each_target(self, expression: Expression) -> list[Expression]: ...

    def fold(self, expression: Expression) -> Expression:
        match expression:
            case Read():
                return self._read(expression)
            case Constant():
                return expression
            case DiceRead():
                return self._dice_read(expression)
            case TotalOf():
                both = Operation(expression.type, expression.span, (), PLUS)
                return reduce(
                    lambda a, b: self._combined(both, [a, b]), self._for_each_target(expression.operands[0])
                )
            case If():
                return self._choice(expression)
            case And() | Or() | OrElse():
                return self._until_settled(expression)
            case Operation(operator=operator):
                return self._applied(_in_pairs(expression) if operator.slopes else expression)
            case FieldRead() if place_of(expression):
                return self._field(expression)
            case FieldRead() | Call() | NewRecord() | OnTarget() | Not() | Exists() | Is() | Order():
                return self._applied(expression)
            case _:
                assert_never(expression)

    def _applied(self, expression: Expression) -> Expression:
        return self._combined(expression, [self.fold(each) for each in expression.operands])

    def _combined(self, expression: Expression, operands: list[Expression]) -> Expression:
        folded = replace(expression, operands=tuple(map(self.part, operands)))
        is_settled = all(isinstance(each, Constant) for each in operands)
        if isinstance(expression, Call) and any(each.type.kind == "record" for each in expression.operands):
            # Errors must name the records as the rule does, and not by the plan's variables.
            nameless = tuple(Operation(each.type, each.span, (each,), THEN) for each in folded.operands)
            compute = naming_arguments(self._compiler.compile(replace(folded, operands=nameless)), expression)
            return self.outcome(compute, expression, [folded], is_settled)
        if is_settled:
            return self.outcome(self._compiler.compile(folded), expression, [folded], is_settled)
        return self.variable(folded) if isinstance(folded, _Comparison) else folded

    def _field(self, expression: FieldRead) -> Expression:
        """Read as it is written, so that an error names the whole path."""
        root: Expression = expression
        while not isinstance(root, Read):
            root = root.operands[0]
        key, record = root.key, self._read(root)
        get_field, get_record = self._compiler.compile(expression), self._compiler.compile(spelt_out(record))
        return self.outcome(lambda frame: get_field({key: get_record(frame)}), expression, [record])

    def part(self, folded: Expression) -> Expression:
        """Ready to compile, and reading one variable at most, so that the others can be forgotten early."""
        if not folded.operands:
            return folded
        # A quotient stays where it is, because rounding it down on the spot needs no fractions.
        if isinstance(folded, Constant) or applies(folded, DIVIDED):
            return spelt_out(folded)
        return self.variable(folded) if len(keys_read(folded)) > 1 else folded

    def variable(self, folded: Expression) -> Read:
        """A step of its own, shared with any other that makes the same comparison."""
        if isinstance(folded, Read):
            return folded
        signature = _signature(folded)
        if (name := self._shared.get(signature)) is None:
            name = self.plan.add(self._compiler.compile(spelt_out(folded)), keys_read(folded))
            if signature:
                self._shared[signature] = name
        return Read(folded.type, folded.span, (), name)

    def outcome(
        self, compute: Closure, like: Expression, parts: Sequence[Expression], is_settled: bool = False
    ) -> Expression:
        """A closure's value, if its folded parts are all constants and it does not fail. Otherwise a step."""
        if is_settled or all(isinstance(each, Constant) for each in parts):
            frame = _Noting(self.plan.options)
            try:
                return constant(like, compute(frame), frame.read)
            except FAILURES:
                pass
        return Read(like.type, like.span, (), self.plan.add(compute, keys_read(*parts)))

    def _choice(self, expression: Expression) -> Expression:
        test, yes, no = expression.operands
        if isinstance(test := self.fold(test), Constant):
            return after(test.operands, self.fold(yes if test.value else no))
        return replace(expression, operands=(test, self.part(self.fold(yes)), self.part(self.fold(no))))

    def _until_settled(self, expression: And | Or | OrElse) -> Expression:
        settles = _SETTLED_BY[type(expression)]
        kept: list[Expression] = []
        checks: tuple[Expression, ...] = ()
        for operand in expression.operands:
            folded = self.fold(operand)
            if not isinstance(folded, Constant):
                if len(kept) == _TESTS_AT_ONCE:
                    kept = [self.variable(replace(expression, operands=tuple(kept)))]
                kept.append(after(checks, folded))
                checks = ()
                continue
            checks += folded.operands
            if settles(folded.value):
                break
        if isinstance(folded, Constant) and (checks or not kept or settles(folded.value)):
            kept.append(constant(expression, folded.value, _keys(checks)))
        if len(kept) == 1:
            return kept[0]
        whole = replace(expression, operands=tuple(map(spelt_out, kept)))
        if isinstance(folded, Constant) and settles(folded.value) and not isinstance(expression, OrElse):
            is_plain = len(kept) == 2 and not checks
            return constant(expression, folded.value, [self.variable(kept[0] if is_plain else whole).key])
        return whole


def constant(like: Expression, value: Any, checks: Sequence[str] = ()) -> Constant:
    reads = tuple(Read(UNKNOWN, like.span, (), name) for name in dict.fromkeys(checks)) if checks else ()
    return Constant(like.type, like.span, reads, value)


def after(checks: tuple[Expression, ...], folded: Expression) -> Expression:
    """The expression, once these variables have been read."""
    if not checks:
        return folded
    if isinstance(folded, Constant):
        return constant(folded, folded.value, _keys(checks + folded.operands))
    return Operation(folded.type, folded.span, (*checks, folded), THEN)


def spelt_out(folded: Expression) -> Expression:
    """In a form that the engine compiles, which ignores the operands of a Constant."""
    if isinstance(folded, Constant) and folded.operands:
        return Operation(folded.type, folded.span, (*folded.operands, replace(folded, operands=())), THEN)
    return folded


def _in_pairs(extreme: Operation) -> Operation:
    """The best of many rolls is the better of two halves, which never needs them all in one state."""
    operands, middle = extreme.operands, len(extreme.operands) // 2
    if len(operands) <= 2:
        return extreme
    halves = (operands[:middle], operands[middle:])
    return replace(
        extreme, operands=tuple(replace(extreme, operands=each) if each[1:] else each[0] for each in halves)
    )


def _keys(checks: Iterable[Expression]) -> list[str]:
    return [each.key for each in checks if isinstance(each, Read)]


def _signature(folded: Expression) -> tuple[Any, ...] | None:
    """The same for comparisons of the same variables and constants, wherever they are written."""
    if not isinstance(folded, _Comparison):
        return None
    signature: list[Any] = [folded.relation if isinstance(folded, Order) else type(folded)]
    for each in folded.operands:
        if each.operands or not isinstance(each, Read | Constant):
            return None
        signature.append(each.key if isinstance(each, Read) else (each.value,))
    return tuple(signature)


class _Noting(dict[str, Any]):
    """A frame in which the values of variables do not matter, and which notes those that are read."""

    def __init__(self, options: Any) -> None:
        super().__init__(options)
        self.read: list[str] = []
        self.trace: list[Any] = []

    def __missing__(self, key: str) -> None:
        self.read.append(key)
