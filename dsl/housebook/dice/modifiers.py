"""What can be done to thrown dice. Each modifier acts on one throw, and on the chances of them all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from math import comb, inf, prod

from msgspec import Struct

from housebook.dice.chances import Chances, Handful, Handfuls, Meter, chances_over
from housebook.dice.figures import KEPT_FACES, Showing
from housebook.dice.throw import Throw, Thrown

Again = Callable[[], Thrown]
_HANDFUL_WORK = 50


class Outlook(Struct, frozen=True):
    """What working out chances needs beside the dice on the table."""

    fresh: Chances
    """A die that is thrown anew."""
    rarity: int
    """What is cut off must happen less often than once in this many."""
    meter: Meter


class Keep(Struct, frozen=True):
    highest: bool
    count: int
    drops: bool = False
    """If so, those dice are the ones that go."""

    def __str__(self) -> str:
        return f"{'d' if self.drops else 'k'}{'h' if self.highest else 'l'}{self.count}"

    def _cut(self, size: int) -> tuple[int, int]:
        """How many of the lowest go, and how many of the highest."""
        gone = min(self.count, size) if self.drops else max(size - self.count, 0)
        return (gone, 0) if self.highest != self.drops else (0, gone)

    def on_throw(self, dice: list[Thrown], again: Again, throw: Throw) -> list[Thrown]:
        low, high = self._cut(len(dice))
        # Among equals, the last thrown goes first.
        ranked = sorted(dice if high else dice[::-1], key=lambda each: (each.value, each.faces))
        for each in ranked[:low] + ranked[len(dice) - high :]:
            throw.dropped.update(each.places)
        return sorted(ranked[low : len(dice) - high], key=lambda each: each.places.start)

    def on_chances(self, handful: Handful, outlook: Outlook) -> Iterator[tuple[Handful, Fraction | int]]:
        low, high = self._cut(handful.size - handful.low - handful.high)
        yield Handful(handful.kinds, handful.low + low, handful.high + high), 1


class Bound(Struct, frozen=True):
    """A floor or a cap on each die."""

    is_floor: bool
    face: int

    def __str__(self) -> str:
        return f"{'min' if self.is_floor else 'max'}{self.face}"

    def _held(self, face: int) -> int:
        return (max if self.is_floor else min)(face, self.face)

    def on_throw(self, dice: list[Thrown], again: Again, throw: Throw) -> list[Thrown]:
        return [Thrown(value := self._held(each.value), (value,), each.places) for each in dice]

    def on_chances(self, handful: Handful, outlook: Outlook) -> Iterator[tuple[Handful, Fraction | int]]:
        kinds = ((kind.mapped(self._held), count) for kind, count in handful.kinds)
        yield Handful.of(kinds, handful.low, handful.high), 1


class _ThrowsAgain(Struct, frozen=True):
    showing: Showing
    once: bool = False

    def growth(self, fresh: Chances) -> float:
        """At most how many throws one die leads to on average."""
        stops = fresh.split(self.showing)[1].weight()
        return 2 if self.once else fresh.ways / stops if stops else inf

    def _with_more(self, dice: list[Thrown], again: Again) -> Iterator[tuple[Thrown, bool]]:
        """Each die, the new ones last, and whether it led to another."""
        first = len(dice)
        for place, each in enumerate(dice := dice.copy()):
            if leads_on := each.value in self.showing and not (self.once and place >= first):
                dice.append(again())
            yield each, leads_on


class Reroll(_ThrowsAgain, frozen=True):
    def __str__(self) -> str:
        return f"{'r' if self.once else 'rr'}{self.showing}"

    def on_throw(self, dice: list[Thrown], again: Again, throw: Throw) -> list[Thrown]:
        judged = list(self._with_more(dice, again))
        throw.dropped.update(place for each, is_gone in judged if is_gone for place in each.places)
        return [each for each, is_gone in judged if not is_gone]

    def on_chances(self, handful: Handful, outlook: Outlook) -> Iterator[tuple[Handful, Fraction | int]]:
        instead = outlook.fresh
        if not self.once:
            refused, standing = instead.split(self.showing)
            instead = Chances(standing.weights, instead.ways - refused.weight())
        for each, times in _kept(handful, outlook.meter).items():
            yield Handful.of((self._rerolled(kind, instead), count) for kind, count in each.kinds), times

    def _rerolled(self, kind: Chances, instead: Chances) -> Chances:
        gone, standing = kind.split(self.showing)
        weights = [(face, weight * instead.ways) for face, weight in standing.weights]
        share = gone.weight()
        weights += [(face, weight * share) for face, weight in instead.weights]
        return Chances.of(weights, kind.ways * instead.ways)


class Explode(_ThrowsAgain, frozen=True):
    def __str__(self) -> str:
        return f"{'xo' if self.once else 'x'}{self.showing}"

    def on_throw(self, dice: list[Thrown], again: Again, throw: Throw) -> list[Thrown]:
        return [each for each, _ in self._with_more(dice, again)]

    def on_chances(self, handful: Handful, outlook: Outlook) -> Iterator[tuple[Handful, Fraction | int]]:
        for each, times in _kept(handful, outlook.meter).items():
            splits = [(*kind.split(self.showing), count) for kind, count in each.kinds]
            ranges = [
                range(0 if rest.weights else n, n + 1 if hits.weights else 1) for hits, rest, n in splits
            ]
            outlook.meter.foresee(prod(map(len, ranges)) * _HANDFUL_WORK)
            for exploding in product(*ranges):
                pairs = list(zip(splits, exploding, strict=True))
                first = [kind for (hits, rest, n), k in pairs for kind in ((hits, k), (rest, n - k))]
                ways = times * prod(comb(n, k) for (_, _, n), k in pairs)
                for extra, orders in self._extra_dice(sum(exploding), outlook):
                    yield Handful.of(first + extra), ways * orders

    def _extra_dice(self, chains: int, outlook: Outlook) -> Iterator[tuple[list[tuple[Chances, int]], int]]:
        """Each chain ends on a die that does not explode, after any number that do."""
        if self.once or not chains:
            yield [(outlook.fresh, chains)], 1
            return
        hits, rest = outlook.fresh.split(self.showing)
        goes_on = Fraction(hits.weight(), hits.ways)
        more, unfollowed = 0, Fraction(1)
        while unfollowed * outlook.rarity >= 1:
            outlook.meter.weigh(_HANDFUL_WORK, unfollowed.denominator)
            orders = comb(chains + more - 1, more)
            yield [(hits, more), (rest, chains)], orders
            unfollowed -= orders * goes_on**more * (1 - goes_on) ** chains
            more += 1


Modifier = Keep | Bound | Reroll | Explode


class Counting(Struct, frozen=True):
    """In place of the sum, how many of the dice show something. It comes after every modifier."""

    showing: Showing
    deducting: Showing | None = None

    def __str__(self) -> str:
        return f"cs{self.showing}" + (f"df{self.deducting}" if self.deducting else "")

    def score(self, value: int) -> int:
        return -1 if self.deducting and value in self.deducting else int(value in self.showing)


def modified_handfuls(start: Handful, modifiers: tuple[Modifier, ...], outlook: Outlook) -> Handfuls:
    handfuls: Handfuls = {start: 1}
    for modifier in modifiers:
        after = defaultdict[Handful, Fraction | int](int)
        for handful, times in handfuls.items():
            for changed, more in modifier.on_chances(handful, outlook):
                outlook.meter.weigh(_HANDFUL_WORK + sum(len(kind.weights) for kind, _ in changed.kinds), 1)
                after[changed] += times * more
        handfuls = after
    return handfuls


def _kept(handful: Handful, meter: Meter) -> Handfuls:
    """Kept dice are no longer independent, so each set of faces becomes a handful of its own."""
    if not (handful.low or handful.high):
        return {handful: 1}
    kept = chances_over({handful: 1}, KEPT_FACES, lambda face, times: (face,) * times, meter)
    meter.weigh(len(kept.weights), kept.ways, _HANDFUL_WORK + handful.size)
    return {
        Handful.of((Chances(((face, 1),), 1), n) for face, n in Counter(faces).items()): Fraction(
            weight, kept.ways
        )
        for faces, weight in kept.weights
    }
