"""Sets of numbers, held as ranges. `nothing` is a point below every number."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor, inf
from typing import Any

from msgspec import Struct

Cut = tuple[Any, int]
"""A place on the number line: just before a number (0), or just after it (1)."""


class Ranges(Struct, frozen=True):
    cuts: tuple[Cut, ...]
    """In order, each range's start and then its end."""

    def __bool__(self) -> bool:
        return bool(self.cuts)

    def __contains__(self, number: Any) -> bool:
        return bisect_right(self.cuts, (number, 0)) % 2 == 1

    def __and__(self, other: Ranges) -> Ranges:
        mine, theirs, cuts = self.cuts, other.cuts, []
        here = there = 0
        while here < len(mine) and there < len(theirs):
            start, end = max(mine[here], theirs[there]), min(mine[here + 1], theirs[there + 1])
            if start < end:
                cuts += [start, end]
            if mine[here + 1] == end:
                here += 2
            else:
                there += 2
        return Ranges(tuple(cuts))

    def __or__(self, other: Ranges) -> Ranges:
        return union((self, other))

    def __invert__(self) -> Ranges:
        return Ranges(tuple(sorted(set(self.cuts) ^ set(EVERYTHING.cuts))))

    def __sub__(self, other: Ranges) -> Ranges:
        return self & ~other

    @property
    def low(self) -> Any:
        return self.cuts[0][0]

    @property
    def high(self) -> Any:
        return self.cuts[-1][0]

    @property
    def is_bounded(self) -> bool:
        return bool(self.cuts) and -inf < self.low and self.high < inf

    def pieces(self) -> list[Ranges]:
        return [Ranges(self.cuts[index : index + 2]) for index in range(0, len(self.cuts), 2)]

    def shifted(self, amount: Any) -> Ranges:
        return Ranges(tuple((number + amount, side) for number, side in self.cuts))

    def whole(self) -> Ranges:
        """Each range drawn in to the whole numbers at its ends, or dropped if it holds none."""
        cuts: list[Cut] = []
        for (low, low_side), (high, high_side) in zip(self.cuts[::2], self.cuts[1::2], strict=True):
            start = (low, low_side) if low == -inf else (floor(low) + 1 if low_side else ceil(low), 0)
            end = (high, high_side) if abs(high) == inf else (floor(high) if high_side else ceil(high) - 1, 1)
            if start < end:
                cuts += [start, end]
        return Ranges(tuple(cuts))

    def nearest(self, number: Any) -> Any:
        """The member closest to the number, whole if any is."""
        numbers = self & NUMBERS
        if number in numbers:
            return number
        if wholes := numbers.whole():
            return min((end for end, _ in wholes.cuts), key=lambda end: abs(end - number))
        return Fraction(numbers.low + numbers.cuts[1][0], 2) if numbers else -inf


def between(low: Any = None, high: Any = None) -> Ranges:
    """With its ends. An end that is None or infinite is open."""
    start = (-inf, 1) if low is None or low == -inf else (low, 0)
    end = (inf, 0) if high is None or high == inf else (high, 1)
    return Ranges((start, end) if start < end else ())


def exactly(number: Any) -> Ranges:
    return Ranges(((number, 0), (number, 1)))


def compared(operator: str, number: Any) -> Ranges:
    """The numbers that are `<`, `<=`, `>` or `>=` this one."""
    cut = (number, int(operator in ("<=", ">")))
    return Ranges(((-inf, 1), cut) if "<" in operator else (cut, (inf, 0)))


def union(sets: Iterable[Ranges]) -> Ranges:
    cuts: list[Cut] = []
    for start, end in sorted(
        pair for each in sets for pair in zip(each.cuts[::2], each.cuts[1::2], strict=True)
    ):
        if cuts and start <= cuts[-1]:
            cuts[-1] = max(cuts[-1], end)
        else:
            cuts += [start, end]
    return Ranges(tuple(cuts))


EMPTY = Ranges(())
NOTHING = exactly(-inf)
NUMBERS = between()
EVERYTHING = NOTHING | NUMBERS
NO, YES = exactly(0), exactly(1)
