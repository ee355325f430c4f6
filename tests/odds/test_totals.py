"""Dice expressions, against icepool."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.packs import load_layers

RULES = """
action throw results total
input thrown: dice
input other: dice = 0
named roll first = thrown
named roll second = other
named roll lots = repeat(thrown, abs(second))
fact total = first
fact beats = first > second
fact better = max(first, second)
"""

terms = st.tuples(
    st.integers(1, 5), st.integers(1, 12), st.sampled_from([1, 1, 2, 10]), st.sampled_from("+-")
)
expressions = st.tuples(st.integers(0, 9), st.lists(terms, min_size=1, max_size=3))


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return load_layers(tmp_path_factory.mktemp("dice"), RULES)


def text_and_die(expression):
    bonus, parts = expression
    text, die = f"1D1+{bonus}", icepool.Die([1 + bonus])
    for count, sides, factor, sign in parts:
        text += f"{sign}{count}D{sides}x{factor}"
        die += (count @ icepool.d(sides)) * (factor if sign == "+" else -factor)
    return text, die


def chances(die):
    return {str(value).lower(): str(die.probability(value)) for value in die if die.quantity(value)}


@settings(max_examples=40)
@given(expressions.map(text_and_die), expressions.map(text_and_die))
def test_totals_and_contests_match(rules, one, other):
    odds = rules.odds("throw", {"thrown": one[0], "other": other[0]}, of=["total", "beats", "better"])
    beats = icepool.map(lambda gap: gap > 0, one[1] - other[1])
    expected = {"total": one[1], "beats": beats, "better": icepool.highest(one[1], other[1])}
    assert odds == {"of": {name: chances(die) for name, die in expected.items()}, "remainder": "0"}


def test_dice_that_depend_on_a_roll_match(rules):
    odds = rules.odds("throw", {"thrown": "2D4", "other": "1D4-1"}, of=["lots"])
    assert odds["of"]["lots"] == chances((icepool.d(4) - 1) @ (2 @ icepool.d(4)))


@settings(max_examples=15)
@given(st.integers(1, 3), st.integers(2, 10), st.sampled_from([1, 5]), st.integers(0, 3))
def test_open_ended_dice_fall_short_by_no_more_than_the_remainder(rules, count, sides, factor, bonus):
    odds = rules.odds("throw", {"thrown": f"{count}D{sides}!x{factor}+{bonus}"})
    deeper = (count @ icepool.d(sides).explode(depth=80 // sides + 5)) * factor + bonus
    found = {int(total): Fraction(chance) for total, chance in odds["of"]["total"].items()}
    remainder = Fraction(odds["remainder"])
    assert 0 < remainder < Fraction(1, 10**9)
    assert sum(found.values()) + remainder == 1
    assert all(0 < chance <= deeper.probability(total) for total, chance in found.items())
    assert found[min(found)] == deeper.probability(deeper.min_outcome())
