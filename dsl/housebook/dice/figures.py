"""What rules can read from a roll. Each figure is built up from the dice in any order, a few at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import reduce
from math import inf
from typing import Any

from msgspec import Struct

Faces = tuple[int, ...]


class Showing(Struct, frozen=True):
    """One face, or all those from it upwards or downwards."""

    sign: str
    """`=`, `>=` or `<=`."""
    face: int

    def __contains__(self, face: int) -> bool:
        return face == self.face or (self.sign == ">=" if face > self.face else self.sign == "<=")

    def __str__(self) -> str:
        return f"{self.sign}{self.face}"


class Figure(Struct, frozen=True):
    def merge(self, one: Any, other: Any) -> Any:
        return one + other

    def of(self, score: int, faces: Faces, times: int) -> Any:
        """The share of `times` dice, or parts of a group, that each add `score` and show `faces`."""
        raise NotImplementedError

    def finish(self, merged: Any) -> Any:
        return merged

    def read(self, total: int, faces: Iterable[int]) -> Any:
        shares = (self.of(0, (face,), times) for face, times in Counter(faces).items())
        return self.finish(reduce(self.merge, shares, self.of(total, (), 1)))

    @property
    def compares_dice(self) -> bool:
        """If so, all the dice that show one face must come to `of` together."""
        return False


class Total(Figure, frozen=True):
    def of(self, score: int, faces: Faces, times: int) -> int:
        return score * times


class CountOf(Figure, frozen=True):
    showing: Showing

    def of(self, score: int, faces: Faces, times: int) -> int:
        return times * sum(face in self.showing for face in faces)


class HighestDie(Figure, frozen=True):
    def merge(self, one: float, other: float) -> float:
        return max(one, other)

    def of(self, score: int, faces: Faces, times: int) -> float:
        return max(faces) if faces and times else -inf

    def finish(self, merged: float) -> float:
        return 0 if merged == -inf else merged


class LowestDie(Figure, frozen=True):
    def merge(self, one: float, other: float) -> float:
        return min(one, other)

    def of(self, score: int, faces: Faces, times: int) -> float:
        return min(faces) if faces and times else inf

    def finish(self, merged: float) -> float:
        return 0 if merged == inf else merged


class LargestMatch(Figure, frozen=True):
    def merge(self, one: float, other: float) -> float:
        return max(one, other)

    def of(self, score: int, faces: Faces, times: int) -> int:
        return times * len(faces)

    @property
    def compares_dice(self) -> bool:
        return True


class KeptFaces(Figure, frozen=True):
    """All of them, in order. Anything can be read from it, but it has very many values."""

    def merge(self, one: Faces, other: Faces) -> Faces:
        return tuple(sorted(one + other)) if one and other else one + other

    def of(self, score: int, faces: Faces, times: int) -> Faces:
        return tuple(sorted(faces * times))


class Joint(Figure, frozen=True):
    figures: tuple[Figure, ...]

    def merge(self, one: Any, other: Any) -> tuple[Any, ...]:
        return tuple([each.merge(a, b) for each, a, b in zip(self.figures, one, other, strict=False)])

    def of(self, score: int, faces: Faces, times: int) -> tuple[Any, ...]:
        return tuple(each.of(score, faces, times) for each in self.figures)

    def finish(self, merged: Any) -> tuple[Any, ...]:
        return tuple(each.finish(part) for each, part in zip(self.figures, merged, strict=True))

    @property
    def compares_dice(self) -> bool:
        return any(each.compares_dice for each in self.figures)


TOTAL = Total()
KEPT_FACES = KeptFaces()
