from contextlib import chdir

import pytest

from support.commands import run, run_json, write_game

DAMAGE = """\
fact damage  game/main.rules:31
  What the blow does.

  actions    attack
  type       whole from 0
  default    damage_roll
  only when  hit
  otherwise  0

Adjusted by (in this order, after any `set`)
  heavy_stones  add 2 to damage, when kind is sling and attacker.might > 12  house/main.rules:9
  bombs         multiply damage by bomb_factor, when kind is bomb  house/main.rules:14
  weak_curses   divide damage by 3, when kind is curse  house/main.rules:5
  (rounding)    round down
  no_healing    keep damage at least 0  game/main.rules:50
  mercy         keep damage at most 20  house/main.rules:12

  reads    attacker.might, bomb_factor, damage_roll, hit, kind
  read by  rule wounds
"""


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("explain"))


def test_a_fact_after_layering(house):
    with chdir(house):
        assert run("explain", "damage") == DAMAGE


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("aim", {"default": "aim_roll + might_bonus(attacker.might)", "read_by": ["hit", "rule ducking"]}),
        ("blocked", {"private_to": "game", "reads": ["half", "target.shield", "target.shield.points"]}),
        ("target", {"kind": "input", "default": "must be given", "actions": ["attack"], "also_in": ["rest"]}),
        ("Duck roll", {"kind": "roll", "dice": "D20", "made": "for each target"}),
        ("ducking", {"kind": "rule", "loses_to": ["perfect_aim"], "reads": ["aim", "duck_roll", "ducks"]}),
        ("perfect_aim", {"when": "aim_roll is 20", "wins_over": ["ducking"]}),
        ("bombs", {"file": "house/main.rules", "line": 14, "replaces": "the rule of this name in game"}),
        ("gloating", {"file": "house/main.rules", "line": 1, "disabled": "by this line"}),
        ("bomb_factor", {"kind": "option", "default": "2", "value": "3", "read_by": ["rule bombs"]}),
        ("half", {"takes": "amount: number", "formula": "round_down(amount / 2)", "read_by": ["blocked"]}),
        ("shield", {"kind": "record", "used_by": ["fighter.shield"]}),
        (
            "target.health",
            {"kind": "field", "default": "20", "also_in": ["rest"], "read_by": ["rule falling"]},
        ),
        ("might", {"name": "fighter.might", "read_by": ["aim", "rule heavy_stones"]}),
        ("fighter.might", {"kind": "field", "type": "whole"}),
        ("target.shield.points", {"record": "shield", "type": "whole from 0", "read_by": ["blocked"]}),
        ("curse", {"one_of": "kind", "named_by": ["rule echoes", "rule weak_curses"]}),
    ],
)
def test_each_kind_of_name(house, name, expected):
    (topic,) = run_json("explain", name, "--rules", house)
    assert {key: topic.get(key) for key in expected} == expected


def test_things_are_listed_in_the_order_in_which_they_count(house):
    def names(name, key):
        return [each["name"] for each in run_json("explain", name, "--rules", house)[0][key]]

    assert names("hit", "set_by") == ["perfect_aim", "ducking"]
    assert names("might_bonus", "rows")[0] == "row 30 or more gives 5"


def test_one_name_for_two_things(house):
    assert [each["kind"] for each in run_json("explain", "kind", "--rules", house)] == ["input", "choices"]


def test_choosing_the_action(house):
    (topic,) = run_json("explain", "target.health", "--rules", house, "--action", "rest")
    assert [each["name"] for each in topic["adjusted_by"]] == ["recovery"]


def test_an_action_lists_only_the_facts_that_this_pack_can_name(house):
    def facts(pack):
        return {each["name"] for each in run_json("explain", "attack", "--rules", pack)[0]["facts"]}

    assert facts(house) == {"aim", "hit", "damage", "noise"}
    assert facts(house.with_name("game")) == facts(house) | {"blocked"}
    assert "(sling, bomb or curse; default sling)" in run("explain", "attack", "--rules", house)


def test_the_overview(house):
    printed = run("explain", "--rules", house)
    assert "\nActions\n  attack  One throw.\n  rest\n" in printed
    assert "\nOptions\n  bomb_factor  = 3  What a bomb's damage is multiplied by.\n" in printed


@pytest.mark.parametrize(
    ("name", "help"),
    [
        ("damge", "Did you mean `damage`?"),
        ("target.helth", "Did you mean `target.health`?"),
        ("the ogre", "`housebook catalog`"),
        ("min", "the language's own functions"),
        ("zzz", "with no name"),
    ],
)
def test_a_miss(house, name, help):
    error = run_json("explain", name, "--rules", house, status=1)["error"]
    assert error["code"] == "unknown-name"
    assert help in error["suggestion"]
