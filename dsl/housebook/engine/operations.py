"""The operators that evaluate all their operands, as plain functions of values.

Those that may stop early are built in `logic`, and `within` in `closures`.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from housebook import limits
from housebook.dice.value import Dice, make_dice
from housebook.errors import HousebookError
from housebook.model.types import Number
from housebook.words import fold_name


def bounded(number: Number) -> Number:
    """The number, as an int if it is whole."""
    if not -limits.NUMBER <= number <= limits.NUMBER or number.denominator > limits.NUMBER:
        raise HousebookError("limit", f"A number grew past {limits.NUMBER:,}, or too fine to hold.")
    return number.numerator if number.denominator == 1 else number


def multiply(left: Any, right: Any) -> Any:
    product = left * right
    return product if type(product) is Dice else bounded(product)


def divide(left: Number, right: Number) -> Number:
    return bounded(Fraction(left, _divisor(right)))


def floor_divide(left: Number, right: Number) -> int:
    return left // _divisor(right)


def _divisor(number: Number) -> Number:
    if not number:
        raise HousebookError("division-by-zero", "A rule divides by 0.")
    return number


def round_nearest(number: Number) -> int:
    return (2 * number + 1) // 2


def _power(base: int, exponent: int) -> Number:
    if exponent < 0:
        raise HousebookError("out-of-range", f"The exponent of `power` must be 0 or more, not {exponent}.")
    # Any larger exponent is past the limit too, and would take long to show it.
    return bounded(base ** (exponent if abs(base) < 2 else min(exponent, 64)))


def _doublings(start: Number, goal: Number) -> int:
    if start <= 0:
        raise HousebookError("out-of-range", f"`doublings` must start above 0, not at {start}.")
    return max(0, math.ceil(Fraction(goal, start)) - 1).bit_length()


def join(*pieces: str) -> str:
    text = "".join(pieces)
    if len(text) > 10 * limits.TEXT_LENGTH:
        raise HousebookError("limit", f"A text grew past {10 * limits.TEXT_LENGTH:,} characters.")
    return text


ROUNDINGS: dict[str, Callable[[Any], int]] = {
    "round_down": math.floor,
    "round_up": math.ceil,
    "round_nearest": round_nearest,
}

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": multiply,
    "/": divide,
    "negative": operator.neg,
    "min": min,
    "max": max,
    "abs": abs,
    **ROUNDINGS,
    "power": _power,
    "doublings": _doublings,
    "repeat": Dice.repeated,
    "lowest": Dice.lowest,
    "highest": Dice.highest,
    "average": lambda dice: bounded(dice.average()),
    "unit_of": lambda dice: dice.unit.name if dice and dice.unit else None,
    "as_dice": lambda number: None if number is None else make_dice((), number),
    "without_unit": lambda dice: dice and dice.without_unit(),
    "fold": lambda text: text and fold_name(text),
    "then": lambda *values: values[-1],
    "rank": lambda word, words: None if word is None else words.index(word),
}

ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
