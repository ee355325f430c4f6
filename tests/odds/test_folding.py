"""A value that the inputs settle still fails if `resolve` would fail on the way to it, and only then."""

from fractions import Fraction

import pytest

from housebook import HousebookError
from support.brute_force import every_record
from support.packs import load_layers

BASE = """
action test results x
input off: yes/no = no
named roll first = D6
named roll second = D4
fact risky = 6 / (first - 1) > 2
fact never = risky and off
fact coin = second > 2
"""


@pytest.mark.parametrize(
    ("rules", "chance"),
    [
        ("fact x = never", "1/6"),
        ("fact x = off and risky", "0"),
        ("fact x = not never", "1/6"),
        ("fact x = never or coin", "1/6"),
        ("fact x = coin or never", "1/12"),
        ("fact x = coin and not never and off", "1/12"),
        ("fact x = never and coin", "1/6"),
        ("fact x = if never then 1 else second", "1/6"),
        ("fact x = if coin then 1 else if never then 2 else 3", "1/12"),
        ("fact x = second + (if never then 1 else 2)", "1/6"),
        ("fact x = second only when never otherwise 0", "1/6"),
        ("fact x = second only when not never otherwise 0", "1/6"),
        ("fact x = second rule a when never add 1 to x", "1/6"),
        ("fact x = 1 rule a when never set x = 2", "1/6"),
        ("fact x = 1 rule a when never set x = 2 rule b when coin overrides a set x = 3", "1/12"),
        ("fact x = risky rule a when not off set x = coin", "0"),
    ],
)
def test_a_failure_counts_as_often_as_it_is_read(tmp_path, rules, chance):
    game = load_layers(tmp_path, BASE + rules)
    records = every_record(game, {"action": "test", "inputs": {}})
    assert sum(share for share, each in records if isinstance(each, HousebookError)) == Fraction(chance)
    try:
        game.odds("test", {})
        found = "0"
    except HousebookError as error:
        found = error.to_json()["chance"]
    assert found == chance
