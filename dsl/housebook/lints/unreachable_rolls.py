"""A roll compared with a number that it cannot reach."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.reasoning.formulas import mirrored, sign_of
from housebook.lints.reasoning.ranges import NUMBERS, Ranges, between
from housebook.lints.reasoning.reach import VARIES, constant
from housebook.lints.reasoning.reasoner import Reasoner
from housebook.lints.subject import Subject, expressions_of
from housebook.model.expressions import Expression, Is, Order, Read, applies, walk
from housebook.model.operators import MINUS, PLUS
from housebook.model.rules import Action, Node


def unreachable_rolls(subject: Subject) -> Iterator[Diagnostic]:
    for action, reasoner in subject.reasoners.items():
        for expression in expressions_of(action):
            if subject.owns(expression.span):
                yield from unreachable_in(reasoner, action, expression)


def unreachable_in(reasoner: Reasoner, action: Action, expression: Expression) -> Iterator[Diagnostic]:
    for test in walk(expression):
        if isinstance(test, Is | Order):
            first, *others = test.operands
            for other in others:
                for operator, rolled, fixed in (
                    (sign_of(test), first, other),
                    (mirrored(sign_of(test)), other, first),
                ):
                    if (roll := _roll_in(action, rolled)) and constant(fixed) not in (VARIES, None):
                        totals = reasoner.reach.of(rolled) & NUMBERS
                        passing = reasoner.translator.passing(operator, fixed)
                        if _is_out_of_reach(totals, passing, constant(fixed)):
                            yield _warning(test, rolled, fixed, roll, totals, bool(totals & passing))


def _roll_in(action: Action, expression: Expression) -> Node | None:
    """The roll that the number comes straight from, or through a sum or a fact's default."""
    if not expression.type.is_numeric:
        return None
    if applies(expression, PLUS, MINUS):
        return _roll_in(action, expression.operands[0])
    node = action.nodes.get(expression.key) if isinstance(expression, Read) else None
    if node and node.kind == "fact" and node.default:
        return _roll_in(action, node.default)
    return node if node and node.kind == "roll" else None


def _is_out_of_reach(totals: Ranges, passing: Ranges, number: object) -> bool:
    # `roll <= 100` on a D100 is always true, but it is a natural way to close a range.
    return bool(totals) and (not totals & passing or number not in between(totals.low, totals.high))


def _warning(
    test: Expression, rolled: Expression, fixed: Expression, roll: Node, totals: Ranges, passes: bool
) -> Diagnostic:
    extent = f"from {totals.low} to {totals.high}"
    if not totals.is_bounded:
        extent = f"{totals.low} or more" if totals.low in NUMBERS else f"{totals.high} or less"
    elif len(pieces := totals.pieces()) > 2:
        extent += f", in steps of {pieces[1].low - pieces[0].low}"
    outcome = f"is {'always' if passes else 'never'} met" if len(test.operands) == 2 else "is never met"
    return Diagnostic(
        "unreachable-roll",
        f"`{rolled.span.text}` is {extent}, so the comparison with {fixed.span.text} {outcome}.",
        fixed.span,
        "Change the number, or the dice.",
        (Note((roll.default or roll).span, "the dice"),),
        "warning",
    )
