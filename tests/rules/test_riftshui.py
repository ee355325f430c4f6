"""What the packs' own examples cannot say: that the pieces fit, and that the page tells the truth."""

import re
from fractions import Fraction

import pytest
from click.testing import CliRunner

import housebook
from housebook.cli.rulecheck import rulecheck
from housebook.ruleset import programs_of
from support.bridge import Bridge
from support.docs import run_page


@pytest.fixture(scope="module")
def riftshui():
    return housebook.load("riftshui")


@pytest.mark.parametrize("pack", ["feng-shui", "riftshui"])
def test_the_pack_is_clean_and_its_examples_hold(pack):
    result = CliRunner().invoke(rulecheck, ["--strict", "--coverage", pack])
    assert result.exit_code == 0, result.output


def test_everything_that_a_user_sees_is_described(riftshui):
    rules = programs_of(riftshui).rules
    actions = rules.actions.values()
    shown = [
        *actions,
        *rules.schema.options.values(),
        *(field for record in rules.schema.records.values() for field in record.fields.values()),
        *(
            node
            for each in actions
            for node in each.nodes.values()
            if node.kind != "field" and not node.private
        ),
    ]
    assert [each.key for each in shown if not each.description] == []
    every_rule = [rule for action in actions for rule in action.rules.values()]
    assert [rule.key for rule in every_rule if not (rule.description and rule.source)] == []


def test_messages_to_everyone_hold_no_numbers_but_the_requests_own(riftshui):
    actions = programs_of(riftshui).rules.actions
    public = [
        effect.text.span.text
        for name, action in actions.items()
        for effect in action.effects
        if effect.verb == "say" and effect.audience == "all" and name != "convert_weapon"
    ]
    assert len(public) > 10
    assert [text for text in public if re.search(r"\{(?!\w+\.name\})", text)] == []


def test_what_is_built_fights_as_it_is(riftshui):
    figures = {"rank": "minor", "weight_lb": 5000, "length_ft": 19, "top_speed_mph": 140}
    car = riftshui.resolve("build", figures)["facts"]["vehicle"]
    gun = riftshui.resolve("convert_weapon", {"listed_damage": "1D6x10 M.D."})["facts"]["weapon"]
    inputs = {"attacker": car, "target": car, "weapon": gun}
    facts = riftshui.resolve("attack", inputs, dice={"positive_roll": 5, "negative_roll": 1})["facts"]
    assert (facts["difficulty"], facts["outcome"], facts["wounds_dealt"]) == (11, 2, 10)


@pytest.mark.parametrize(
    ("entry", "dice"),
    [
        ("C-40R", "1D4x10"),
        ("CM-2 armor-piercing", "1D4x10"),
        ("CM-2 plasma", "1D6x10"),
        ("CM-2 high explosive", "5D6"),
        ("CM-2 fragmentation", "5D6"),
    ],
)
def test_the_catalogue_agrees_with_the_conversion(riftshui, entry, dice):
    inputs = {"attacker": "SAMAS", "target": "Cadillac", "weapon": entry}
    fired = riftshui.resolve("attack", inputs, dice={"positive_roll": 1, "negative_roll": 1})
    converted = riftshui.resolve("convert_weapon", {"listed_damage": dice})
    assert fired["facts"]["damage"] == converted["facts"]["damage"]


def test_an_unloaded_launcher_asks_for_its_damage(riftshui):
    inputs = {"attacker": "SAMAS", "target": "Cadillac", "weapon": "CM-2"}
    with pytest.raises(housebook.HousebookError) as failure:
        riftshui.resolve("attack", inputs, dice={"positive_roll": 1, "negative_roll": 1})
    assert failure.value.to_json()["path"] == "weapon.damage"


def test_a_collision_comes_back_on_the_rammer(riftshui):
    inputs = {"attacker": "SAMAS", "target": "Cadillac", "weapon": "Ram"}
    (recoil,) = riftshui.resolve("attack", inputs, dice={"positive_roll": 1, "negative_roll": 1})[
        "follow_ups"
    ]
    assert recoil["carried"] == {"target": "attacker"}
    changes = riftshui.resolve(recoil["action"], recoil["inputs"])["changes"]
    assert changes == [{"path": "target.wounds", "before": 0, "after": 11 - 8}]


@pytest.mark.parametrize(("needed", "percent"), [(0, 57.14), (3, 22.38), (5, 11.43)])
def test_the_open_roll_has_the_odds_of_the_base_game(needed, percent):
    odds = housebook.load("feng-shui").odds("check", {"skill": 10, "difficulty": 10 + needed}, of=["success"])
    assert float(Fraction(odds["of"]["success"]["true"])) * 100 == pytest.approx(percent, abs=0.01)


def test_the_bridge_serves_this_game_as_it_does_any_other(tmp_path):
    braking = {"from": "SAMAS", "speed": 20, "speed_shed": 10, "fortune": 0}
    inputs = {"attacker": "Cadillac", "weapon": "Uzi", "target": braking}
    with Bridge("riftshui", tmp_path) as bridge, bridge.client() as client:
        (question,) = client.call("questions", action="attack", inputs=inputs)["questions"]
        record = client.call("resolve", action="attack", inputs=inputs | {"defense": "active_dodge"})
        ending = client.call("form", action="end_sequence", inputs={"target": braking | {"speed_shed": 1}})
    assert (question["choices"], question["facts"]) == (["passive", "active_dodge"], {"action_value": 9})
    assert record["facts"]["difficulty"] == 9 + 3 + 4 + 3
    assert ending["due"] is True


def test_braking_wears_off_each_round(riftshui):
    assert programs_of(riftshui).rules.actions["end_sequence"].repeats.rounds == 1


def test_the_manual_page(tmp_path):
    assert run_page("docs/riftshui.md", tmp_path) >= 2
