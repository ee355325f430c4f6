"""Whole rounds of the shipped games. What one action costs is in the packs' own examples."""

import pytest
import yaml

import housebook
from housebook.model.paths import with_value
from housebook.service.describe import describe
from housebook_bridge.protocol.fights import turn
from support.docs import ROOT
from support.fights import events, story, tally, tracked
from support.packs import write_pack

SOLDIER = {"hp": 12, "sdc": 10, "training": "basic", "level": 4, "wp": True}
GUNMAN = {"skill": 12, "body": 5, "toughness": 5, "reflexes": 6, "wounds": 25}


@pytest.fixture(scope="module")
def games():
    return {name: housebook.load(name) for name in ("rifts-sdc", "riftshui")}


def shooter(stats, weapon, **more):
    return {"stats": stats, "does": {"action": "attack", "inputs": {"weapon": weapon}}, **more}


def order_of(rules, **stats):
    seats = [{"id": name, "stats": {"round_actions": 3, **each}} for name, each in stats.items()]
    found = turn(rules, {"combatants": seats, "seed": 1, "round": 1})
    return found["order"], [each["left"] for each in found["combatants"]]


@pytest.mark.parametrize(
    ("game", "member"),
    [
        ("rifts-sdc", shooter(SOLDIER, "Colt .45", answers={"defense": "dodge"})),
        ("riftshui", shooter(GUNMAN, "Uzi", answers={"defense": "active_dodge"})),
    ],
)
def test_mirrored_sides_are_even(games, game, member):
    found = tally(games[game], member, member, trials=600)
    assert found["wins"]["Red"] == pytest.approx(found["wins"]["Blue"], abs=2 * found["margin"])
    assert found["draws"] < 0.05


@pytest.mark.parametrize(
    ("game", "stats", "weapon", "defense"),
    [
        ("rifts-sdc", SOLDIER | {"hp": 40}, "Colt .45", "dodge"),
        ("riftshui", GUNMAN, {"damage": 6}, "passive"),
    ],
)
def test_the_tracker_takes_the_turns_that_are_shown(games, game, stats, weapon, defense):
    everyone = {name: {**stats, "name": name} for name in "ABCD"}
    red, blue = (
        [shooter(everyone[name], weapon, answers={"defense": defense}) for name in names]
        for names in ("AB", "CD")
    )
    shown = events(story(games[game], red, blue, max_rounds=1), "turn")

    def request_for(own, foe):
        return "attack", {"attacker": own, "target": foe, "weapon": weapon, "defense": defense}

    taken = tracked(games[game], everyone, dict(zip("ABCD", "RRBB", strict=True)), 1, 1, request_for)
    assert len(shown) > 5
    assert taken == [(each["round"], each["who"], each["record"]["rolls"]) for each in shown]


@pytest.mark.parametrize(("game", "file"), [("rifts-sdc", "skirmish"), ("riftshui", "chase")])
def test_a_simulated_action_leaves_what_its_record_says(games, game, file):
    """Each record's inputs are the simulation's own, so they must follow from the records before."""
    sides = yaml.safe_load((ROOT / f"examples/fights/{file}.yaml").read_text(encoding="utf-8"))["sides"]
    expected, compared = {}, 0
    for event in events(story(games[game], *sides.values(), seed=2), "opening", "repeat", "turn"):
        record = event["record"]
        for slot, name in event["whose"].items():
            compared += name in expected
            assert expected.setdefault(name, record["inputs"][slot]) == record["inputs"][slot]
        for change in record["changes"]:
            slot, _, path = change["path"].partition(".")
            if name := event["whose"].get(slot):
                expected[name] = with_value(expected[name], path, change["after"])
    assert compared > 15


@pytest.mark.parametrize(("game", "file"), [("rifts-sdc", "skirmish"), ("riftshui", "chase")])
def test_tailoring_changes_no_fight(games, game, file, monkeypatch):
    sides = yaml.safe_load((ROOT / f"examples/fights/{file}.yaml").read_text(encoding="utf-8"))["sides"]
    found = []
    for runs in (0, 10**9):
        monkeypatch.setattr("housebook.fights.roster.RUNS_BEFORE_TAILORING", runs)
        found.append(tally(games[game], *sides.values(), trials=12))
    assert found[0] == found[1]
    assert found[0]["notes"] == []


def test_rifts_actions_go_in_rotation_with_the_stunned_last_and_a_sniper_after_all(games):
    assert order_of(
        games["rifts-sdc"],
        sniper={"initiative": 20, "actions_left": 0, "sniper_shots": 1},
        stunned={"initiative": 19, "actions_left": 3, "actions_lost": 1, "lost_initiative": True},
        dazed={"initiative": 18, "actions_left": 3, "actions_lost": 4},
        acted={"initiative": 17, "actions_left": 2},
        slow={"initiative": 2, "actions_left": 3},
        down={"initiative": 9, "actions_left": 3, "condition": "coma"},
        newcomer={},
    ) == (["slow", "acted", "stunned", "sniper"], [0, 2, -1, 2, 3, 3, None])


def test_a_stun_costs_exactly_its_actions_over_several_rounds(games):
    victim = shooter(SOLDIER | {"name": "Victim", "actions_lost": 4, "stunned": True}, "Colt .45")
    wall = {"stats": {"nature": "building", "sdc": 9000, "pr": 20}}
    turns = events(story(games["rifts-sdc"], victim, wall, max_rounds=3), "turn")
    assert [each["round"] for each in turns] == [2, 2, 3, 3, 3]
    assert [each["record"]["inputs"]["attacker"]["stunned"] for each in turns[:2]] == [True, False]


def test_braking_ends_with_the_sequence(games):
    car = {
        "stats": {"from": "Mobster Cadillac", "speed": 14},
        "does": {"action": "change_speed", "inputs": {"speed": 2}},
    }
    [ended] = events(story(games["riftshui"], car, {"stats": "SAMAS"}, max_rounds=3), "repeat")
    assert (ended["round"], ended["record"]["changes"][0]["before"]) == (2, 12)


def test_the_tracker_is_told_which_figures_to_show(games):
    shown = [describe(rules)["turns"] for rules in games.values()]
    assert [(each["left"], each["initiative"]) for each in shown] == [
        ("actions_left", "initiative"),
        ("shot", "shot"),
    ]
    assert shown[0]["closed_by"] == {"action": "end_fight", "input": "target"}


def test_a_dodge_that_a_house_rule_makes_free_needs_no_action_to_borrow(tmp_path):
    house = write_pack(tmp_path, "house", "in attack rule automatic set dodge_cost = 0", ["rifts-sdc"])
    target = {"from": "Sample soldier", "attacks": 2, "actions_left": -2}
    inputs = {"weapon": "Punch", "target": target, "defense": "dodge"}
    record = housebook.load(house).resolve("attack", inputs, dice={"strike_roll": 10, "defense_roll": 15})
    assert (record["facts"]["hit"], record["changes"]) == (False, [])
