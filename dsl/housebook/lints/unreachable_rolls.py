"""A roll compared with a number that it cannot reach."""

from collections.abc import Iterator
from itertools import pairwise

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.reasoning.formulas import mirrored, sign_of
from housebook.lints.reasoning.ranges import NUMBERS, Ranges, between
from housebook.lints.reasoning.reach import VARIES, constant
from housebook.lints.rewriting import raw, rewritten
from housebook.lints.subject import Subject
from housebook.model.expressions import DiceRead, Expression, Is, Order, Read, applies, walk
from housebook.model.operators import MINUS, PLUS
from housebook.model.rules import Action, Node
from housebook.source import Span


def unreachable_rolls(subject: Subject) -> Iterator[Diagnostic]:
    for action, expression in subject.own_expressions:
        yield from unreachable_in(subject, action, expression)


def unreachable_in(subject: Subject, action: Action, expression: Expression) -> Iterator[Diagnostic]:
    reasoner = subject.reasoners[action]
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
                        if _is_rolled_again(totals, passing):
                            yield _open_ended(subject, test, rolled, fixed, roll)
                        elif _is_out_of_reach(totals, passing, constant(fixed)):
                            yield _warning(test, rolled, fixed, roll, totals, bool(totals & passing))


def _roll_in(action: Action, expression: Expression) -> Node | None:
    """The roll that the number comes straight from, or through a sum or a fact's default."""
    if not expression.type.is_numeric:
        return None
    if isinstance(expression, DiceRead):
        return action.nodes[expression.roll]
    if applies(expression, PLUS, MINUS):
        return _roll_in(action, expression.operands[0])
    node = action.nodes.get(expression.key) if isinstance(expression, Read) else None
    if node and node.kind == "fact" and node.default:
        return _roll_in(action, node.default)
    return node if node and node.kind == "roll" else None


def _is_out_of_reach(totals: Ranges, passing: Ranges, number: object) -> bool:
    # `roll <= 100` on a D100 is always true, but it is a natural way to close a range.
    return bool(totals) and (not totals & passing or number not in between(totals.low, totals.high))


def _is_rolled_again(totals: Ranges, passing: Ranges) -> bool:
    if not totals or totals.high in NUMBERS or totals & passing:
        return False
    return passing.is_bounded and passing.low - 1 in totals and passing.low + 1 in totals


def _open_ended(
    subject: Subject, test: Expression, rolled: Expression, fixed: Expression, roll: Node
) -> Diagnostic:
    name, face = raw(rolled.span), raw(fixed.span)
    others = (each for each in test.operands if each is not rolled and each is not fixed)
    shown = " or ".join([*(f"{name} is {raw(each.span)}" for each in others), f"{name} > {face}"])
    shown = f"({shown})" if len(test.operands) > 2 else shown
    is_denied = (
        "not" in Span(test.span.file, test.operands[0].span.end, test.operands[1].span.start).text.casefold()
    )
    return Diagnostic(
        "unreachable-roll",
        f"`{rolled.span.text}` is never {fixed.span.text}: there the die is rolled again, and added to.",
        fixed.span,
        f"Any total past {fixed.span.text} came that way, so to read the die, write:"
        + rewritten(subject, {test.span: f"{'not ' * is_denied}{shown}"}),
        (Note((roll.default or roll).span, "the dice"),),
        "warning",
    )


def _warning(
    test: Expression, rolled: Expression, fixed: Expression, roll: Node, totals: Ranges, passes: bool
) -> Diagnostic:
    extent = f"from {totals.low} to {totals.high}"
    if not totals.is_bounded:
        extent = f"{totals.low} or more" if totals.low in NUMBERS else f"{totals.high} or less"
    elif (
        len(steps := {b.low - a.low for a, b in pairwise(totals.pieces())}) == 1 and len(totals.pieces()) > 2
    ):
        extent += f", in steps of {steps.pop()}"
    elif steps:
        extent += ", with gaps"
    outcome = f"is {'always' if passes else 'never'} met" if len(test.operands) == 2 else "is never met"
    return Diagnostic(
        "unreachable-roll",
        f"`{rolled.span.text}` is {extent}, so the comparison with {fixed.span.text} {outcome}.",
        fixed.span,
        "Change the number, or the dice.",
        (Note((roll.default or roll).span, "the dice"),),
        "warning",
    )
