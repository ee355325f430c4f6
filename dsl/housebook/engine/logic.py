"""Closures for the operators that compare, or that may stop early.

Most of an action's time goes on finding that rules do not apply, and most of that on calls. So a test of one
name against constants is a single closure, which goes straight on to whatever follows it after `and`.
"""

from collections.abc import Callable, Sequence
from typing import Any, assert_never

from housebook.engine.fields import missing_field
from housebook.engine.lookups import Closure
from housebook.model.expressions import (
    And,
    Constant,
    Exists,
    Expression,
    FieldRead,
    Is,
    Not,
    Or,
    Order,
    Read,
    Test,
)

Compile = Callable[[Expression], Closure]
_LONGEST_CHAIN = 8
_YES, _NOTHING = frozenset({True}), frozenset({None})


def compile_test(test: Test, compile: Compile) -> Closure:
    match test:
        case And():
            return _all(test.operands, compile)
        case Or():
            return _any(*map(compile, test.operands))
        case Order():
            return _ordering(test, None, compile)
        case Is() if not _is_against_constants(test):
            subject, *others = map(compile, test.operands)
            return lambda frame: subject(frame) in (other(frame) for other in others)
        case Is() | Not() | Exists():
            return _test(test, None, compile)
        case _:
            assert_never(test)


def _is_against_constants(test: Is) -> bool:
    return all(isinstance(each, Constant) for each in test.operands[1:])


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
    if isinstance(test, Order):
        return _ordering(test, then, compile)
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
    match test:
        case Not(operands=[denied]):
            subject, values, wanted = _as_membership(denied)
            return subject, values, not wanted
        case Exists(operands=[subject]):
            return subject, _NOTHING, False
        case Is(operands=[subject, *others]) if _is_against_constants(test):
            return subject, frozenset(each.value for each in others if isinstance(each, Constant)), True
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


def _ordering(test: Order, then: Closure | None, compile: Compile) -> Closure:
    holds, (subject, other) = test.relation.holds, test.operands
    left = compile(subject)
    if not isinstance(other, Constant) or (bound := other.value) is None:
        right = compile(other)
        return lambda frame: (
            (a := left(frame)) is not None
            and (b := right(frame)) is not None
            and holds(a, b)
            and (then is None or then(frame))
        )
    if isinstance(subject, Read) and not subject.lenient:
        key = subject.key
        return lambda frame: (
            (a := frame[key]) is not None and holds(a, bound) and (then is None or then(frame))
        )
    return lambda frame: (a := left(frame)) is not None and holds(a, bound) and (then is None or then(frame))


def _any(*operands: Closure) -> Closure:
    def any_holds(frame: Any) -> bool:
        for operand in operands:  # noqa: SIM110 - a generator would double the cost
            if operand(frame):
                return True
        return False

    return any_holds


def compile_fallback(*operands: Closure) -> Closure:
    def first_present(frame: Any) -> Any:
        for operand in operands:
            if (value := operand(frame)) is not None:
                return value
        return None

    return first_present
