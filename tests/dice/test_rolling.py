from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from housebook.dice.parsing import parse_dice
from housebook.dice.rolling import can_total, from_faces, roll
from housebook.dice.terms import Term
from housebook.dice.value import make_dice

terms = st.builds(Term, st.integers(1, 2), st.integers(1, 4), factor=st.sampled_from([-3, -1, 1, 2, 10]))
plain_dice = st.builds(make_dice, st.lists(terms, max_size=3), st.integers(-5, 5))


def dice(text):
    return parse_dice(text, {})


@given(plain_dice)
def test_possible_totals_and_extremes_match_enumeration(some):
    singles = [
        [face * term.factor for face in range(1, term.sides + 1)]
        for term in some.terms
        for _ in range(term.count)
    ]
    totals = [some.bonus + sum(faces) for faces in product(*singles)]
    assert {n for n in range(min(totals) - 11, max(totals) + 11) if can_total(some, n)} == set(totals)
    assert (some.lowest(), some.highest(), some.average()) == (
        min(totals),
        max(totals),
        Fraction(sum(totals), len(totals)),
    )


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (2, 6), (2, 2), (3, 3)])
def test_open_ended_totals_match_enumeration(count, sides):
    one = [n for n in range(1, 30) if n % sides]
    expected = {total for faces in product(one, repeat=count) if (total := sum(faces)) < 30}
    assert {n for n in range(30) if can_total(dice(f"{count}D{sides}!"), n)} == expected


@given(plain_dice | st.just(dice("2D3!x2+1")), st.text(max_size=5))
def test_a_throws_faces_give_it_back(some, key):
    throw = roll(some, key)
    assert from_faces(some, throw.faces) == throw
    assert can_total(some, throw.total)


@pytest.mark.parametrize("faces", [[], [6], [6, 6], [2, 2], [7], [0]])
def test_impossible_faces_of_an_open_ended_die(faces):
    assert from_faces(dice("1D6!"), faces) is None


def test_faces_are_even():
    counts = Counter(face for key in range(60) for face in roll(dice("1000D6"), str(key)).faces)
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 10_000) ** 2 / 10_000 for count in counts.values()) < 20.5  # chi-squared, p = 0.001
