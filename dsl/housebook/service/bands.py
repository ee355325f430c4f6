"""Long distributions cut down to as many rows as a person will read."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, count, groupby
from typing import Any

from housebook.odds.answer import Distribution, is_number

MOST_ROWS = 20
_TAILS_AND_SPIKE = 3
_TAIL = 0.005
_SPIKE_HEIGHT = 3
_SMALLEST_SPIKE = 0.03


def values_of(distributions: Sequence[Distribution]) -> list[Any]:
    """Every value that any of them has, in order."""
    longest_first = sorted(distributions, key=lambda each: -len(each.chances))
    values = list(dict.fromkeys(value for each in longest_first for value in each.chances))
    is_ordered = any(is_number(each) or type(each) is bool for each in values)
    return sorted(values, key=lambda each: (each is not None, each if is_ordered else 0))


def grouped(distributions: Sequence[Distribution], most: int = MOST_ROWS) -> list[list[Any]]:
    """The values of each row: numbers in bands, and other values with the rarest together in the last."""
    values = values_of(distributions)
    if len(values) <= most:
        return [[each] for each in values]
    chances = {value: max(float(each.chances.get(value, 0)) for each in distributions) for value in values}
    if is_number(values[-1]):
        return [[None]] * (values[0] is None) + _bands(
            {key: chances[key] for key in values if key is not None}, most - _TAILS_AND_SPIKE
        )
    likeliest = set(sorted(values, key=lambda each: -chances[each])[: most - 1])
    return [[each] for each in values if each in likeliest] + [
        [each for each in values if each not in likeliest]
    ]


def _bands(chances: dict[Any, float], most: int) -> list[list[Any]]:
    """Bands of one round width. Each thin tail gets a row, and so does a value that towers over the next."""
    values = list(chances)
    low, high = _past_tail(values, chances), _past_tail(values[::-1], chances)
    width = next(each for each in _round_widths() if (high - low) / each < most)
    beside = [0.0, *chances.values(), 0.0]
    spikes = {
        value
        for index, value in enumerate(values)
        if chances[value] > max(_SMALLEST_SPIKE, _SPIKE_HEIGHT * max(beside[index], beside[index + 2]))
    }

    def band(value: Any) -> Any:
        return (value,) if value in spikes else min(max(value // width, low // width - 1), high // width + 1)

    return [list(members) for _, members in groupby(values, band)]


def _past_tail(values: list[Any], chances: dict[Any, float]) -> Any:
    so_far = accumulate(chances[each] for each in values)
    return next((value for value, share in zip(values, so_far, strict=True) if share > _TAIL), values[0])


def _round_widths() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))
