"""How likely each sum of plain dice is. Most rolls are of these, and this way is much the fastest."""

from itertools import accumulate
from operator import sub

from housebook.dice.chances import Chances, Meter


def depth_to_follow(sides: int, rarity: int) -> int:
    """How many throws of an open-ended die leave out less than one part in `rarity`."""
    depth = 1
    while sides**depth <= rarity:
        depth += 1
    return depth


def sum_of_plain(count: int, sides: int, open_ended: bool, rarity: int, meter: Meter) -> Chances:
    depth = depth_to_follow(sides, rarity * count) if open_ended else 1
    meter.foresee(count**2 * sides * depth**2 // 2)
    weights, ways = [1], sides ** (depth * count)
    for _ in range(count):
        meter.weigh((len(weights) + sides) * depth, ways)
        weights = _with_open_die(weights, sides, depth) if open_ended else _with_die(weights, sides)
    return Chances(tuple(pair for pair in enumerate(weights, count) if pair[1]), ways)


def _with_die(weights: list[int], sides: int) -> list[int]:
    """Each new weight is the sum of a window of the old ones."""
    sums = list(accumulate(weights + [0] * (sides - 1)))
    return list(map(sub, sums, [0] * sides + sums))


def _with_open_die(weights: list[int], sides: int, depth: int) -> list[int]:
    last_face = _with_die(weights, sides - 1)
    result = [0] * (len(last_face) + sides * (depth - 1))
    for again in range(depth):
        scale = sides ** (depth - 1 - again)
        for index, weight in enumerate(last_face, again * sides):
            result[index] += weight * scale
    return result
