"""Keeping, dropping, rerolling or counting that finds none of the dice, or all of them."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic
from housebook.dice.value import Dice
from housebook.lints.reasoning.dice_reach import faces_of, most_dice
from housebook.lints.reasoning.ranges import Ranges, compared, exactly
from housebook.lints.reasoning.reach import constant
from housebook.lints.rewriting import rewritten
from housebook.lints.subject import Subject
from housebook.model.expressions import DiceRead, Expression, Operation, applies, walk
from housebook.model.operators import BUILT_INS, DICE_CLAUSES

_BY_RANK = [each for name, each in DICE_CLAUSES.items() if name.startswith(("keeping", "dropping"))]
_BY_FACE = [DICE_CLAUSES[name] for name in ("rerolling", "exploding_on", "counting")]


def idle_dice_clauses(subject: Subject) -> Iterator[Diagnostic]:
    for action, whole in subject.own_expressions:
        for each in walk(whole):
            if len(each.operands) != 4 or type(number := constant(each.operands[1])) is not int:
                continue
            if isinstance(each, Operation) and applies(each, *_BY_RANK):
                yield from _by_rank(each, number)
            elif applies(each, *_BY_FACE):
                yield from _by_face(subject, each, each.operands[0], number)
            elif isinstance(each, DiceRead) and (dice := action.nodes[each.roll].default):
                yield from _by_face(subject, each, dice, number)


def _by_rank(clause: Operation, number: int) -> Iterator[Diagnostic]:
    dice, keeps = constant(clause.operands[0]), clause.operator.name.startswith("keeping")
    size = most_dice(dice) if isinstance(dice, Dice) else None
    if number == 0 or (size is not None and number >= size):
        outcome = f"{'keeps' if keeps == bool(number) else 'drops'} them all"
        of = (
            f"`{clause.operands[0].span.text}` is {size} {'die' if size == 1 else 'dice'}"
            if number
            else "0 is no dice"
        )
        help = "The number is how many dice it takes. Make it 1 or more, and roll more dice than that."
        yield _warning(f"{of}, so this {outcome}.", clause, help)


def _by_face(subject: Subject, clause: Expression, dice: Expression, face: int) -> Iterator[Diagnostic]:
    if not (faces := faces_of(dice, constant)):
        return
    sign, amount = constant(clause.operands[2]), clause.operands[1].span
    sought: Ranges = exactly(face) if sign == "=" else compared(sign, face)
    dice = dice.operands[0] if applies(dice, BUILT_INS["repeat"]) else dice
    if not faces & sought and faces.low < face < faces.high and not faces.is_bounded:
        message = f"No die of `{dice.span.text}` ends on {face}: it is rolled again, and added to."
        yield _warning(message, clause, f"Write:{rewritten(subject, {amount: f'{face} or more'})}")
    elif not faces & sought or not faces - sought:
        extent = f"from {faces.low} to {faces.high}" if faces.is_bounded else f"{faces.low} or more"
        finds = "every one" if faces & sought else "none"
        message = f"Each die of `{dice.span.text}` shows {extent}, so this finds {finds} of them."
        yield _warning(message, clause, "The number is the face of one die. Change it, or the dice.")


def _warning(message: str, clause: Expression, help: str) -> Diagnostic:
    return Diagnostic("idle-dice-clause", message, clause.operands[1].span, help, severity="warning")
