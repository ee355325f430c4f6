"""Rolling dice from a seed, and checking dice that were rolled at the table."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import count
from math import gcd

from msgspec import Struct

from housebook.dice.value import Dice, Term

# The most totals that are listed out to check one that was typed in.
_LISTED_TOTALS = 1 << 22


class Throw(Struct, frozen=True):
    total: int
    faces: list[int] | None = None
    sides: list[int] | None = None


def random_numbers(key: str) -> Iterator[int]:
    """An endless stream of 64-bit numbers, the same for a key on every machine and in every release."""
    for block in count():
        digest = blake2b(f"{key}/{block}".encode()).digest()
        for start in range(0, 64, 8):
            yield int.from_bytes(digest[start : start + 8], "big")


def roll(dice: Dice, key: str) -> Throw:
    numbers = random_numbers(key)
    total, faces, sides = dice.bonus, [], []
    for term in dice.terms:
        left = term.count
        while left:
            face = next(numbers) % term.sides + 1
            faces.append(face)
            sides.append(term.sides)
            total += face * term.factor
            left -= not (term.open_ended and face == term.sides)
    return Throw(total, faces, sides)


def from_faces(dice: Dice, faces: Sequence[int]) -> Throw | None:
    """The throw that shows exactly these faces, if the dice can."""
    total, sides = dice.bonus, list[int]()
    for term in dice.terms:
        left = term.count
        while left:
            if len(sides) == len(faces) or not 1 <= (face := faces[len(sides)]) <= term.sides:
                return None
            sides.append(term.sides)
            total += face * term.factor
            left -= not (term.open_ended and face == term.sides)
    return Throw(total, list(faces), sides) if len(sides) == len(faces) else None


def can_total(dice: Dice, total: int) -> bool | None:
    """Whether the dice can give this total; None if they mix too many large numbers to tell."""
    if not dice.terms:
        return total == dice.bonus
    if len(dice.terms) == 1:
        pips, spare = divmod(total - dice.bonus, dice.terms[0].factor)
        return not spare and _can_show(dice.terms[0], pips)
    step = gcd(*(term.factor for term in dice.terms))
    if (dice.highest() - dice.lowest()) // step > _LISTED_TOTALS:
        return None
    steps, spare = divmod(total - dice.lowest(), step)
    return not spare and steps >= 0 and bool(_reachable_steps(dice, step) >> steps & 1)


def _can_show(term: Term, pips: int) -> bool:
    if not term.open_ended:
        return term.count <= pips <= term.count * term.sides
    # Each die ends on a face below its highest, after any number of highest faces.
    return pips >= term.count and (pips - term.count) % term.sides <= term.count * (term.sides - 2)


def _reachable_steps(dice: Dice, step: int) -> int:
    """Bit n is set if the dice can total n steps above their lowest."""
    reachable = 1
    for term in dice.terms:
        left, stride = term.count * (term.sides - 1), 1
        while left:
            taken = min(stride, left)
            reachable |= reachable << (taken * abs(term.factor) // step)
            left, stride = left - taken, stride * 2
    return reachable
