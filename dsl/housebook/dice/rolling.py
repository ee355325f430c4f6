"""Rolling dice from a seed, and checking dice that were rolled at the table."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import count
from math import gcd
from struct import Struct

from housebook.dice.terms import Term
from housebook.dice.throw import Throw
from housebook.dice.value import Dice, TooManyTotalsError, totals_of

# The most totals that are listed out to check one that was typed in.
_LISTED_TOTALS = 1 << 22
_IN_A_BLOCK = 8
_BLOCK = Struct(f">{_IN_A_BLOCK}Q")


class _NoSuchFaceError(Exception):
    pass


def random_numbers(key: str) -> Iterator[int]:
    """An endless stream of 64-bit numbers, the same for a key on every machine and in every release."""
    for block in count():
        yield from _block(key, block)


def _block(key: str, number: int) -> tuple[int, ...]:
    return _BLOCK.unpack(blake2b(f"{key}/{number}".encode()).digest())


def roll(dice: Dice, key: str) -> Throw:
    numbers = random_numbers(key)
    return dice.throw(lambda faces: faces[next(numbers) % len(faces)])


def roll_plain(dice: Dice, key: str) -> tuple[int, list[int], int] | None:
    """The total, faces and sides that `roll` gives, much sooner. None unless it is a few like dice."""
    term = dice.terms[0] if len(dice.terms) == 1 else None
    if type(term) is not Term or term.count > _IN_A_BLOCK or term.open_ended or not term.is_simple:
        return None
    sides = term.sides
    faces = [number % sides + 1 for number in _block(key, 0)[: term.count]]
    return sum(faces) * term.factor + dice.bonus, faces, sides


def from_faces(dice: Dice, given: Sequence[int]) -> Throw | None:
    """The throw that shows exactly these faces, if the dice can."""
    left = list(reversed(given))

    def draw(faces: Sequence[int]) -> int:
        if not left or left[-1] not in faces:
            raise _NoSuchFaceError
        return left.pop()

    try:
        throw = dice.throw(draw)
    except _NoSuchFaceError:
        return None
    return None if left else throw


def can_total(dice: Dice, total: int) -> bool | None:
    """Whether the dice can give this total; None if they have too many totals to tell."""
    simple = [each for each in dice.terms if isinstance(each, Term) and each.is_simple]
    if len(simple) == len(dice.terms) == 1:
        pips, spare = divmod(total - dice.bonus, simple[0].factor)
        return not spare and _can_show(simple[0], pips)
    if not simple or len(simple) < len(dice.terms) or any(each.open_ended for each in simple):
        return _is_listed(dice, total)
    step = gcd(*(term.factor for term in simple))
    if (dice.highest() - dice.lowest()) // step > _LISTED_TOTALS:
        return None
    steps, spare = divmod(total - dice.lowest(), step)
    return not spare and steps >= 0 and bool(_reachable_steps(simple, step) >> steps & 1)


def _is_listed(dice: Dice, total: int) -> bool | None:
    try:
        return total in dict(totals_of(dice.without_unit()).weights)
    except TooManyTotalsError:
        return None


def _can_show(term: Term, pips: int) -> bool:
    if not term.open_ended:
        return term.count <= pips <= term.count * term.sides
    # Each die ends on a face below its highest, after any number of highest faces.
    return pips >= term.count and (pips - term.count) % term.sides <= term.count * (term.sides - 2)


def _reachable_steps(terms: list[Term], step: int) -> int:
    """Bit n is set if the dice can total n steps above their lowest."""
    reachable = 1
    for term in terms:
        left, stride = term.count * (term.sides - 1), 1
        while left:
            taken = min(stride, left)
            reachable |= reachable << (taken * abs(term.factor) // step)
            left, stride = left - taken, stride * 2
    return reachable
