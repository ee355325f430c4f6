"""Whether a value can be a fact's or a field's, or be added to it, given its type and its rounding."""

from msgspec.structs import replace

from housebook.check.context import Context
from housebook.check.conversions import convert, invalid, require_present
from housebook.diagnostics import Note
from housebook.model.expressions import Expression
from housebook.model.operators import DIVIDED, SET, TIMES, Verb
from housebook.model.rules import Node
from housebook.model.types import WHOLE


def accept(context: Context, node: Node, value: Expression, verb: Verb = SET) -> Expression:
    """The value as the node's default, or as what a rule does to it."""
    wanted = node.type.unbounded()
    if verb is not SET:
        wanted = WHOLE if wanted.kind == "dice" and verb.operator is TIMES else wanted.present()
    if node.type.kind == "whole" and (value.type.kind == "number" or verb.operator is DIVIDED):
        if node.rounding and not verb.is_bound:
            return convert(context, value, replace(wanted, kind="number"))
        if not node.rounding and value.type.is_numeric:
            return _unrounded(context, node, value)
    converted = convert(context, value, wanted)
    return converted if verb is SET else require_present(context, converted)


def _unrounded(context: Context, node: Node, value: Expression) -> Expression:
    how = f"`extend fact {node.key} round down`" if node.kind == "fact" else "`round down` on the field"
    if not context.is_lost(node.key):  # An unreadable `extend fact` may have stated the rounding.
        context.problems.error(
            "unrounded-fraction",
            f"This can make `{node.key}` a fraction, and nothing says how to round it to a whole number.",
            value.span,
            f"Use round_down(...) or round_up(...), or state a rounding with {how}.",
            [Note(node.span, "declared here")] if node.span.line != value.span.line else [],
        )
    return invalid(value.span)
