"""The types that arithmetic and comparisons take and give."""

from housebook.check.context import Context
from housebook.check.conversions import convert, invalid, is_invalid, mismatch, require_present, said
from housebook.model.expressions import Constant, Expression, Is, Operation, Order
from housebook.model.operators import AS_TEXT, AS_WORDS, COMPARED_AS, DIVIDED, RANK, TIMES, Operator, Relation
from housebook.model.types import DICE, NUMBER, TEXT, WHOLE, YES_NO
from housebook.source import Span


def applied(operator: Operator, operands: tuple[Expression, ...], span: Span) -> Expression:
    if is_invalid(*operands):
        return invalid(span)
    is_whole = all(each.type.kind == "whole" for each in operands)
    return Operation(operator.gives or (WHOLE if is_whole else NUMBER), span, operands, operator)


def arithmetic(
    context: Context, operator: Operator, left: Expression, right: Expression, span: Span
) -> Expression:
    if is_invalid(left, right):
        return invalid(span)
    if "dice" not in (left.type.kind, right.type.kind) or operator is DIVIDED:
        if operator is DIVIDED and isinstance(right, Constant) and right.value == 0:
            context.problems.error(
                "division-by-zero", "This divides by 0.", right.span, "Use another number."
            )
        return applied(operator, (convert(context, left, NUMBER), convert(context, right, NUMBER)), span)
    if operator is TIMES:
        dice, factor = (left, right) if left.type.kind == "dice" else (right, left)
        operands = (convert(context, dice, DICE), convert(context, factor, WHOLE))
    else:
        operands = (convert(context, left, DICE), convert(context, right, DICE))
    return invalid(span) if is_invalid(*operands) else Operation(DICE, span, operands, operator)


def ordering(
    context: Context, relation: Relation, left: Expression, right: Expression, span: Span
) -> Expression:
    if left.type.kind == "choice" and context.schema.choices[left.type.name].ordered:
        right = convert(context, right, left.type.or_nothing())
        words = Constant(left.type, span, (), tuple(context.schema.choices[left.type.name].words))
        ranks = (
            Operation(WHOLE.or_nothing() if each.type.optional else WHOLE, each.span, (each, words), RANK)
            for each in (left, right)
        )
        return Order(YES_NO, span, tuple(ranks), relation)
    if left.type.kind == "choice":
        mismatch(
            context, left, "something with an order", "Use `is`, or declare the list with `ordered choices`."
        )
    elif not is_invalid(left := convert(context, left, NUMBER.or_nothing())):
        right = convert(context, right, NUMBER.or_nothing())
    return Order(YES_NO, span, (left, right), relation)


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
    if wrapper := COMPARED_AS.get(wanted.kind):
        operands = tuple(Operation(each.type, each.span, (each,), wrapper) for each in operands)
    return Is(YES_NO, span, operands)


def as_text(context: Context, value: Expression) -> Expression:
    if value.type.kind == "record":
        return mismatch(context, value, "text", f"Name a field, such as `{value.span.text}.name`.")
    value = require_present(context, value)
    if value.type.kind == "text" or is_invalid(value):
        return value
    return Operation(TEXT, value.span, (value,), AS_WORDS if value.type.kind == "choice" else AS_TEXT)
