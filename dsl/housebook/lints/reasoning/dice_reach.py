"""What dice can total, and what each of them can show: or more, but never less."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from housebook.dice.modifiers import Bound, Explode, Reroll
from housebook.dice.rolling import can_total
from housebook.dice.terms import Group, Term
from housebook.dice.value import Dice
from housebook.errors import HousebookError
from housebook.lints.reasoning.ranges import EMPTY, Ranges, between, compared, exactly, union
from housebook.model.expressions import Expression, applies
from housebook.model.operators import AS_DICE, BUILT_INS, DICE_CLAUSES, MINUS, PLUS

MOST_PIECES = 200
_MOST_TOTALS_TRIED = 41
_OF_THE_FIRST = (BUILT_INS["repeat"], BUILT_INS["dice_of"], *DICE_CLAUSES.values())


def _if_any(end: Callable[[], int]) -> int | None:
    try:
        return end()
    except HousebookError:
        return None


@lru_cache(256)
def totals_of(dice: Dice) -> Ranges:
    low, high = _if_any(dice.lowest), _if_any(dice.highest)
    if low is None:
        return between(low, high)
    step = abs(dice.terms[0].factor) if len(dice.terms) == 1 else 1
    totals = between(low, high)
    if high is not None and step > 1 and (high - low) // step <= MOST_PIECES:
        totals = union(map(exactly, range(low, high + 1, step)))
    if len(dice.terms) == 1 and isinstance(die := dice.terms[0], Term) and die.count == 1:
        # A lone die can have gaps, such as the face on which it is rolled again and added to.
        tried = range(low, low + (_MOST_TOTALS_TRIED if die.is_modified or die.own_faces else 0))
        gaps = [each for each in tried if each < dice.largest + 1 and can_total(dice, each) is False]
        if die.open_ended and not die.is_modified:
            gaps = [dice.bonus + die.factor * die.sides * times for times in range(1, 4)]
        totals = (totals - union(map(exactly, gaps))).whole()
    return totals


def most_dice(dice: Dice) -> int | None:
    """How many it can end with, if there is a limit and they are all of one pool."""
    count = 0
    for term in dice.terms:
        if isinstance(term, Group) or any(isinstance(each, Explode) for each in term.modifiers):
            return None
        count += term.count
    return count


def faces_of(dice: Expression, constant: Callable[[Expression], Any]) -> Ranges:
    """Of any one die. Empty if that is not known, though how many there are need not be."""
    if isinstance(fixed := constant(dice), Dice):
        return _faces_in(fixed)
    if applies(dice, *_OF_THE_FIRST):
        return faces_of(dice.operands[0], constant)
    if applies(dice, PLUS, MINUS):
        parts = [faces_of(each, constant) for each in dice.operands if not applies(each, AS_DICE)]
        return union(parts) if all(parts) else EMPTY
    return EMPTY


def _faces_in(dice: Dice) -> Ranges:
    return union(
        union(map(_faces_in, term.parts)) if isinstance(term, Group) else _faces_of_term(term)
        for term in dice.terms
    )


def _faces_of_term(term: Term) -> Ranges:
    plain = replace(term, count=1, factor=1, modifiers=(), counting=None)
    faces = union(map(exactly, term.own_faces)) if term.own_faces else totals_of(Dice((plain,)))
    fresh = faces
    for each in term.modifiers:
        if isinstance(each, Bound):
            faces |= exactly(each.face)
        elif isinstance(each, Reroll) and not each.once:
            sign, face = each.showing.sign, each.showing.face
            faces = ((faces | fresh) - (exactly(face) if sign == "=" else compared(sign, face))).whole()
        elif isinstance(each, Reroll | Explode):
            faces |= fresh
    return faces
