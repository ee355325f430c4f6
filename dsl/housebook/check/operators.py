"""The types that arithmetic, comparisons and the built-in functions take and give."""

from housebook.check.context import Context
from housebook.check.conversions import convert, invalid, is_invalid, mismatch, require_present, said
from housebook.model.expressions import Constant, Expression, Operation
from housebook.model.types import DICE, NUMBER, UNIT, UNKNOWN, WHOLE, YES_NO, Type
from housebook.source import Span

# A result of None is a whole number if the arguments all are. min and max take any number of arguments.
BUILT_INS: dict[str, tuple[tuple[Type, ...], Type | None]] = {
    "min": ((NUMBER, NUMBER), None),
    "max": ((NUMBER, NUMBER), None),
    "abs": ((NUMBER,), None),
    "round_down": ((NUMBER,), WHOLE),
    "round_up": ((NUMBER,), WHOLE),
    "round_nearest": ((NUMBER,), WHOLE),
    "power": ((WHOLE, WHOLE), WHOLE),
    "doublings": ((NUMBER, NUMBER), WHOLE),
    "repeat": ((DICE, WHOLE), DICE),
    "lowest": ((DICE,), WHOLE),
    "highest": ((DICE,), WHOLE),
    "average": ((DICE,), NUMBER),
    "count_of": ((UNKNOWN,), WHOLE),
    "unit_of": ((DICE.or_nothing(),), UNIT.or_nothing()),
}


def numeric(operator: str, operands: tuple[Expression, ...], span: Span) -> Expression:
    if is_invalid(*operands):
        return invalid(span)
    is_whole = operator != "/" and all(each.type.kind == "whole" for each in operands)
    return Operation(WHOLE if is_whole else NUMBER, span, operands, operator)


def arithmetic(
    context: Context, operator: str, left: Expression, right: Expression, span: Span
) -> Expression:
    if is_invalid(left, right):
        return invalid(span)
    if "dice" not in (left.type.kind, right.type.kind) or operator == "/":
        if operator == "/" and isinstance(right, Constant) and right.value == 0:
            context.problems.error(
                "division-by-zero", "This divides by 0.", right.span, "Use another number."
            )
        return numeric(operator, (convert(context, left, NUMBER), convert(context, right, NUMBER)), span)
    if operator == "*":
        dice, factor = (left, right) if left.type.kind == "dice" else (right, left)
        operands = (convert(context, dice, DICE), convert(context, factor, WHOLE))
    else:
        operands = (convert(context, left, DICE), convert(context, right, DICE))
    return invalid(span) if is_invalid(*operands) else Operation(DICE, span, operands, operator)


def ordering(context: Context, operator: str, left: Expression, right: Expression, span: Span) -> Expression:
    if left.type.kind == "choice" and context.schema.choices[left.type.name].ordered:
        right = convert(context, right, left.type.or_nothing())
        words = Constant(left.type, span, (), tuple(context.schema.choices[left.type.name].words))
        ranks = (
            Operation(WHOLE.or_nothing() if each.type.optional else WHOLE, each.span, (each, words), "rank")
            for each in (left, right)
        )
        return Operation(YES_NO, span, tuple(ranks), operator)
    if left.type.kind == "choice":
        mismatch(
            context, left, "something with an order", "Use `is`, or declare the list with `ordered choices`."
        )
    elif not is_invalid(left := convert(context, left, NUMBER.or_nothing())):
        right = convert(context, right, NUMBER.or_nothing())
    return Operation(YES_NO, span, (left, right), operator)


def compared_whole(context: Context, record: Expression, word: str | None) -> Expression:
    """Report `a is word` where `a` is a record, naming the field that the word would fit."""
    fields, choices = context.schema.records[record.type.name].fields, context.schema.choices
    fitting = (
        f"{key} is {word}"
        for key, each in fields.items()
        if each.type.kind == "choice" and word in choices[each.type.name].words
    )
    field = next(fitting, word if word in fields else "name")
    message = f"{said(record)} is a whole record, which cannot be compared."
    context.problems.error(
        "wrong-type", message, record.span, f"Test a field, as in `{record.span.text}.{field}`."
    )
    return invalid(record.span)


def equality(context: Context, subject: Expression, candidates: list[Expression], span: Span) -> Expression:
    wanted = NUMBER if subject.type.is_numeric else subject.type
    operands = (subject, *(convert(context, each, wanted.or_nothing()) for each in candidates))
    if wrapper := {"text": "fold", "dice": "without_unit"}.get(wanted.kind):
        operands = tuple(Operation(each.type, each.span, (each,), wrapper) for each in operands)
    return Operation(YES_NO, span, operands, "is")


def as_text(context: Context, value: Expression) -> Expression:
    if value.type.kind == "record":
        return mismatch(context, value, "text", f"Name a field, such as `{value.span.text}.name`.")
    return require_present(context, value)
