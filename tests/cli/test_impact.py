import json
import shlex

import pytest

from housebook.service.impact import impact_of, rules_beneath
from housebook.service.packs import load, load_folder
from support.commands import run, run_json
from support.packs import write_pack

GAME = """
option needed: whole = 11
record person
  field name: text = "Someone"
  field hp: whole
  field max_hp: optional whole
  field luck: whole
  field poise: whole from 0 = 1
action cut results hit, damage
input target: person
named roll aim = D20
named roll harm = D6
fact hit = aim >= needed
fact damage = harm only when hit otherwise 0
rule wound when hit subtract damage from target.hp
example "A hit"
  given target.name = "Old Tom", target.hp = 9
  dice aim = 20, harm = 2
  expect target.hp afterwards is 7
example "A miss needs no hit points"
  given target.name = "Ann"
  dice aim = 1
  expect not hit
"""


@pytest.fixture
def house(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pack(tmp_path, "game", GAME)

    def write(rules):
        write_pack(tmp_path, "house", f"in cut\n{rules}", ["game"])
        return ["impact", "house", "--trials", "40"]

    return write


def found(*arguments, status=0):
    data = json.loads(run(*arguments, "--json", status=status))
    return {(x["kind"], x["name"], x["direction"]): x["count"] / data["trials"] for x in data["differences"]}


@pytest.mark.parametrize(
    "rule",
    [
        "rule crit when aim is 20 add 1 to damage",
        "replace fact damage = harm + (if aim is 20 then 1 else 0) only when hit otherwise 0",
    ],
)
def test_a_change_and_what_follows_from_it(house, rule):
    assert found(*house(rule)) == {("field", "target.hp", "falls"): 0.05, ("result", "damage", "rises"): 0.05}


def test_what_an_example_leaves_out_is_no_failure_of_the_pack(house):
    assert found(*house("rule sure set hit = yes"))["result", "hit", "changes"] == 0.5


def test_a_value_that_only_the_pack_needs_is_a_failure(house):
    command = house("rule lucky when aim is 1 add target.luck to target.poise")
    assert found(*command, status=1) == {("error", "missing-value", "gained"): 0.05}
    assert "fails about 1 time in 20" in run(*command, status=1)


def test_a_failure_on_the_other_side_alone_is_no_fault(house):
    house("rule clumsy when aim is 1 subtract 2 from target.poise")
    assert found("impact", "game", "--against", "house") == {("error", "out-of-range", "lost"): 0.05}


def test_refusals_and_messages_are_named_by_their_rules(house):
    command = house('rule shy when target.name is "Ann" refuse "No."\nrule cheer when aim is 3 say "Ha."')
    assert set(found(*command)) == {("refusal", "shy", "gained"), ("messages", "cheer", "gained")}


def test_a_pasted_case_shows_the_difference(house):
    printed = run(*house("rule crit when aim is 20 set damage = 50"))
    for line in printed.partition("Cases to paste\n")[2].splitlines() or [""]:
        assert run_json(*shlex.split(line)[2:])["facts"]["damage"] == 50


def test_a_rule_that_never_applies_is_named_with_its_obstacle(house):
    printed = run(*house("rule frail when hit and target.max_hp < 5 add 1 to damage"))
    assert "frail never applied: `target.max_hp < 5` failed in 100% of trials." in printed
    assert "off wherever target.max_hp is not given" in printed


@pytest.mark.parametrize(
    "condition",
    [
        "target.max_hp exists and target.hp < target.max_hp / 2",
        "target.max_hp > 0 and target.max_hp - target.hp > 2",
        "measured and target.hp < target.max_hp / 2",
        "squire exists and squire.poise * 2 > 1",
    ],
)
def test_a_condition_that_relies_on_its_first_part(house, condition):
    given = "input squire: optional person\nfact measured = yes only when target.max_hp exists otherwise no"
    printed = run(*house(f"{given}\nrule frail when {condition} add 1 to damage"))
    assert f"frail never applied: `{condition.partition(' and ')[0]}` failed in 100% of trials." in printed


@pytest.mark.parametrize(
    "rule",
    [
        "extend record person field frail: yes/no = no\nrule more when target.frail",
        "choices edge = dull, keen\ninput edge: edge = dull\ninput hard: yes/no = no\n"
        "rule more when hard and edge is keen",
    ],
)
def test_a_switch_that_no_example_gives_is_turned_on(house, rule):
    changes = found(*house(f"{rule} add 1 to damage"))
    assert set(changes) == {("field", "target.hp", "falls"), ("result", "damage", "rises")}


def test_a_new_field_that_an_offer_carries_is_no_difference(house, tmp_path):
    write_pack(tmp_path, "game", f'{GAME}rule again offer cut "Again" with target = target')
    rule = "extend record person field frail: yes/no = no\nrule idle when target.frail add 0 to damage"
    assert found(*house(rule)) == {}


def test_a_draft_against_the_saved_rules(house, tmp_path):
    house("rule crit when aim is 20 add 1 to damage")
    folder, steps = tmp_path / "house", []
    draft = load_folder(folder, {"more.rules": 'in cut\nrule cheer say "Ha."'})
    impact = impact_of(draft, load(folder), trials=20, progress=lambda *step: steps.append(step))
    assert [(each.kind, each.name) for each in impact.findings] == [("messages", "cheer")]
    assert steps == [(1, 3), (2, 3), (3, 3)]


def test_a_costly_dodge_also_stuns(tmp_path):
    rule = "in attack\nrule costly when defense is dodge add 1 to target.actions_lost"
    write_pack(tmp_path, "costly", rule, ["rifts-sdc"])
    rules = load(tmp_path / "costly")
    names = {each.name for each in impact_of(rules, rules_beneath(rules), trials=3).findings}
    assert {"target.actions_lost", "target.stunned", "target.lost_initiative"} <= names
