"""Odds in the shipped packs that can be worked out by hand."""

from fractions import Fraction

import pytest

import housebook
from housebook.engine.request import Request
from housebook.odds.asking import Question
from housebook.ruleset import programs_of
from support.brute_force import every_record, tally
from support.packs import changes_of


@pytest.fixture(scope="module")
def rifts():
    return housebook.load("rifts-sdc")


def test_an_open_feng_shui_roll_is_at_least_0_four_times_in_seven():
    odds = housebook.load("feng-shui").odds("check", {"skill": 10, "difficulty": 10}, of=["success"])
    remainder = Fraction(odds["remainder"])
    assert 0 <= Fraction(4, 7) - Fraction(odds["of"]["success"]["true"]) <= remainder < Fraction(1, 10**9)


def test_a_standard_vibro_blade_beats_pr_7_one_time_in_three(rifts):
    inputs = {"weapon": "Sample vibro knife", "target": {"hp": 30, "sdc": 20, "armor": {"sdc": 80, "pr": 7}}}
    odds = rifts.odds("attack", inputs, of=["pv_beats_pr"], dice={"strike_roll": 12})
    assert odds["of"]["pv_beats_pr"] == {"false": "2/3", "true": "1/3"}


def test_a_machine_has_exploded_by_its_third_kill_shot_62_times_in_125(rifts):
    inputs = {"weapon": "Colt .45", "ammo": "ramjet", "target": {"nature": "machine", "sdc": 900, "pr": 6}}
    request = Request("attack", inputs, dice={"strike_roll": 20})
    odds = Question(programs_of(rifts), request, ["target.condition"], 3).exact().to_json()
    exploded = [each["of"]["target.condition"]["exploded"] for each in odds["repeats"]]
    assert exploded == ["1/10", "7/25", "62/125"]


def test_a_ramjet_burst_has_the_odds_of_its_records(rifts):
    target = {"hp": 12, "sdc": 2, "armor": "Light Dead Boy"}
    inputs = {
        "weapon": {"from": "Colt .45", "damage": "1D4x4"},
        "ammo": "ramjet",
        "mode": "burst",
        "target": target,
    }
    dice = {"penetration_roll": 41, "trauma_roll": 20, "stun_roll": 1}
    request = {"action": "attack", "inputs": inputs | {"defense": "dodge"}, "dice": dice}
    records = every_record(rifts, request)
    expected = tally((chance, str(changes_of(each).get("target.hp", 12))) for chance, each in records)
    assert len(expected) > 3
    assert rifts.odds(**request, of=["target.hp"])["of"]["target.hp"] == {
        hp: str(chance) for hp, chance in expected.items()
    }
