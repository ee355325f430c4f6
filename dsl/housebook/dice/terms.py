"""The terms that dice add up from. Each can roll itself, and give the chances of any figure."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, reduce
from math import ceil, prod
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from housebook import limits
from housebook.dice.chances import Chances, Handful, Meter, chances_over
from housebook.dice.figures import KEPT_FACES, TOTAL, Faces, Figure, Joint
from housebook.dice.modifiers import Counting, Explode, Keep, Modifier, Outlook, Reroll, modified_handfuls
from housebook.dice.sums import depth_to_follow, sum_of_plain
from housebook.dice.throw import Draw, Throw, Thrown
from housebook.errors import HousebookError

if TYPE_CHECKING:
    from housebook.dice.value import Dice

FUDGE = (-1, 0, 1)
_WHOLE_PART = Joint((TOTAL, KEPT_FACES))


class _Counted(Struct, frozen=True, kw_only=True):
    """What like dice and a group have in common."""

    factor: int = 1
    """Negative if the term is subtracted."""
    modifiers: tuple[Modifier, ...] = ()
    counting: Counting | None = None

    @property
    def is_modified(self) -> bool:
        return bool(self.modifiers or self.counting)

    def _spelt(self, dice: str) -> str:
        times = f"x{abs(self.factor)}" if abs(self.factor) != 1 else ""
        modifiers = "".join(map(str, self.modifiers))
        return f"{'-' if self.factor < 0 else '+'}{dice}{modifiers}{self.counting or ''}{times}"

    def _score(self, value: int) -> int:
        return self.factor * (self.counting.score(value) if self.counting else value)

    def _settled(self, dice: list[Thrown], again: Any, throw: Throw) -> tuple[int, Faces]:
        for modifier in self.modifiers:
            dice = modifier.on_throw(dice, again, throw)
        return sum(self._score(each.value) for each in dice), tuple(x for each in dice for x in each.faces)


class Term(_Counted, frozen=True):
    """Like dice."""

    count: int
    sides: int
    open_ended: bool = False
    own_faces: Faces = ()

    def __str__(self) -> str:
        return self._spelt(f"{self.count}{self.die}{'!' * self.open_ended}")

    @property
    def die(self) -> str:
        if not self.own_faces:
            return f"D{self.sides}"
        return "DF" if self.own_faces == FUDGE else f"D[{','.join(map(str, self.own_faces))}]"

    @property
    def faces(self) -> Sequence[int]:
        return self.own_faces or range(1, self.sides + 1)

    @property
    def is_simple(self) -> bool:
        """Whether it is numbered dice, added up."""
        return not (self.modifiers or self.counting or self.own_faces)

    @property
    def size(self) -> int:
        return self.count

    @property
    def largest(self) -> int:
        """How far from 0 its first throws can total."""
        return (
            self.count * abs(self.factor) * (max(map(abs, self.own_faces)) if self.own_faces else self.sides)
        )

    def roll(self, draw: Draw, throw: Throw) -> tuple[int, Faces]:
        """Its total and its kept dice."""
        if self.is_simple and not self.open_ended:
            faces = self.faces
            shown = [draw(faces) for _ in range(self.count)]
            throw.faces += shown
            throw.sides += [self.sides] * self.count
            return sum(shown) * self.factor, tuple(shown)

        def again() -> Thrown:
            throw.extra.update((die := self._one(draw, throw)).places)
            return die

        return self._settled([self._one(draw, throw) for _ in range(self.count)], again, throw)

    def _one(self, draw: Draw, throw: Throw) -> Thrown:
        start = len(throw.faces)
        shown = [draw(self.faces)]
        while self.open_ended and shown[-1] == self.sides:
            shown.append(draw(self.faces))
        throw.faces += shown
        throw.sides += [self.sides] * len(shown)
        throw.extra.update(range(start + 1, len(throw.faces)))
        if self.own_faces:
            throw.own[start] = self.die
        return Thrown(sum(shown), (sum(shown),), range(start, len(throw.faces)))

    def chances(self, figure: Figure, rarity: int, meter: Meter) -> Chances:
        if self.is_simple and figure == TOTAL:
            return sum_of_plain(self.count, self.sides, self.open_ended, rarity, meter).mapped(self._score)
        if self.count > 1 and not figure.compares_dice and not any(type(x) is Keep for x in self.modifiers):
            one = replace(self, count=1).chances(figure, rarity * self.count, meter)
            meter.foresee(self.count**2 * len(one.weights) ** 2 // 2 if figure == TOTAL else 0)
            return reduce(lambda some, _: some.beside(one, figure, meter), range(1, self.count), one)
        rarity *= ceil(_throws(self) * (1 + len(self.modifiers)))
        fresh = self._fresh(rarity)
        handfuls = modified_handfuls(
            Handful.of([(fresh, self.count)]), self.modifiers, Outlook(fresh, rarity, meter)
        )
        return chances_over(handfuls, figure, lambda face, n: figure.of(self._score(face), (face,), n), meter)

    def _fresh(self, rarity: int) -> Chances:
        if not self.open_ended:
            return Chances.of(((face, 1) for face in self.faces), self.sides)
        sides, depth = self.sides, depth_to_follow(self.sides, rarity)
        runs = (
            (again * sides + last, sides ** (depth - 1 - again))
            for again in range(depth)
            for last in range(1, sides)
        )
        return Chances(tuple(runs), sides**depth)

    def check(self) -> None:
        if self.sides > limits.DICE_SIDES:
            raise HousebookError("limit", f"A die can have at most {limits.DICE_SIDES:,} sides.")
        if self.open_ended and self.sides == 1:
            raise HousebookError("bad-dice", "An open-ended die with one side would never stop rolling.")

    def throws(self) -> float:
        """At most how many dice are thrown for it on average."""
        return _throws(self) if self.modifiers else self.count


@lru_cache(256)
def _throws(term: Term) -> float:
    fresh = term._fresh(limits.DICE_THROWS**2)
    growths = [each.growth(fresh) for each in term.modifiers if isinstance(each, Reroll | Explode)]
    if float("inf") in growths:
        message = f"{str(term).removeprefix('+')} would never stop rolling, as every face is rolled again."
        raise HousebookError("bad-dice", message, suggestion="Name fewer faces, or do it once only.")
    return term.count * prod(growths)


class Group(_Counted, frozen=True):
    """Parts that are kept, dropped or counted by their totals."""

    parts: tuple[Dice, ...]

    def __str__(self) -> str:
        return self._spelt(f"{{{','.join(map(str, self.parts))}}}")

    @property
    def is_simple(self) -> bool:
        return False

    @property
    def size(self) -> int:
        return sum(max(1, sum(term.size for term in each.terms)) for each in self.parts)

    @property
    def largest(self) -> int:
        return abs(self.factor) * sum(each.largest for each in self.parts)

    @property
    def depth(self) -> int:
        inner = (term.depth for each in self.parts for term in each.terms if isinstance(term, Group))
        return 1 + max(inner, default=0)

    def roll(self, draw: Draw, throw: Throw) -> tuple[int, Faces]:
        parts = []
        for each in self.parts:
            start = len(throw.faces)
            total, kept = each.roll(draw, throw)
            parts.append(Thrown(total, tuple(sorted(kept)), range(start, len(throw.faces))))
        return self._settled(parts, None, throw)

    def chances(self, figure: Figure, rarity: int, meter: Meter) -> Chances:
        rarity *= len(self.parts)
        kinds = {
            each: each.chances(TOTAL, rarity, meter).mapped(lambda total: (total, ()))
            if figure == TOTAL
            else each.chances(_WHOLE_PART, rarity, meter)
            for each in dict.fromkeys(self.parts)
        }
        start = Handful.of((kinds[each], 1) for each in self.parts)
        handfuls = modified_handfuls(start, self.modifiers, Outlook(Chances((), 1), rarity, meter))
        return chances_over(
            handfuls, figure, lambda part, n: figure.of(self._score(part[0]), part[1], n), meter
        )

    def check(self) -> None:
        if self.depth > limits.DICE_TERMS:
            raise HousebookError("limit", f"Groups of dice can be nested {limits.DICE_TERMS} deep.")
        if not all(type(each) is Keep for each in self.modifiers):
            message = "A group of dice can be kept, dropped or counted, and nothing else."
            raise HousebookError(
                "bad-dice", message, suggestion="Reroll or explode each part before grouping."
            )

    def throws(self) -> float:
        return sum(term.throws() for each in self.parts for term in each.terms)
