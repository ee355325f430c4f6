"""How far apart two distributions are, on a scale that all kinds of value share."""

from fractions import Fraction
from itertools import accumulate

from housebook.odds.answer import Distribution, is_number


def shift(one: Distribution, other: Distribution) -> Fraction:
    """From 0 to 1. For numbers, the most that any chance of "N or less" moves; else the share that moves."""
    values = list(one.chances | other.chances)
    gaps = {each: other.chances.get(each, Fraction()) - one.chances.get(each, Fraction()) for each in values}
    if any(map(is_number, values)):
        in_order = sorted(values, key=lambda each: (each is not None, each))
        moved = max(map(abs, accumulate(gaps[each] for each in in_order)))
    else:
        moved = sum(map(abs, gaps.values()), Fraction()) / 2
    # What open-ended dice leave out could account for a shift this small.
    return moved if moved > one.remainder + other.remainder else Fraction()
