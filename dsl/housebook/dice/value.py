"""Dice as values: what can be rolled, before anyone rolls it."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from housebook import limits
from housebook.errors import HousebookError


class Unit(Struct, frozen=True):
    name: str
    spelling: str


class Term(Struct, frozen=True):
    """Like dice, added up and multiplied by `factor`, which is negative if they are subtracted."""

    count: int
    sides: int
    factor: int = 1
    open_ended: bool = False

    def __str__(self) -> str:
        times = f"x{abs(self.factor)}" if abs(self.factor) != 1 else ""
        return f"{'-' if self.factor < 0 else '+'}{self.count}D{self.sides}{'!' * self.open_ended}{times}"


class Dice(Struct, frozen=True):
    """Build with `make_dice`, which enforces the limits and gives equal dice one form."""

    terms: tuple[Term, ...]
    bonus: int = 0
    unit: Unit | None = None

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus or not self.terms else ""
        unit = f" {self.unit.spelling}" if self.unit else ""
        return f"{''.join(map(str, self.terms))}{bonus}{unit}".removeprefix("+")

    def __add__(self, other: Dice) -> Dice:
        return make_dice(self.terms + other.terms, self.bonus + other.bonus)

    def __sub__(self, other: Dice) -> Dice:
        return self + other * -1

    def __mul__(self, factor: int) -> Dice:
        terms = (Term(each.count, each.sides, each.factor * factor, each.open_ended) for each in self.terms)
        return make_dice(terms, self.bonus * factor)

    def repeated(self, times: int) -> Dice:
        if times < 0:
            raise HousebookError("bad-dice", f"{self} cannot be rolled {times} times.")
        terms = (Term(each.count * times, each.sides, each.factor, each.open_ended) for each in self.terms)
        return make_dice(terms, self.bonus * times)

    @property
    def is_plain(self) -> bool:
        """Whether its total is the sum of its faces."""
        return not self.bonus and all(term.factor == 1 for term in self.terms)

    def without_unit(self) -> Dice:
        return self if self.unit is None else Dice(self.terms, self.bonus)

    def lowest(self) -> int:
        return self._extreme(-1, "lowest")

    def highest(self) -> int:
        return self._extreme(1, "highest")

    def average(self) -> Fraction:
        return self.bonus + sum(
            (each.count * each.factor * _mean_die(each) for each in self.terms), Fraction()
        )

    def _extreme(self, direction: int, word: str) -> int:
        total = self.bonus
        for term in self.terms:
            wants_high_faces = term.factor * direction > 0
            if wants_high_faces and term.open_ended:
                raise HousebookError("bad-dice", f"{self} is open-ended, so it has no {word} total.")
            total += term.count * term.factor * (term.sides if wants_high_faces else 1)
        return total


def _mean_die(term: Term) -> Fraction:
    plain = Fraction(term.sides + 1, 2)
    return plain * term.sides / (term.sides - 1) if term.open_ended else plain


def make_dice(terms: Iterable[Term], bonus: int = 0, unit: Unit | None = None) -> Dice:
    counts: dict[tuple[int, int, bool], int] = {}
    for term in terms:
        if term.count and term.factor:
            kind = (term.sides, term.factor, term.open_ended)
            counts[kind] = counts.get(kind, 0) + term.count
    dice = Dice(tuple(Term(count, *kind) for kind, count in counts.items()), bonus, unit)
    _enforce_limits(dice)
    return dice


def _enforce_limits(dice: Dice) -> None:
    if len(dice.terms) > limits.DICE_TERMS:
        raise HousebookError("limit", f"A roll can mix at most {limits.DICE_TERMS} kinds of dice.")
    if sum(term.count for term in dice.terms) > limits.DICE_COUNT:
        raise HousebookError("limit", f"A roll can have at most {limits.DICE_COUNT:,} dice.")
    if (
        abs(dice.bonus) + sum(term.count * term.sides * abs(term.factor) for term in dice.terms)
        > limits.NUMBER
    ):
        raise HousebookError("limit", f"A roll can total at most {limits.NUMBER:,}.")
    for term in dice.terms:
        if term.sides > limits.DICE_SIDES:
            raise HousebookError("limit", f"A die can have at most {limits.DICE_SIDES:,} sides.")
        if term.open_ended and term.sides == 1:
            raise HousebookError("bad-dice", "An open-ended die with one side would never stop rolling.")
        if term.open_ended and len(dice.terms) > 1:
            raise HousebookError(
                "bad-dice", f"{dice} mixes open-ended dice with others.", suggestion="Make them two rolls."
            )
