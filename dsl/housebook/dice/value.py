"""Dice as values: what can be rolled, before anyone rolls it."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from housebook import limits
from housebook.dice.chances import Chances, Meter
from housebook.dice.figures import KEPT_FACES, TOTAL, Faces, Figure, Joint
from housebook.dice.modifiers import Counting, Explode, Keep, Modifier
from housebook.dice.terms import Group, Term
from housebook.dice.throw import Draw, Throw
from housebook.errors import HousebookError

# An end that moves when rarer throws are followed is no end.
_COMMON, _RARE = 10**3, 10**12


class Unit(Struct, frozen=True):
    name: str
    spelling: str


class Dice(Struct, frozen=True):
    """Build with `make_dice`, which enforces the limits and gives equal dice one form."""

    terms: tuple[Term | Group, ...]
    bonus: int = 0
    unit: Unit | None = None

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus or not self.terms else ""
        unit = f" {self.unit.spelling}" if self.unit else ""
        return f"{''.join(map(str, self.terms))}{bonus}{unit}".removeprefix("+")

    def __add__(self, other: Dice) -> Dice:
        return make_dice(self.terms + other.terms, self.bonus + other.bonus, _common_unit(self, other))

    def __sub__(self, other: Dice) -> Dice:
        return self + other * -1

    def __mul__(self, factor: int) -> Dice:
        terms = (replace(each, factor=each.factor * factor) for each in self.terms)
        return make_dice(terms, self.bonus * factor, self.unit)

    def repeated(self, times: int) -> Dice:
        if times < 0:
            raise HousebookError("bad-dice", f"{self} cannot be rolled {times} times.")
        terms: list[Term | Group] = []
        for each in self.terms:
            if isinstance(each, Term) and not each.is_modified:
                terms.append(replace(each, count=each.count * times))
            else:
                terms += [each] * min(times, limits.DICE_COUNT + 1)
        return make_dice(terms, self.bonus * times, self.unit)

    def modified(self, modifier: Modifier | Counting) -> Dice:
        """With something more done to its dice, and its bonus as it is."""
        if isinstance(modifier, Keep) and modifier.count < 0:
            raise HousebookError("bad-dice", f"{modifier.count} dice cannot be kept or dropped.")
        if any(each.factor != 1 for each in self.terms):
            message = (
                f"{self} has dice that are multiplied or subtracted, so they cannot be treated one by one."
            )
            raise HousebookError(
                "bad-dice", message, suggestion="Multiply or subtract afterwards, outside the brackets."
            )
        if any(each.counting for each in self.terms):
            raise HousebookError(
                "bad-dice", f"{self} is counted already.", suggestion="Put the counting last."
            )
        terms = (self._pooled(),) if isinstance(modifier, Keep) and len(self.terms) > 1 else self.terms
        changed = (
            replace(each, counting=modifier)
            if isinstance(modifier, Counting)
            else replace(each, modifiers=(*each.modifiers, modifier))
            for each in terms
        )
        return make_dice(changed, self.bonus, self.unit)

    def _pooled(self) -> Group:
        """Unlike dice as one group, with a part for each die."""
        parts = []
        for each in self.terms:
            if isinstance(each, Group) or any(isinstance(x, Keep | Explode) for x in each.modifiers):
                message = f"{self} is several pools, so it is unclear which dice to keep."
                raise HousebookError(
                    "bad-dice", message, suggestion="Keep dice of each, or use best_of(a, b)."
                )
            parts += [Dice((replace(each, count=1),))] * each.count
        return Group(tuple(parts))

    @property
    def is_plain(self) -> bool:
        """Whether its total is the sum of its faces."""
        return not self.bonus and all(term.factor == 1 and term.is_simple for term in self.terms)

    @property
    def largest(self) -> int:
        return abs(self.bonus) + sum(term.largest for term in self.terms)

    def without_unit(self) -> Dice:
        return self if self.unit is None else Dice(self.terms, self.bonus)

    def without_bonus(self) -> Dice:
        return Dice(self.terms, 0, self.unit)

    def roll(self, draw: Draw, throw: Throw) -> tuple[int, Faces]:
        total, kept = self.bonus, tuple[int, ...]()
        for term in self.terms:
            more, shown = term.roll(draw, throw)
            total, kept = total + more, kept + shown
        return total, kept

    def throw(self, draw: Draw) -> Throw:
        throw = Throw()
        throw.total, throw.kept = self.roll(draw, throw)
        return throw

    def chances(self, figure: Figure, rarity: int, meter: Meter) -> Chances:
        """Dice that can roll for ever fall short by their longest runs, by less than one part in `rarity`."""
        if figure.compares_dice and [type(each) for each in self.terms] != [Term]:
            whole = self.chances(Joint((TOTAL, KEPT_FACES)), rarity, meter)
            return whole.mapped(lambda throw: figure.read(*throw))
        rarity *= len(self.terms)
        of_term = {each: each.chances(figure, rarity, meter) for each in dict.fromkeys(self.terms)}
        chances = Chances(((figure.of(self.bonus, (), 1), 1),), 1)
        for term in self.terms:
            chances = chances.beside(of_term[term], figure, meter)
        return chances if figure == TOTAL else chances.mapped(figure.finish)

    def lowest(self) -> int:
        return self._extreme(min, "lowest")

    def highest(self) -> int:
        return self._extreme(max, "highest")

    def average(self) -> Fraction:
        return self.bonus + sum(map(_mean, self.terms), Fraction())

    def _extreme(self, pick: Any, word: str) -> int:
        ends = [_end(each, pick) for each in self.terms]
        if None in ends:
            raise HousebookError("bad-dice", f"{self} is open-ended, so it has no {word} total.")
        return self.bonus + sum(filter(None, ends))


class TooManyTotalsError(HousebookError):
    def __init__(self) -> None:
        super().__init__("limit", "These dice have too many totals to work through.")


class _Allowance:
    """A meter for the work that may be done in the middle of an action."""

    def __init__(self) -> None:
        self._left = limits.DICE_WORK

    def foresee(self, work: int) -> None:
        if work > self._left:
            raise TooManyTotalsError

    def weigh(self, states: int, total: int, each: int = 1) -> None:
        self.foresee(work := states * (each + total.bit_length() // 1000))
        self._left -= work


@lru_cache(256)
def totals_of(dice: Dice | Term | Group, rarity: int = _RARE) -> Chances:
    return dice.chances(TOTAL, rarity, _Allowance())


def _end(term: Term | Group, pick: Any) -> int | None:
    if isinstance(term, Term) and not term.is_modified:
        ends = [term.count * term.factor * face for face in (min(term.faces), max(term.faces))]
        return None if term.open_ended and pick(ends) == ends[1] else int(pick(ends))
    near, far = (pick(dict(totals_of(term, rarity).weights)) for rarity in (_COMMON, _RARE))
    return int(near) if near == far else None


def _mean(term: Term | Group) -> Fraction:
    if isinstance(term, Term) and not term.is_modified:
        return Fraction(term.count * term.factor * sum(term.faces), term.sides - term.open_ended)
    if (totals := totals_of(term)).weight() < totals.ways:
        message = f"{Dice((term,))} can roll on without end, and has no exact average here."
        raise HousebookError("bad-dice", message, suggestion="`housebook odds` gives its mean.")
    return Fraction(sum(total * weight for total, weight in totals.weights), totals.ways)


def _common_unit(*some: Dice) -> Unit | None:
    units = {each.unit.name: each for each in some if each.unit}
    if len(units) > 1:
        one, other, *_ = units.values()
        message = f"{one} and {other} are in different units."
        raise HousebookError("bad-dice", message, suggestion="Convert one of them first.")
    return next((each.unit for each in units.values()), None)


def one_die(*faces: int) -> Dice:
    return make_dice([Term(1, len(faces), own_faces=own_faces(faces))])


def own_faces(faces: Iterable[int]) -> Faces:
    """In order, and empty for those of an ordinary die."""
    ordered = tuple(sorted(faces))
    return () if ordered == tuple(range(1, len(ordered) + 1)) else ordered


def one_of(highest: bool, *parts: Dice) -> Dice:
    """The best or the worst of some totals."""
    if not any(each.terms for each in parts):
        return Dice((), (max if highest else min)(each.bonus for each in parts), _common_unit(*parts))
    group = Group(tuple(each.without_unit() for each in parts), modifiers=(Keep(highest, 1),))
    return make_dice([group], 0, _common_unit(*parts))


def make_dice(terms: Iterable[Term | Group], bonus: int = 0, unit: Unit | None = None) -> Dice:
    merged: dict[object, Any] = {}
    for term in terms:
        if not (term.size and term.factor):
            continue
        if isinstance(term, Group) or term.is_modified:
            merged[len(merged)] = term
        else:
            kind = (term.sides, term.factor, term.open_ended, term.own_faces)
            merged[kind] = replace(term, count=merged[kind].count + term.count) if kind in merged else term
    dice = Dice(tuple(merged.values()), bonus, unit)
    _enforce_limits(dice)
    return dice


def _enforce_limits(dice: Dice) -> None:
    if len(dice.terms) > limits.DICE_TERMS and len(set(dice.terms)) > limits.DICE_TERMS:
        raise HousebookError("limit", f"A roll can mix at most {limits.DICE_TERMS} kinds of dice.")
    if sum(term.size for term in dice.terms) > limits.DICE_COUNT:
        raise HousebookError("limit", f"A roll can have at most {limits.DICE_COUNT:,} dice.")
    if dice.largest > limits.NUMBER:
        raise HousebookError("limit", f"A roll can total at most {limits.NUMBER:,}.")
    for term in dice.terms:
        if len(term.modifiers) > limits.DICE_TERMS:
            raise HousebookError("limit", f"Dice can take at most {limits.DICE_TERMS} modifiers.")
        term.check()
    if sum(term.throws() for term in dice.terms) > limits.DICE_THROWS:
        raise HousebookError(
            "limit",
            f"With its rerolls and extra dice, a roll can expect at most {limits.DICE_THROWS:,} throws.",
        )
