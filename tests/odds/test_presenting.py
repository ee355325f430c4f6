from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from housebook.odds.answer import Distribution, percent
from housebook.service.bands import grouped
from housebook.service.differences import shift


def distribution(weights):
    total = sum(weights.values())
    return Distribution({value: Fraction(weight, total) for value, weight in weights.items()}, Fraction())


@pytest.mark.parametrize(
    ("chance", "is_exact", "text"),
    [
        ("0", True, "0%"),
        ("1", True, "100%"),
        ("1/3", True, "33.33%"),
        ("1/1000000", True, "<0.01%"),
        ("999999/1000000", True, ">99.99%"),
        ("0", False, "<0.01%"),
        ("1", False, ">99.99%"),
    ],
)
def test_only_certainty_is_0_or_100_percent(chance, is_exact, text):
    assert percent(Fraction(chance), is_exact=is_exact) == text


def test_mean_and_spread_are_of_the_numbers():
    numbers = distribution({None: 5, 1: 1, 5: 1})
    assert (numbers.mean(), numbers.spread()) == pytest.approx((3, 2))
    assert distribution({"word": 1}).mean() is None


@settings(max_examples=40)
@given(st.dictionaries(st.integers(-500, 5000), st.integers(1, 1000), min_size=21, max_size=60))
def test_groups_hold_each_number_once_and_in_order(weights):
    groups = grouped([distribution(weights)])
    assert [value for group in groups for value in group] == sorted(weights)


def test_a_spike_keeps_its_own_row_among_bands():
    groups = grouped([distribution({None: 9} | dict.fromkeys(range(100), 1) | {43: 50})])
    assert groups[:2] == [[None], list(range(10))]
    assert groups[5:8] == [[40, 41, 42], [43], [44, 45, 46, 47, 48, 49]]


def test_the_rarest_words_share_the_last_row():
    assert grouped([distribution({"a": 1, "b": 5, "c": 2, "d": 4})], 3) == [["b"], ["d"], ["a", "c"]]


def test_a_small_step_in_numbers_is_a_small_shift():
    evens, odds = (distribution(dict.fromkeys(range(start, 20, 2), 1)) for start in (0, 1))
    assert shift(evens, odds) == Fraction(1, 10)
    assert shift(evens, evens) == 0
    assert shift(distribution({"a": 3, "b": 1}), distribution({"b": 1, "c": 1})) == Fraction(3, 4)
