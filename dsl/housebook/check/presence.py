"""Which optional values a condition shows to be there."""

from collections.abc import Callable
from operator import attrgetter

from housebook.model.expressions import (
    And,
    Exists,
    Expression,
    Is,
    Member,
    Not,
    Or,
    Order,
    Read,
    as_written,
    place_of,
)

Present = frozenset[tuple[str, ...]]
NONE_KNOWN: Present = frozenset()
ALL_ASSUMED: Present = frozenset({()})
"""What a faulty condition shows. It may have been meant to show anything, and is reported already."""
_KIND = attrgetter("type.kind")


def shown_present(condition: Expression | None, truth: bool, implied_by: Callable[[str], Present]) -> Present:
    """The places that hold a value whenever the condition comes out as `truth`."""
    if condition and condition.type.kind == "unknown":
        return ALL_ASSUMED
    match condition:
        case Read(key=key):
            return implied_by(key) if truth else NONE_KNOWN
        case Not(operands=[denied]):
            return shown_present(denied, not truth, implied_by)
        case And() | Or():
            each = [shown_present(operand, truth, implied_by) for operand in condition.operands]
            is_each_known = truth == isinstance(condition, And) or any(() in shown for shown in each)
            return frozenset.union(*each) if is_each_known else frozenset.intersection(*each)
        case Exists() | Order() | Is() if "unknown" in map(_KIND, condition.operands):
            return ALL_ASSUMED
        case Exists() | Order() if truth:
            return NONE_KNOWN.union(*map(_on_the_way_to, condition.operands))
        case Is(operands=[subject, *others]) if truth and not any(each.type.optional for each in others):
            return _on_the_way_to(subject)
    return NONE_KNOWN


def keys_to(value: Expression) -> tuple[str, ...]:
    """Empty if the expression does more than name a value."""
    return value.place if isinstance(value, Member) else place_of(value) or ()


def _on_the_way_to(expression: Expression) -> Present:
    place = keys_to(as_written(expression))
    return frozenset(place[:length] for length in range(1, len(place) + 1))
