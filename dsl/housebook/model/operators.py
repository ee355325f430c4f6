"""The one table of operators, built-in functions and verbs: all that evaluates each of its operands.

The forms that may stop early are classes in `expressions`.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from msgspec import Struct

from housebook import limits
from housebook.dice.figures import CountOf, Figure, HighestDie, LargestMatch, LowestDie, Showing
from housebook.dice.modifiers import Counting, Explode, Keep, Reroll
from housebook.dice.value import Dice, make_dice, one_die, one_of
from housebook.errors import HousebookError
from housebook.model.types import DICE, NUMBER, UNIT, WHOLE, Number, Type
from housebook.model.values import spell
from housebook.words import fold_name


class Operator(Struct, eq=False):
    name: str
    apply: Callable[..., Any]
    takes: tuple[Type, ...] = ()
    gives: Type | None = None
    """None for a number, which is whole if the operands all are."""
    takes_more: bool = False
    """Whether it takes any number more like its last."""
    slopes: tuple[int, ...] = ()
    """If it moves one way with each operand: 1 where it rises with that one, and -1 where it falls."""
    is_unwritten: bool = False
    """Whether the checker puts it around its first operand, which is all that the user wrote."""


def bounded(number: Number) -> Number:
    """The number, as an int if it is whole."""
    if not -limits.NUMBER <= number <= limits.NUMBER or number.denominator > limits.NUMBER:
        raise HousebookError("limit", f"A number grew past {limits.NUMBER:,}, or too fine to hold.")
    return number.numerator if number.denominator == 1 else number


def _multiply(left: Any, right: Any) -> Any:
    product = left * right
    return product if type(product) is Dice else bounded(product)


def _divide(left: Number, right: Number) -> Number:
    return bounded(Fraction(left, _divisor(right)))


def floor_divide(left: Number, right: Number) -> int:
    return left // _divisor(right)


def _divisor(number: Number) -> Number:
    if not number:
        raise HousebookError("division-by-zero", "A rule divides by 0.")
    return number


def _round_nearest(number: Number) -> int:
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


def _join(*pieces: str) -> str:
    text = "".join(pieces)
    if len(text) > 10 * limits.TEXT_LENGTH:
        raise HousebookError("limit", f"A text grew past {10 * limits.TEXT_LENGTH:,} characters.")
    return text


def _within(number: Number | None, wanted: Type, written: str) -> Number | None:
    if number is None or wanted.allows(number):
        return number
    raise HousebookError("out-of-range", f"`{written}` must be {wanted.range_in_words()}, not {number}.")


def _present(value: Any, written: str) -> Any:
    if value is None:
        raise HousebookError("missing-value", f"`{written}` is needed, but is nothing.")
    return value


def _table(*operators: Operator) -> dict[str, Operator]:
    return {each.name: each for each in operators}


_VERSION_1 = _table(
    Operator("min", min, (NUMBER, NUMBER), takes_more=True, slopes=(1, 1)),
    Operator("max", max, (NUMBER, NUMBER), takes_more=True, slopes=(1, 1)),
    Operator("abs", abs, (NUMBER,)),
    Operator("round_down", math.floor, (NUMBER,), WHOLE),
    Operator("round_up", math.ceil, (NUMBER,), WHOLE),
    Operator("round_nearest", _round_nearest, (NUMBER,), WHOLE),
    Operator("power", _power, (WHOLE, WHOLE), WHOLE),
    Operator("doublings", _doublings, (NUMBER, NUMBER), WHOLE),
    Operator("repeat", Dice.repeated, (DICE, WHOLE), DICE),
    Operator("lowest", Dice.lowest, (DICE,), WHOLE),
    Operator("highest", Dice.highest, (DICE,), WHOLE),
    Operator("average", lambda dice: bounded(dice.average()), (DICE,), NUMBER),
    Operator(
        "unit_of", lambda dice: dice and dice.unit and dice.unit.name, (DICE.or_nothing(),), UNIT.or_nothing()
    ),
)
BUILT_INS = _VERSION_1 | _table(
    Operator("best_of", partial(one_of, True), (DICE, DICE), DICE, takes_more=True),
    Operator("worst_of", partial(one_of, False), (DICE, DICE), DICE, takes_more=True),
    Operator("die", one_die, (WHOLE, WHOLE), DICE, takes_more=True),
    Operator("dice_of", Dice.without_bonus, (DICE,), DICE),
    Operator("bonus_of", lambda dice: dice.bonus, (DICE,), WHOLE),
)
ABOVE_PLUGINS = frozenset({*_VERSION_1, "count_of"})
"""A later function yields to a plugin's namesake, so that packs which call that keep their meaning."""

PLUS = Operator("+", operator.add, slopes=(1, 1))
MINUS = Operator("-", operator.sub, slopes=(1, -1))
TIMES = Operator("*", _multiply)
DIVIDED = Operator("/", _divide, gives=NUMBER)
NEGATIVE = Operator("negative", operator.neg, slopes=(-1,))
ARITHMETIC = _table(PLUS, MINUS, TIMES, DIVIDED)


def _keeping(highest: bool, drops: bool) -> Callable[..., Dice]:
    return lambda dice, count, *_: dice.modified(Keep(highest, count, drops))


DICE_CLAUSES = _table(
    Operator("keeping_highest", _keeping(highest=True, drops=False)),
    Operator("keeping_lowest", _keeping(highest=False, drops=False)),
    Operator("dropping_highest", _keeping(highest=True, drops=True)),
    Operator("dropping_lowest", _keeping(highest=False, drops=True)),
    Operator("rerolling", lambda dice, face, sign, once: dice.modified(Reroll(Showing(sign, face), once))),
    Operator(
        "exploding_on", lambda dice, face, sign, once: dice.modified(Explode(Showing(sign, face), once))
    ),
    Operator("counting", lambda dice, face, sign, _: dice.modified(Counting(Showing(sign, face)))),
    Operator("without_unit", Dice.without_unit),
)
"""Each takes the dice; and then any number that it has, its sign, and whether it says `once`."""

DICE_FIGURES: dict[str, Callable[..., Figure]] = {
    "count_of": lambda face, sign, _: CountOf(Showing(sign, face)),
    "highest_die_of": HighestDie,
    "lowest_die_of": LowestDie,
    "largest_match_of": LargestMatch,
}

JOIN = Operator("join", _join)
THEN = Operator("then", lambda *values: values[-1])

AS_DICE = Operator(
    "as_dice", lambda number: None if number is None else make_dice((), number), is_unwritten=True
)
AS_TEXT = Operator("as_text", spell, is_unwritten=True)
AS_WORDS = Operator("as_words", lambda choice: choice.replace("_", " "), is_unwritten=True)
FOLD = Operator("fold", lambda text: text and fold_name(text), is_unwritten=True)
PRESENT = Operator("present", _present, is_unwritten=True)
RANK = Operator("rank", lambda word, words: None if word is None else words.index(word), is_unwritten=True)
WITHIN = Operator("within", _within, is_unwritten=True)
WITHOUT_UNIT = Operator("without_unit", lambda dice: dice and dice.without_unit(), is_unwritten=True)

COMPARED_AS = {"text": FOLD, "dice": WITHOUT_UNIT}
"""By kind of value, what makes those that count as the same equal."""


class Relation(Struct, eq=False):
    sign: str
    holds: Callable[[Any, Any], bool]
    opposite: str
    """The sign that is true when this one is not."""
    mirrored: str
    """The sign that says the same with the sides swapped."""


RELATIONS = {
    each.sign: each
    for each in (
        Relation("<", operator.lt, ">=", ">"),
        Relation("<=", operator.le, ">", ">="),
        Relation(">", operator.gt, "<=", "<"),
        Relation(">=", operator.ge, "<", "<="),
    )
}


class Verb(Struct, eq=False):
    """What a rule can do to a value."""

    name: str
    step: int
    """Its place in the order of working a value out."""
    operator: Operator
    words: str
    """What stands before its amount, in an account."""
    takes_dice: bool = False

    @property
    def is_factor(self) -> bool:
        return self.operator in (TIMES, DIVIDED)

    @property
    def is_bound(self) -> bool:
        """Whether it is a floor or a cap, which come after the rounding and count only if they bite."""
        return self.step > _ROUNDING_STEP


_ROUNDING_STEP = 4
SET = Verb("set", 1, THEN, "set to", takes_dice=True)
VERBS = {
    each.name: each
    for each in (
        SET,
        Verb("add", 2, PLUS, "+", takes_dice=True),
        Verb("subtract", 2, MINUS, "-", takes_dice=True),
        Verb("multiply", 3, TIMES, "x", takes_dice=True),
        Verb("divide", 3, DIVIDED, "/"),
        Verb("at_least", 5, BUILT_INS["max"], "raised to"),
        Verb("at_most", 6, BUILT_INS["min"], "capped at"),
    )
}
