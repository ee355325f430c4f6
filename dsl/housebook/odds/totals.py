"""How likely each total of some dice is."""

from itertools import accumulate
from operator import sub
from typing import Any

from housebook.dice.value import Dice, Term
from housebook.odds.budget import Budget
from housebook.odds.plan import CUT_OFF

Weights = dict[Any, int]
"""The chance of a value is its share of the sum."""


def totals_of(dice: Dice, rarity: int, budget: Budget) -> Weights:
    """Open-ended dice give CUT_OFF in place of their longest runs, less often than once in `rarity`."""
    weights, ways = {dice.bonus: 1}, 1
    for term in dice.terms:
        depth = _depth(term, rarity)
        ways *= term.sides ** (depth * term.count)
        pips = _pips(term, depth, ways, budget)
        budget.weigh(len(weights) * len(pips), ways)
        weights = _added(weights, {each * term.factor: weight for each, weight in pips.items()})
    lost = ways - sum(weights.values())
    return {**weights, CUT_OFF: lost} if lost else weights


def _depth(term: Term, rarity: int) -> int:
    """How many times each die is followed."""
    depth = 1
    while term.open_ended and term.sides**depth <= rarity * term.count:
        depth += 1
    return depth


def _pips(term: Term, depth: int, ways: int, budget: Budget) -> Weights:
    budget.foresee(term.count**2 * term.sides * depth**2 // 2)
    weights = [1]
    for _ in range(term.count):
        budget.weigh((len(weights) + term.sides) * depth, ways)
        weights = (
            _with_open_die(weights, term.sides, depth) if term.open_ended else _with_die(weights, term.sides)
        )
    return {pips: weight for pips, weight in enumerate(weights, term.count) if weight}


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


def _added(first: Weights, second: Weights) -> Weights:
    weights: Weights = {}
    for one, weight in first.items():
        for other, other_weight in second.items():
            weights[one + other] = weights.get(one + other, 0) + weight * other_weight
    return weights
