import json

import pytest

from support.commands import run, run_json
from support.packs import write_pack

GAME = """
option needed: whole = 3
action throw results hit, damage
input force: dice = 2
input bonus: whole = 0
named roll aim = D4
named roll harm = force
fact hit = aim + bonus >= needed
fact damage = harm only when hit otherwise 0
"""
HOUSE = """
extend action throw results glory
in throw
fact glory = aim is 4
rule heavy when bonus > 0 add 1 to damage
rule fair when bonus > 2 refuse "Too easy."
"""
BONUSES = "inputs: {bonus: 0}\n---\ninputs: {bonus: 1}\n---\ninputs: {bonus: 3}\n---\ninputs: {bonus: 2}\n"


def words(printed):
    return " ".join(printed.split())


@pytest.fixture
def throw(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pack(tmp_path, "game", GAME)
    write_pack(tmp_path, "house", HOUSE, ["game"])
    return ["compare", "--rules", "game", "--action", "throw"]


def test_two_packs_stand_side_by_side(throw):
    assert run(*throw, "bonus=1", "--against", "house", "--of", "hit,damage").splitlines() == [
        "throw",
        "              game   house  change",
        "  damage",
        "    mean      1.50    2.25   +0.75",
        "    spread    0.87    1.30   +0.43",
        "    0       25.00%  25.00%",
        "    2       75.00%      0%  -75.00",
        "    3           0%  75.00%  +75.00",
        "  The same on both sides: hit.",
    ]


@pytest.mark.parametrize("setting", ["options.needed=4", "needed=4", "bonus=-1"])
def test_the_other_side_may_have_another_setting(throw, setting):
    assert run_json(*throw, "--against", setting, "--of", "hit") == {
        "request": 1,
        "sides": ["game", setting],
        "odds": [
            {"of": {"hit": {"false": "1/2", "true": "1/2"}}, "remainder": "0"},
            {"of": {"hit": {"false": "3/4", "true": "1/4"}}, "remainder": "0"},
        ],
        "shift": {"hit": "1/4"},
    }


def test_a_file_of_requests_comes_biggest_change_first(throw):
    lines = run(*throw, "-", "--against", "house", "--json", input=BONUSES).splitlines()
    assert [json.loads(line)["request"] for line in lines] == [3, 4, 2, 1]
    printed = run(*throw, "-", "--against", "house", input=BONUSES)
    assert printed.startswith("Request 3: throw\n  house refuses: Too easy.\n\nRequest 4: throw\n")
    assert "damage: mean 2.00 3.00 +1.00" in words(printed)


def test_a_faulty_request_does_not_hide_the_others(throw):
    printed = run(*throw, "-", "--against", "house", input=f"{BONUSES}---\nimputs: {{}}", status=1)
    assert printed.count("Request ") == 5
    assert "Did you mean `inputs`?" in printed


def test_an_error_names_its_side(throw):
    printed = run(*throw, "--against", "house", "--of", "gory", status=1)
    assert "With game:\nerror: The action `throw` has no fact, roll or field called `gory`." in printed


def test_one_input_is_varied_for_both_sides(throw):
    assert run(*throw, "--against", "house", "--vary", "bonus=0..3", "--of", "hit,damage").splitlines() == [
        "throw",
        "  game -> house",
        "  bonus     damage: mean         hit: yes",
        "  0                 1.00           50.00%",
        "  1         1.50 -> 2.25           75.00%",
        "  2         2.00 -> 3.00             100%",
        "  3      2.00 -> refused  100% -> refused",
        "  refused: Too easy.",
    ]


@pytest.mark.parametrize(
    ("vary", "values"),
    [
        ("needed=1..3", "1 2 3"),
        ("bonus=1..-1", "1 0 -1"),
        ("bonus = 1 to 2", "1 2"),
        ("force=D4, 2D4", "D4 2D4"),
    ],
)
def test_ways_to_list_values(throw, vary, values):
    lines = [json.loads(line) for line in run(*throw, "--vary", vary, "--json").splitlines()]
    assert [value for line in lines for value in line["varied"].values()] == values.split()
    assert len({json.dumps(line["odds"]) for line in lines}) == len(lines)


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--vary", "bonus"],
        ["--vary", "bonus=1..999999999999"],
        ["--vary", "bonus=1..2", "--vary", "Bonus=3"],
        ["--vary", "bonus=1..20", "--vary", "needed=1..20"],
        ["--against", "game", "--against", "house"],
    ],
)
def test_wrong_usage(throw, arguments):
    assert "Error: " in run(*throw, *arguments, status=2)


def test_an_unknown_pack_is_reported_once(throw):
    assert run(*throw, "-", "--against", "hose", input=BONUSES, status=1).count("Did you mean `house`?") == 1


DUEL = """
choices blade = steel, bronze
record person
  field hp: whole from 0 = 10
  field dazed: yes/no = no
action cut results damage
input target: person = new person()
  marked target
input blade: blade = steel
named roll harm = D4
fact damage = harm
rule wound subtract damage from target.hp
rule daze when harm is 4 set target.dazed = yes for 2 rounds
"""
SILVER = """
extend choices blade with silver
extend record person
  field prone: yes/no = no
in cut
rule trip when blade is silver and harm > 2 set target.prone = yes
"""


@pytest.fixture
def cut(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pack(tmp_path, "duel", DUEL)

    def compare(house, *arguments, status=0):
        write_pack(tmp_path, "house", house, ["duel"])
        command = ["compare", "--rules", "duel", "--action", "cut", "--against", "house"]
        return words(run(*command, *arguments, status=status))

    return compare


@pytest.mark.parametrize(
    ("rule", "shown"),
    [
        ("rule a subtract 1 from target.hp", "change target.hp: mean 7.50 6.50 -1.00 Nothing else"),
        ("rule a add 1 to damage", "change target.hp: mean 7.50 6.50 -1.00 damage: mean 2.50 3.50"),
        ('rule a when harm is 1 say "Ha."', 'say "Ha." 0% 25.00% +25.00'),
        ("rule a when harm is 4 set target.dazed = yes for 3 rounds", "yes for 3 rounds 0% 25.00%"),
        ("rule a when harm is 1 subtract 20 from target.hp", "With house, the whole action can fail"),
    ],
)
def test_whatever_moves_is_shown(cut, rule, shown):
    printed = cut(f"in cut\n{rule}")
    assert shown in printed
    assert "No change" not in printed


def test_no_change_is_said_when_nothing_moves(cut):
    assert cut(SILVER) == "cut No change in any result, field or message."


def test_what_only_one_side_has_is_taken_and_named(cut):
    printed = cut(SILVER, "blade=silver", "--of", "target.prone")
    assert (
        "yes - 50.00% Only house has blade=silver, so duel goes without it. Only house has target" in printed
    )
    assert "Did you mean `silver`?" in cut(SILVER, "blade=silvre", status=1)


def test_two_varied_names_give_a_grid(throw):
    printed = run(*throw, "--vary", "bonus=0..1", "--vary", "needed=3..4", "--of", "hit")
    assert words(printed).endswith("hit: yes bonus needed=3 4 0 50.00% 25.00% 1 75.00% 50.00%")


def test_odds_warn_of_a_failure_that_the_name_does_not_meet(cut):
    cut("in cut\nrule a when harm is 1 subtract 20 from target.hp")
    odds = ["odds", "--action", "cut", "--of", "damage", "--rules"]
    assert run_json(*odds, "house")["can_fail"]["chance"] == "1/4"
    assert "can_fail" not in run_json(*odds, "duel")
    assert "The whole action can fail" in run(*odds, "duel", "--repeat", "4")


def test_sides_that_may_mislead_are_pointed_out(throw):
    assert "Both sides are game." in run(*throw, "--against", "game")
    assert "from house back to game" in run("compare", "--rules", "house", *throw[3:], "--against", "game")
    assert "back to" not in run(*throw, "--against", "house")
