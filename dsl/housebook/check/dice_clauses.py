"""`keeping highest 3` and its like, and reading a roll's single dice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from housebook.check.conversions import aside, convert, invalid, is_invalid, mismatch, said
from housebook.check.presence import Present
from housebook.model.expressions import DiceRead, Expression, OnTarget, Operation, applies, as_written
from housebook.model.operators import DICE_CLAUSES, DICE_FIGURES, MINUS, PLUS
from housebook.model.types import DICE, WHOLE
from housebook.syntax import tree
from housebook.words import shorten

if TYPE_CHECKING:
    from housebook.check.expressions import ExpressionChecker


def modified_dice(checker: ExpressionChecker, written: tree.ModifiedDice, present: Present) -> Expression:
    context, clause = checker.context, written.clause
    dice, words = checker.check(written.dice, present, DICE), shorten(clause.span.text)
    if dice.type.is_numeric:
        return mismatch(context, dice, "dice", f"Put `{words}` on the dice, where the roll is declared.")
    if applies(dice, PLUS, MINUS) and _is_bare_sum_of_dice(dice):
        message = f"`{words}` could be meant for all of {said(dice)}, or for its last dice."
        help = f"Write `({shorten(dice.span.text)})`, or `({shorten(dice.operands[-1].span.text)} {words})`."
        context.problems.error("syntax", message, clause.span, help)
        return invalid(written.span)
    operands = (convert(context, dice, DICE), *_details(checker, clause, present))
    if is_invalid(*operands):
        return invalid(written.span)
    return Operation(DICE, written.span, operands, DICE_CLAUSES[clause.word])


def _is_bare_sum_of_dice(dice: Expression) -> bool:
    is_bracketed = dice.span.end != dice.operands[-1].span.end
    return not is_bracketed and all(as_written(each).type.kind == "dice" for each in dice.operands)


def dice_read(checker: ExpressionChecker, written: tree.DiceRead, present: Present) -> Expression:
    operands = (checker.check(written.roll, present), *_details(checker, written.clause, present))
    if is_invalid(*operands):
        return invalid(written.span)
    placed = operands[0] if isinstance(operands[0], OnTarget) else None
    read = placed.operands[0] if placed else operands[0]
    if (roll := checker.scope.roll_read(read)) is None:
        help = "Declare one, as in `named roll pool = 5D6`, and give its name."
        checker.context.problems.error("wrong-kind", f"{said(read)} is not a roll.", read.span, help)
        return invalid(written.span)
    figure = DiceRead(WHOLE, written.span, (read, *operands[1:]), roll, DICE_FIGURES[written.clause.word])
    return OnTarget(WHOLE, written.span, (figure,), placed.place) if placed else figure


def _details(checker: ExpressionChecker, clause: tree.DiceClause, present: Present) -> tuple[Expression, ...]:
    if clause.amount is None:
        return ()
    amount = checker.expect(clause.amount, WHOLE, present)
    return amount, aside(amount, clause.sign), aside(amount, clause.once)
