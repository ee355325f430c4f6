"""Folding what is known into checked expressions, and cutting what is left into the steps of a plan.

A folded expression reads only the plan's variables. A Constant may have operands here: variables that cannot
change its value, but that `resolve` would read on the way, and so whose failures count. `hit and no` is one.
"""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from housebook.engine.closures import Compiler
from housebook.engine.lookups import Closure
from housebook.engine.operations import ORDERINGS
from housebook.errors import HousebookError
from housebook.model.expressions import Constant, Expression, Operation, Read, keys_read
from housebook.model.types import UNKNOWN
from housebook.odds.plan import Plan

_COMPARISONS = {*ORDERINGS, "is", "exists"}
_SETTLED_BY: dict[str, Callable[[Any], bool]] = {
    "and": lambda value: not value,
    "or": bool,
    "or else": lambda value: value is not None,
}


class Folder:
    def __init__(self, plan: Plan, compiler: Compiler, read: Callable[[Read], Expression]) -> None:
        self.plan = plan
        self._compiler = compiler
        self._read = read
        self._shared: dict[Any, str] = {}

    def fold(self, expression: Expression) -> Expression:
        if isinstance(expression, Read):
            return self._read(expression)
        if not expression.operands:
            return expression
        if isinstance(expression, Operation) and expression.operator == "if":
            return self._choice(expression)
        if isinstance(expression, Operation) and expression.operator in _SETTLED_BY:
            return self._until_settled(expression)
        return self.applied(expression, [self.fold(each) for each in expression.operands])

    def applied(self, expression: Expression, operands: list[Expression]) -> Expression:
        """The expression, with operands that are folded already."""
        # What is optional must stay so: an ordering against `nothing` is false.
        typed = [
            replace(new, type=old.type, span=old.span)
            for new, old in zip(operands, expression.operands, strict=True)
        ]
        folded = replace(expression, operands=tuple(self.part(each) for each in typed))
        if all(isinstance(each, Constant) for each in operands):
            return self.settled(self._compiler.compile(folded), folded, [folded])
        is_comparison = isinstance(folded, Operation) and folded.operator in _COMPARISONS
        return self.variable(folded) if is_comparison else folded

    def part(self, folded: Expression) -> Expression:
        """Ready to compile, and reading one variable at most, so that the others can be forgotten early."""
        if not folded.operands:
            return folded
        # A quotient stays where it is, because rounding it down on the spot needs no fractions.
        if isinstance(folded, Constant) or getattr(folded, "operator", "") == "/":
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

    def settled(self, compute: Closure, like: Expression, parts: Iterable[Expression]) -> Expression:
        """The value of a closure whose parts are all constants; or if it fails, a step that does."""
        frame = _Noting(self.plan.options)
        try:
            value = compute(frame)
        except (HousebookError, TypeError, AttributeError):
            return Read(like.type, like.span, (), self.plan.add(compute, keys_read(*parts)))
        return constant(like, value, frame.read)

    def _choice(self, expression: Expression) -> Expression:
        test, yes, no = expression.operands
        if isinstance(test := self.fold(test), Constant):
            return after(test.operands, self.fold(yes if test.value else no))
        return replace(expression, operands=(test, self.part(self.fold(yes)), self.part(self.fold(no))))

    def _until_settled(self, expression: Operation) -> Expression:
        settles = _SETTLED_BY[expression.operator]
        kept: list[Expression] = []
        checks: tuple[Expression, ...] = ()
        for operand in expression.operands:
            folded = self.fold(operand)
            if not isinstance(folded, Constant):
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
        if isinstance(folded, Constant) and settles(folded.value) and expression.operator != "or else":
            is_plain = len(kept) == 2 and not checks
            return constant(expression, folded.value, [self.variable(kept[0] if is_plain else whole).key])
        return whole


def constant(like: Expression, value: Any, checks: Iterable[str] = ()) -> Constant:
    reads = tuple(Read(UNKNOWN, like.span, (), name) for name in dict.fromkeys(checks))
    return Constant(like.type, like.span, reads, value)


def after(checks: tuple[Expression, ...], folded: Expression) -> Expression:
    """The expression, once these variables have been read."""
    if not checks:
        return folded
    if isinstance(folded, Constant):
        return constant(folded, folded.value, _keys(checks + folded.operands))
    return Operation(folded.type, folded.span, (*checks, folded), "then")


def spelt_out(folded: Expression) -> Expression:
    """In a form that the engine compiles, which ignores the operands of a Constant."""
    if isinstance(folded, Constant) and folded.operands:
        return Operation(folded.type, folded.span, (*folded.operands, replace(folded, operands=())), "then")
    return folded


def _keys(checks: Iterable[Expression]) -> list[str]:
    return [each.key for each in checks if isinstance(each, Read)]


def _signature(folded: Expression) -> tuple[Any, ...] | None:
    if not isinstance(folded, Operation) or folded.operator not in _COMPARISONS:
        return None
    if any(each.operands for each in folded.operands):
        return None
    return folded.operator, *(
        (each.type.optional, each.value)
        if isinstance(each, Constant)
        else (each.type.optional, *_keys([each]), 0)
        for each in folded.operands
    )


class _Noting(dict[str, Any]):
    """A frame in which the values of variables do not matter, and which notes those that are read."""

    def __init__(self, options: Any) -> None:
        super().__init__(options)
        self.read: list[str] = []
        self.trace: list[Any] = []

    def __missing__(self, key: str) -> None:
        self.read.append(key)
