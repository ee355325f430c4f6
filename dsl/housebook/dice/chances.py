"""Exact chances for a handful of dice, worked out face by face so that no list of throws is ever made."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import comb, lcm, prod
from operator import sub
from typing import Any, Protocol

from msgspec import Struct

from housebook.dice.figures import KEPT_FACES, Figure, Joint

_MERGE_WORK, _TAKING_WORK = 2, 25
_FACES_SORTED_AT_ONCE = 16


class Meter(Protocol):
    """Told of work before it is done, and raises if that is too much."""

    def foresee(self, work: int) -> None: ...

    def weigh(self, states: int, total: int, each: int = 1) -> None: ...


class Chances(Struct, frozen=True):
    """Each outcome's weight out of `ways`. They fall short by whatever was too rare to follow."""

    weights: tuple[tuple[Any, int], ...]
    ways: int

    @staticmethod
    def of(weights: Iterable[tuple[Any, int]], ways: int) -> Chances:
        summed: dict[Any, int] = defaultdict(int)
        for outcome, weight in weights:
            summed[outcome] += weight
        return Chances(tuple(pair for pair in summed.items() if pair[1]), ways)

    def weight(self) -> int:
        return sum(weight for _, weight in self.weights)

    def mapped(self, change: Callable[[Any], Any]) -> Chances:
        return Chances.of(((change(outcome), weight) for outcome, weight in self.weights), self.ways)

    def split(self, test: Any) -> tuple[Chances, Chances]:
        """The outcomes that are in `test`, and the rest, with their weights as they are."""
        inside = tuple(pair for pair in self.weights if pair[0] in test)
        outside = tuple(pair for pair in self.weights if pair[0] not in test)
        return Chances(inside, self.ways), Chances(outside, self.ways)

    def beside(self, other: Chances, figure: Figure, meter: Meter) -> Chances:
        """The figure for these dice and those together."""
        ways, merge = self.ways * other.ways, figure.merge
        meter.weigh(len(self.weights) * len(other.weights), ways, _cost_of(figure))
        pairs = ((merge(a, b), one * two) for a, one in self.weights for b, two in other.weights)
        return Chances.of(pairs, ways)


class Handful(Struct, frozen=True):
    """So many dice of each kind, less some of the lowest and the highest."""

    kinds: frozenset[tuple[Chances, int]]
    low: int = 0
    high: int = 0

    @staticmethod
    def of(kinds: Iterable[tuple[Chances, int]], low: int = 0, high: int = 0) -> Handful:
        counts = Counter[Chances]()
        for kind, count in kinds:
            counts[kind] += count
        return Handful(frozenset((+counts).items()), low, high)

    @property
    def size(self) -> int:
        return sum(count for _, count in self.kinds)


Handfuls = Mapping[Handful, Fraction | int]
"""A throw's chance is its chance within a handful, times that handful's number."""
Share = Callable[[Any, int], Any]
"""What some number of kept dice with one outcome bring to a figure."""


def chances_over(handfuls: Handfuls, figure: Figure, share: Share, meter: Meter) -> Chances:
    found = [
        (_chances_of(handful, figure, share, meter), times)
        for handful, times in handfuls.items()
        if all(kind.weights for kind, _ in handful.kinds)
    ]
    ways = lcm(*(each.ways * times.denominator for each, times in found))
    scaled = ((each, int(times * ways) // each.ways) for each, times in found)
    return Chances.of(((key, weight * scale) for each, scale in scaled for key, weight in each.weights), ways)


def _chances_of(handful: Handful, figure: Figure, share: Share, meter: Meter) -> Chances:
    """Takes the outcomes from the lowest, and settles for each how many of the dice show it."""
    kinds = [dict(kind.weights) for kind, _ in handful.kinds]
    lasts = [max(kind) for kind in kinds]
    counts = tuple(count for _, count in handful.kinds)
    ways = prod(kind.ways**count for kind, count in handful.kinds)
    size, merge, cost = sum(counts), figure.merge, _cost_of(figure)
    cost += size // _FACES_SORTED_AT_ONCE if figure == KEPT_FACES else 0
    finished = defaultdict[Any, int](int) if size else {figure.of(0, (), 0): 1}
    by_dice_left = {counts: {figure.of(0, (), 0): 1}} if size else {}
    outcomes = sorted({outcome for kind in kinds for outcome in kind})
    for passed, outcome in enumerate(outcomes):
        after = defaultdict[tuple[int, ...], dict[Any, int]](lambda: defaultdict(int))
        options = {
            left: [
                _takings(n, kind.get(outcome, 0), last == outcome)
                for n, kind, last in zip(left, kinds, lasts, strict=True)
            ]
            for left in by_dice_left
        }
        work = sum(
            prod(map(len, options[left])) * (_TAKING_WORK + cost * len(by_dice_left[left]))
            for left in options
        )
        # With one kind of dice, no outcome but the last takes less work than the one before.
        meter.foresee(work * (len(outcomes) - passed - 1) if len(kinds) == 1 else work)
        for left, so_far in by_dice_left.items():
            done = size - sum(left)
            for taken, weight in _combinations(options[left], left, kinds, outcome):
                meter.weigh(len(so_far) + _TAKING_WORK // cost, ways, cost)
                kept = min(done + sum(taken), size - handful.high) - max(done, handful.low)
                piece, rest = share(outcome, max(kept, 0)), tuple(map(sub, left, taken))
                into = after[rest] if any(rest) else finished
                for reading, before in so_far.items():
                    into[merge(reading, piece)] += before * weight
        by_dice_left = after
    return Chances(tuple(finished.items()), ways)


def _takings(left: int, weight: int, is_last: bool) -> range:
    """How many of the dice left of one kind may show an outcome."""
    return range(left if is_last else 0, left + 1 if weight else 1)


def _combinations(
    takings: list[range], left: tuple[int, ...], kinds: list[dict[Any, int]], outcome: Any
) -> Iterator[tuple[tuple[int, ...], int]]:
    weights = [kind.get(outcome, 0) for kind in kinds]
    for taken in product(*takings):
        yield (
            taken,
            prod([comb(n, k) * weight**k for n, k, weight in zip(left, taken, weights, strict=False)]),
        )


def _cost_of(figure: Figure) -> int:
    return _MERGE_WORK * (2 + len(figure.figures) if isinstance(figure, Joint) else 1)
