import pytest

import housebook
from housebook.review import review
from support.packs import failure, load_layers, write_pack

ELEVEN_KINDS = " + ".join(f"1D{sides}" for sides in range(2, 13))
GUN = """
record gun field extra_dice: optional whole from 0
action fire results damage
input gun: gun
fact damage: whole = 1
rule surging when {} roll surge = repeat(1D6, gun.extra_dice) roll echo = repeat(D2, surge) add echo to damage
"""


def errors(folder, rules):
    found = review(write_pack(folder, "house", rules)).diagnostics
    return [(each.code, each.span.text) for each in found if each.severity == "error"]


@pytest.mark.parametrize("dice", ["600D6 + 600D6", "repeat(1D6, 1001)", ELEVEN_KINDS, "power(10, 16)"])
def test_a_constant_past_a_limit_is_an_error(tmp_path, dice):
    rules = f"action act results total named roll big = {dice} fact total = big"
    assert errors(tmp_path, rules) == [("limit", dice)]


def test_constants_are_followed_through_facts_and_functions(tmp_path):
    rules = """
    function twice(some: dice) = some + some
    table worst(size: whole) gives whole row anything gives highest(1D6!)
    action act results total
    fact half = 600D6
    named roll big = twice(half)
    fact total = big + worst(big)
    """
    assert errors(tmp_path, rules) == [("bad-dice", "highest(1D6!)"), ("limit", "twice(half)")]


def test_what_a_test_or_a_rule_may_keep_from_failing_is_left_alone(tmp_path):
    rules = """
    action act results total
    fact rate = 0
    fact lots = 2000
    rule fewer set lots = 2
    named roll some = repeat(D6, lots)
    fact total = some + (if rate > 0 then 6 / rate else 0)
    """
    assert errors(tmp_path, rules) == []


@pytest.mark.parametrize("roll", ["surge", "echo"])
def test_a_roll_read_before_its_dice_are_known_to_exist(tmp_path, roll):
    assert errors(tmp_path, GUN.format(f"{roll} >= 4 and gun.extra_dice exists")) == [("maybe-absent", roll)]
    rules = housebook.load(tmp_path / "house")
    for ask in (rules.resolve, rules.odds):
        assert "`gun.extra_dice` is needed" in failure(ask, "fire", {"gun": {}}).message


def test_a_roll_read_after_the_test_is_sound(tmp_path):
    assert errors(tmp_path, GUN.format("gun.extra_dice exists and surge >= 4")) == []


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(("length", "loads"), [(200, True), (201, False)])
def test_a_chain_of_calls_is_measured_in_any_order(tmp_path, length, loads, step):
    links = [
        "function f1(n: whole) = n",
        *(f"function f{n + 1}(n: whole) = f{n}(n) + 1" for n in range(1, length)),
    ]
    rules = "\n".join(links[::step]) + f"\naction act results total fact total = f{length}(1)"
    if loads:
        assert load_layers(tmp_path, rules).resolve("act", {})["facts"] == {"total": length}
    else:
        assert failure(load_layers, tmp_path, rules).code == "limit"
