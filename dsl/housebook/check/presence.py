"""Which optional values a condition shows to be there."""

from collections.abc import Callable

from housebook.model.expressions import Expression, Operation, Read, place_of

Present = frozenset[tuple[str, ...]]
NONE_KNOWN: Present = frozenset()
ALL_ASSUMED: Present = frozenset({()})
"""What a faulty condition shows. It may have been meant to show anything, and is reported already."""

_WRAPPERS = ("rank", "fold", "without_unit")


def shown_present(condition: Expression | None, truth: bool, implied_by: Callable[[str], Present]) -> Present:
    """The places that hold a value whenever the condition comes out as `truth`."""
    if condition and condition.type.kind == "unknown":
        return ALL_ASSUMED
    if isinstance(condition, Read):
        return implied_by(condition.key) if truth else NONE_KNOWN
    if not isinstance(condition, Operation):
        return NONE_KNOWN
    operator, operands = condition.operator, condition.operands
    if operator == "not":
        return shown_present(operands[0], not truth, implied_by)
    if operator in ("and", "or"):
        each = [shown_present(operand, truth, implied_by) for operand in operands]
        is_each_known = truth == (operator == "and") or any(() in shown for shown in each)
        return frozenset.union(*each) if is_each_known else frozenset.intersection(*each)
    if any(each.type.kind == "unknown" for each in operands):
        return ALL_ASSUMED
    if not truth:
        return NONE_KNOWN
    if operator in ("exists", "<", "<=", ">", ">="):
        return NONE_KNOWN.union(*map(_on_the_way_to, operands))
    if operator == "is" and not any(each.type.optional for each in operands[1:]):
        return _on_the_way_to(operands[0])
    return NONE_KNOWN


def _on_the_way_to(expression: Expression) -> Present:
    if isinstance(expression, Operation) and expression.operator in _WRAPPERS:
        return _on_the_way_to(expression.operands[0])
    place = place_of(expression) or ()
    return frozenset(place[:length] for length in range(1, len(place) + 1))
