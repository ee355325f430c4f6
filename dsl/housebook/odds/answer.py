"""The odds that a question gets, and their JSON form."""

import json
from collections.abc import Callable
from fractions import Fraction
from math import fsum, sqrt
from typing import Any

from msgspec import Struct

from housebook.model.types import Number
from housebook.model.values import to_json


class Distribution(Struct, frozen=True):
    chances: dict[Any, Fraction]
    """In the values' natural order. With the remainder, they add up to 1."""
    remainder: Fraction
    is_estimate: bool = False

    def numbers(self) -> dict[Number, Fraction]:
        return {value: chance for value, chance in self.chances.items() if is_number(value)}

    def mean(self) -> float | None:
        """Of the values that are numbers, if any are."""
        return self._average(float)

    def spread(self) -> float | None:
        """The standard deviation."""
        mean = self.mean() or 0.0
        variance = self._average(lambda value: (value - mean) ** 2)
        return variance and sqrt(variance)

    def _average(self, measure: Callable[[Number], float]) -> float | None:
        pairs = [(measure(value), float(chance)) for value, chance in self.numbers().items()]
        share = fsum(chance for _, chance in pairs)
        return fsum(each * chance for each, chance in pairs) / share if share else None


class Round(Struct, frozen=True):
    """How things stand after the action has been taken some number of times."""

    of: dict[str, Distribution]
    refused: dict[str, Fraction]
    """The chance that each rule refused it this time."""

    @property
    def remainder(self) -> Fraction:
        return max((each.remainder for each in self.of.values()), default=Fraction())

    def to_json(self) -> dict[str, Any]:
        remainder = self.remainder
        of = {name: _chances_to_json(each, remainder) for name, each in self.of.items()}
        refused = {"refused": {rule: str(chance) for rule, chance in self.refused.items()}}
        return {"of": of, "remainder": str(remainder), **(refused if self.refused else {})}


class Sample(Struct, frozen=True):
    trials: int
    seed: int

    @property
    def margin(self) -> float:
        """Any one chance is this near the truth about 19 times in 20, or more often."""
        return min(1.0, 1.96 * sqrt(0.25 / self.trials))


class Answer(Struct, frozen=True):
    action: str
    rounds: list[Round]
    sample: Sample | None = None

    def to_json(self) -> dict[str, Any]:
        data = self.rounds[-1].to_json()
        if len(self.rounds) > 1:
            data["repeats"] = [each.to_json() for each in self.rounds]
        if sample := self.sample:
            data["estimate"] = {
                "trials": sample.trials,
                "seed": sample.seed,
                "margin": round(sample.margin, 6),
            }
        return data


def is_number(value: Any) -> bool:
    return type(value) in (int, Fraction)


def value_key(value: Any) -> str:
    data = to_json(value)
    return data if isinstance(data, str) else json.dumps(data)


def _chances_to_json(distribution: Distribution, remainder: Fraction) -> dict[str, str]:
    """Scaled so that every name adds up to 1 with the one remainder that they all share."""
    scale = (1 - remainder) / (1 - distribution.remainder)
    chances: dict[str, Fraction] = {}
    for value, chance in distribution.chances.items():
        key = value_key(value)
        chances[key] = chances[key] + chance if key in chances else chance
    return {key: str(chance if scale == 1 else chance * scale) for key, chance in chances.items()}


def percent(chance: Fraction, *, is_exact: bool = True, decimals: int = 2) -> str:
    """Never 0% or 100% for what is neither, or for what may be neither because it is not exact."""
    if is_exact and chance in (0, 1):
        return f"{chance * 100}%"
    least = Fraction(1, 100 * 10**decimals)
    if chance < least:
        return f"<{float(least):.{decimals}%}"
    return f">{float(1 - least):.{decimals}%}" if chance > 1 - least else f"{float(chance):.{decimals}%}"
