"""Values written out in rule files (defaults, table keys, an example's inputs), as request data."""

from fractions import Fraction
from typing import Any

from housebook.check.context import Context
from housebook.dice.value import Dice
from housebook.errors import HousebookError
from housebook.model.types import Type
from housebook.syntax import tree

INVALID: Any = object()
"""Stands for a value whose fault has been reported."""


def literal_value(context: Context, written: tree.Expression, wanted: Type, path: str) -> Any:
    if isinstance(written, tree.Reference) and wanted.kind == "choice":
        context.uses.add_part(("choice", wanted.name), written.names[0])
    try:
        return context.reader.read(literal_data(written), wanted, path)
    except HousebookError as error:
        context.report(error, written.span)
        return INVALID


def literal_data(written: tree.Expression) -> Any:
    match written:
        case tree.Literal(value=value):
            return value
        case tree.Faces(faces=faces):
            return list(faces)
        case tree.Text(plain=str(text)) | tree.Reference(word=str(text)):
            return text
        case tree.Operation(operator="negative", operands=[tree.Literal(value=int() | Fraction() as number)]):
            if not isinstance(number, bool):
                return -number
        case tree.Operation(operator="/", operands=[top, tree.Literal(value=int(bottom))]) if bottom:
            if type(number := literal_data(top)) is int:
                return Fraction(number, bottom)
        case tree.Operation(operator="+" | "-" | "*", operands=[left, tree.Literal() as right]):
            if isinstance(left, tree.Literal) and isinstance(left.value, Dice):
                return f"{left.value}{written.operator}{right.value}"
    raise HousebookError(
        "wrong-type",
        f"`{written.span.text}` must be worked out, and only a plain value can go here.",
        suggestion="Write a number, dice, yes, no, a choice or quoted text.",
    )
