"""Making a value of one type serve as another, or saying why it cannot."""

from housebook.check.context import Context
from housebook.model.expressions import Constant, Expression, NewRecord, Operation, place_of, walk
from housebook.model.operators import AS_DICE, PRESENT, WITHIN
from housebook.model.types import DICE, NUMBER, TEXT, UNKNOWN, Type
from housebook.model.values import Record
from housebook.source import Span
from housebook.words import shorten


def invalid(span: Span) -> Expression:
    return Constant(UNKNOWN, span, (), None)


def is_invalid(*expressions: Expression) -> bool:
    return any(each.type.kind == "unknown" for each in expressions)


def said(expression: Expression) -> str:
    return f"`{shorten(expression.span.text)}`"


def convert(context: Context, value: Expression, wanted: Type) -> Expression:
    given = value.type
    if "unknown" in (given.kind, wanted.kind) or (given.kind == "nothing" and wanted.optional):
        return value
    if wanted.kind == "record" and given.name != wanted.name and context.schema.records[wanted.name].each:
        return _for_all(context, value, wanted)
    if given.kind == "whole" and wanted.kind == "dice":
        value = Operation(DICE.or_nothing() if given.optional else DICE, value.span, (value,), AS_DICE)
    elif given.kind == "number" and wanted.kind in ("whole", "dice"):
        message = f"{said(value)} may be a fraction, and a whole number is needed here."
        context.problems.error(
            "unrounded-fraction", message, value.span, "Put it in round_down(...) or round_up(...)."
        )
        return invalid(value.span)
    elif (given.kind, given.name) != (wanted.kind, wanted.name) and (given.kind, wanted.kind) != (
        "whole",
        "number",
    ):
        return mismatch(context, value, str(wanted), _remedy(given, wanted))
    if not wanted.optional:
        value = require_present(context, value)
    if wanted.has_range and not (isinstance(value, Constant) and wanted.allows(value.value or 0)):
        return _within(context, value, wanted)
    return value


def _for_all(context: Context, value: Expression, wanted: Type) -> Expression:
    """One value serves for each member of a field `for each`."""
    members = context.schema.records[wanted.name].fields
    each = convert(context, value, next(iter(members.values())).type)
    blank = Constant(wanted, value.span, (), Record({}, {}))
    return NewRecord(wanted, value.span, (blank, *[each] * len(members)), tuple(members))


def _within(context: Context, value: Expression, wanted: Type) -> Expression:
    if isinstance(value, Constant) and not is_invalid(value):
        message = f"This must be {wanted.range_in_words()}, not {value.value}."
        context.problems.error("out-of-range", message, value.span, "Change it, or widen the range.")
    return Operation(wanted, value.span, (value, aside(value, wanted), aside(value, value.span.text)), WITHIN)


def checked_present(value: Expression) -> Expression:
    """For a value that is taken to be there, where something may get round the test that shows it."""
    return Operation(value.type, value.span, (value, aside(value, value.span.text)), PRESENT)


def aside(beside: Expression, value: object) -> Constant:
    """An operand that the user did not write as a value."""
    return Constant(TEXT, beside.span, (), value)


def mismatch(context: Context, value: Expression, wanted: str, help: str | None = None) -> Expression:
    if not is_invalid(value):
        message = f"{said(value)} is {value.type}, and {wanted} is needed here."
        context.problems.error(
            "wrong-type", message, value.span, help or f"Use something that gives {wanted}."
        )
    return invalid(value.span)


def _remedy(given: Type, wanted: Type) -> str | None:
    if given.kind == "dice" and wanted.is_numeric:
        return "Dice are rolled by name. Add a line such as `roll extra_roll = 1D6`, and use `extra_roll`."
    if wanted.kind == "yes_no" and given.kind != "nothing":
        return "Make it a test, with `is`, `>` or `exists`."
    if wanted.kind == "choice" and given.kind == "text":
        return "Write a choice without quotes."
    return None


def require_present(context: Context, value: Expression) -> Expression:
    if value.type.kind == "nothing":
        return mismatch(context, value, "a value")
    if value.type.optional:
        culprit = next((each for each in walk(value) if each.type.optional and place_of(each)), value)
        help = (
            f"Test `{shorten(culprit.span.text)} exists` first, or follow it with `or else` and a stand-in."
        )
        context.problems.error("maybe-absent", f"{said(value)} may be nothing here.", value.span, help)
        return invalid(value.span)
    return value


def common_type(first: Type, second: Type) -> Type:
    """The type that can hold either, or else the first, which the second will then fail to fit."""
    if "unknown" in (first.kind, second.kind):
        return UNKNOWN
    joined = first.unbounded()
    if first.kind == "nothing" or (first.kind == "whole" and second.kind == "dice"):
        joined = second.unbounded()
    elif first.is_numeric and second.kind == "number":
        joined = NUMBER
    return joined.or_nothing() if first.optional or second.optional else joined
