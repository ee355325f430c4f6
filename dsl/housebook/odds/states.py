"""A weighted set of states, held as a column for each variable so that Python's own loops do the work."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, compress, repeat
from math import gcd, lcm
from typing import Any

from housebook.odds.budget import Budget

Weights = dict[Any, int]
"""The chance of a value is its share of the sum."""


class States:
    def __init__(self, columns: dict[str, list[Any]], weights: list[int], total: int) -> None:
        self.columns = columns
        self.weights = weights
        self.total = total
        self.may_repeat = False
        """Whether two states may have become the same."""

    def __len__(self) -> int:
        return len(self.weights)

    def rows(self, names: Iterable[str]) -> Iterable[tuple[Any, ...]]:
        columns = [self.columns[name] for name in names]
        return zip(*columns, strict=False) if columns else repeat((), len(self))

    def weights_of(self, name: str) -> Weights:
        return summed(self.columns[name], self.weights)

    def forget(self, name: str) -> None:
        del self.columns[name]
        self.may_repeat = True

    def keep_false(self, name: str) -> None:
        """Drop the states in which the variable is anything else, and then the variable."""
        kept = [value is False for value in self.columns[name]]
        self.forget(name)
        self.columns = {other: list(compress(column, kept)) for other, column in self.columns.items()}
        common = gcd(*compress(self.weights, kept))
        self.weights = [weight // common for weight in compress(self.weights, kept)]
        self.total = sum(self.weights)

    def merge(self, budget: Budget) -> None:
        if self.may_repeat:
            budget.weigh(len(self), self.total)
            merged = summed(self.rows(self.columns), self.weights)
            if len(merged) < len(self):
                self.columns = dict(zip(self.columns, map(list, zip(*merged, strict=False)), strict=False))
                self.weights = list(merged.values())
            self.may_repeat = False

    def join(self, other: States, budget: Budget) -> None:
        """Pair each state with each of another set, which is independent of this one."""
        budget.weigh(len(self) * len(other), self.total * other.total)
        self.columns = {name: column * len(other) for name, column in self.columns.items()} | {
            name: _stretched(column, repeat(len(self))) for name, column in other.columns.items()
        }
        self.weights = [theirs * own for theirs in other.weights for own in self.weights]
        self.total *= other.total

    def branch(self, name: str, totals: dict[Any, Weights], budget: Budget) -> None:
        """Replace the dice in a column by each of their totals."""
        column = self.columns.pop(name)
        ways = {dice: sum(each.values()) for dice, each in totals.items()}
        common = lcm(*ways.values())
        counts = [len(totals[dice]) for dice in column]
        budget.weigh(sum(counts), self.total * common)
        scaled = {dice: [each * (common // ways[dice]) for each in totals[dice].values()] for dice in totals}
        self.columns = {other: _stretched(values, counts) for other, values in self.columns.items()}
        self.columns[name] = list(chain.from_iterable(map(totals.__getitem__, column)))
        self.weights = [
            own * each for dice, own in zip(column, self.weights, strict=True) for each in scaled[dice]
        ]
        self.total *= common
        self.may_repeat = len(totals) > 1


def _stretched(column: list[Any], counts: Iterable[int]) -> list[Any]:
    return list(chain.from_iterable(map(repeat, column, counts)))


def summed(values: Iterable[Any], weights: list[int]) -> Weights:
    summed: Weights = {}
    so_far = summed.get
    for value, weight in zip(values, weights, strict=False):
        summed[value] = so_far(value, 0) + weight
    return summed
