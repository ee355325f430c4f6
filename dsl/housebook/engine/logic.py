"""Closures for the operators that compare, or that may stop early.

Most of an action's time goes on finding that rules do not apply, and most of that on calls. So a test of one
name against constants is a single closure, which goes straight on to whatever follows it after `and`.
"""

from collections.abc import Callable, Sequence
from typing import Any

from housebook.engine.fields import missing_field
from housebook.engine.lookups import Closure
from housebook.engine.operations import ORDERINGS
from housebook.model.expressions import Constant, Expression, FieldRead, Operation, Read

LOGIC = frozenset({"and", "or", "or else", "not", "exists", "if", "is", *ORDERINGS})

Compile = Callable[[Expression], Closure]
_LONGEST_CHAIN = 8
_YES, _NOTHING = frozenset({True}), frozenset({None})


def compile_logic(expression: Operation, compile: Compile) -> Closure:
    name, written = expression.operator, expression.operands
    if name == "and":
        return _all(written, compile)
    if name in ("not", "exists") or _is_against_constants(expression):
        return _test(expression, None, compile)
    if name in ORDERINGS:
        return _ordering(ORDERINGS[name], written, compile)
    return _OTHERS[name](*map(compile, written))


def _is_against_constants(test: Operation) -> bool:
    return test.operator == "is" and all(isinstance(each, Constant) for each in test.operands[1:])


def _all(tests: Sequence[Expression], compile: Compile) -> Closure:
    if len(tests) > _LONGEST_CHAIN:  # Halving keeps a long list shallow.
        first, second = _all(tests[: len(tests) // 2], compile), _all(tests[len(tests) // 2 :], compile)
        return lambda frame: first(frame) and second(frame)
    chain = compile(tests[-1])
    for test in reversed(tests[:-1]):
        chain = _test(test, chain, compile)
    return chain


def _test(test: Expression, then: Closure | None, compile: Compile) -> Closure:
    """Whether the test holds, and `then` too if there is one."""
    subject, values, wanted = _as_membership(test)
    if isinstance(subject, Read) and not subject.lenient:
        key = subject.key
        if values is _NOTHING:  # A record is slow to hash.
            return lambda frame: (frame[key] is None) is wanted and (then is None or then(frame))
        return lambda frame: (frame[key] in values) is wanted and (then is None or then(frame))
    if isinstance(subject, FieldRead) and not subject.lenient and values is not _NOTHING:
        owner = subject.operands[0]
        if isinstance(owner, Read) and not owner.lenient:
            return _field_test(owner.key, subject, values, wanted, then)
    get = compile(subject)
    if values is _NOTHING:
        return lambda frame: (get(frame) is None) is wanted and (then is None or then(frame))
    return lambda frame: (get(frame) in values) is wanted and (then is None or then(frame))


def _as_membership(test: Expression) -> tuple[Expression, frozenset[Any], bool]:
    """What is tested, some values, and whether it must be among them or must not."""
    if isinstance(test, Operation):
        first, *others = test.operands
        if test.operator == "not":
            subject, values, wanted = _as_membership(first)
            return subject, values, not wanted
        if test.operator == "exists":
            return first, _NOTHING, False
        if _is_against_constants(test):
            return first, frozenset(each.value for each in others if isinstance(each, Constant)), True
    return test, _YES, True


def _field_test(
    root: str, field: FieldRead, values: frozenset[Any], wanted: bool, then: Closure | None
) -> Closure:
    key = field.key

    def holds(frame: Any) -> Any:
        record = frame[root]
        try:
            value = record[key]
        except (KeyError, TypeError):
            raise missing_field(field, record) from None
        return (value in values) is wanted and (then is None or then(frame))

    return holds


def _ordering(holds: Callable[[Any, Any], bool], written: Sequence[Expression], compile: Compile) -> Closure:
    left, right = map(compile, written)
    if isinstance(written[1], Constant) and (bound := written[1].value) is not None:
        return lambda frame: (value := left(frame)) is not None and holds(value, bound)
    return lambda frame: (a := left(frame)) is not None and (b := right(frame)) is not None and holds(a, b)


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


_OTHERS: dict[str, Callable[..., Closure]] = {
    "or": _any,
    "or else": _first_present,
    "if": lambda test, yes, no: lambda frame: yes(frame) if test(frame) else no(frame),
    "is": lambda subject, *others: lambda frame: subject(frame) in (other(frame) for other in others),
}
