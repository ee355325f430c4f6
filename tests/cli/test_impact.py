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


DUEL = """
option heavy: yes/no = no
choices stuff = flesh, stone
choices guard = high, low
choices reach = near, far
record shield
  field points: whole = 9
record person
  field hp: whole = 9
    marked usual
  field grip: whole = 0
  field stuff: stuff = flesh
    marked usual
  field shield: optional shield
  field dazed: yes/no = no
  field prone: yes/no = no
  field sore: yes/no = no
action cut results hit, damage, fooled
input target: person = new person()
  marked target
input attacker: person = new person()
input guard: guard = high
input reach: reach = near
  marked usual
input yards: optional whole
input feint: yes/no = no
input duck: yes/no = no
named roll aim = D20
fact alive = target.stuff is flesh
fact skill = attacker.grip
fact ward = if guard is low then target.grip else 0
fact hit = aim + skill >= 6 + ward
fact fooled = aim >= 15 only when feint otherwise no
fact open = yes
fact exposed = 1 only when open and guard is low otherwise 0
fact force = 4 + exposed
fact damage = force only when hit otherwise 0
rule crit when aim is 20 multiply damage by 2
rule distant when reach is far subtract 1 from force
rule ducking when duck and heavy subtract 1 from force
rule wound when hit and alive and not target.shield exists subtract damage from target.hp
rule ache when alive and aim is 20 set target.sore = yes
rule daze when alive and aim is 20 set target.dazed = yes
rule dent when hit and target.shield exists subtract 1 from target.shield.points
example "Plain" dice aim = 9 expect hit
example "Shielded" given target.shield.points = 5 dice aim = 9 expect hit
example "Ducked" using heavy = yes given duck = yes dice aim = 9 expect damage is 3
"""
OPEN_CHOICES = {"It applied where target.stuff is flesh or stone.", "It applied where reach is near or far."}


@pytest.fixture
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pack(tmp_path, "duel", DUEL)

    def impact(rules, manifest=""):
        write_pack(tmp_path, "house", f"in cut\n{rules}", ["duel"], manifest)
        return run_json("impact", "house", "--trials", "20")

    return impact


def notes_of(impact):
    return {note["text"]: note["request"] for note in impact["rules"][0]["notes"]}


@pytest.mark.parametrize(
    ("rule", "note", "name", "value"),
    [
        ("when hit set target.prone = yes", "It also applied when alive is no.", "alive", False),
        ("when aim < 9 and alive set target.prone = yes", "It also applied when hit is no.", "hit", False),
        ("when feint multiply damage by 2", "It also applied when fooled is no.", "fooled", False),
        ("when hit and alive set target.prone = yes",
         "It also applied when nothing else happens to target, except to target.shield.", "hit", True),
        ("when damage > 3 and alive set target.prone = yes",
         "It also applied when the game leaves target.hp as it is.", "damage", 8),
        ('when target.hp afterwards < 6 say "Ow."',
         "It applied again when the action was repeated from where it left off.", "hit", True),
        ("subtract 1 from force",
         "The 1 that it took off force came to 2 with crit. To keep it at 1, change damage with `finally`.",
         "damage", 6),
    ],
)  # fmt: skip
def test_what_a_rule_passes_over_is_noted_with_a_case(duel, rule, note, name, value):
    request = notes_of(duel(f"rule mine {rule}"))[note]
    assert load("house").resolve(**request)["facts"][name] == value


@pytest.mark.parametrize(
    "rule",
    [
        "when fooled multiply damage by 2",
        "finally subtract 1 from damage",
        'when feint refuse "{target.hp} is too many."',
        "when damage > 3 set fooled = no",
        'when yards < 5 multiply force by 2\nexample "Close" given yards = 2 dice aim = 9 expect damage is 8',
    ],
)
def test_a_sound_rule_is_told_only_the_words_that_it_met(duel, rule):
    given = 'example "Feint" given feint = yes dice aim = 9 expect hit'
    assert set(notes_of(duel(f"rule mine {rule}\n{given}"))) == OPEN_CHOICES


@pytest.mark.parametrize(
    ("rule", "note"),
    [
        ("set open = no", "It applied where guard is high or low."),
        ("add 1 to ward", "It applied where guard is high or low."),
        ("when attacker.sore add 1 to ward add 1 to skill",
         "It changes figures of both sides, but goes by attacker.sore and never by target.sore."),
    ],
)  # fmt: skip
def test_what_a_changed_fact_is_made_of_is_noted(duel, rule, note):
    assert note in notes_of(duel(f"rule mine {rule}"))


def test_a_choice_that_the_condition_settles_is_not_listed(duel):
    assert notes_of(duel("rule mine when alive and reach is far multiply damage by 2")) == {}


def test_what_an_example_gives_a_rule_is_tried_on_other_requests(duel):
    example = 'example "Close" given yards = 2 dice aim = 9 expect damage is 8'
    differences = duel(f"rule mine when yards < 5 multiply force by 2\n{example}")["differences"]
    hits_of_three_requests = 3 * 15
    assert [each["count"] for each in differences if each["name"] == "damage"] == [hits_of_three_requests]


def test_an_example_that_uses_an_option_does_not_hide_it(duel):
    differences = duel("", "options: {heavy: yes}\n")["differences"]
    assert {(each["name"], each["direction"]) for each in differences} == {
        ("damage", "falls"),
        ("target.hp", "rises"),
    }


def test_a_draft_against_the_saved_rules(house, tmp_path):
    house("rule crit when aim is 20 add 1 to damage")
    folder, steps = tmp_path / "house", []
    draft = load_folder(folder, {"more.rules": 'in cut\nrule cheer say "Ha."'})
    impact = impact_of(draft, load(folder), trials=20, progress=lambda *step: steps.append(step))
    assert [(each.kind, each.name) for each in impact.findings] == [("messages", "cheer")]
    assert steps == [(1, 3), (2, 3), (3, 3)]


def test_a_tenfold_change_is_the_case_that_is_shown(house):
    command = house("rule odd set damage = if harm is 1 then 10 else 9 * harm")
    assert "rises by 9 to 48" in (printed := run(*command))
    assert "as far as 1 -> 10" in printed


def test_a_costly_dodge_also_stuns(tmp_path):
    rule = "in attack\nrule costly when defense is dodge add 1 to target.actions_lost"
    write_pack(tmp_path, "costly", rule, ["rifts-sdc"])
    rules = load(tmp_path / "costly")
    names = {each.name for each in impact_of(rules, rules_beneath(rules), trials=3).findings}
    assert {"target.actions_lost", "target.stunned", "target.lost_initiative"} <= names


def test_the_slips_that_the_recipes_page_lists_are_noted(tmp_path):
    rules = """extend record combatant field prone: yes/no = no
    in attack
    rule knockdown when critical and hit set target.prone = yes
    rule head_shot when called_shot multiply damage by 2
    rule soak when target.pe > 9 and natural_strike is 20 subtract 5 from damage"""
    write_pack(tmp_path, "slips", rules, ["rifts-sdc"])
    uses = run_json("impact", tmp_path / "slips")["rules"]
    head_shot, knockdown, soak = (str(each["notes"]) for each in sorted(uses, key=lambda each: each["rule"]))
    assert "when living is no" in knockdown and "when nothing else happens to target" in knockdown
    assert "target.condition is dead" in knockdown
    assert "when called_shot_lands is no" in head_shot and "even where mode is melee" in head_shot
    assert "The 5 that it took off damage came to 10 with critical_strike" in soak


@pytest.mark.parametrize("test", ["yards > 70", "yards is 33", "yards >= 50 and yards < 60"])
def test_a_number_that_a_rule_waits_for_is_tried(duel, test):
    impact = duel(f"rule mine when {test} add 1 to force")
    [use] = impact["rules"]
    assert (use["applied"], use["failed"]["condition"]) == (0, test.split(" and ")[0])
    assert use["supplied"] and "damage" in [each["name"] for each in impact["differences"]]


def test_several_targets_and_a_field_to_clear_are_tried(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rules = """extend record weapon field jammed: yes/no = no
    in reload rule clearing set weapon.jammed = no
    in attack rule spraying when count_of(target) > 6 subtract 2 from strike_bonus"""
    impact = run_json("impact", write_pack(tmp_path, "house", rules, ["rifts-sdc"]), "--trials", "4")
    assert {"weapon.jammed", "hit"} <= {each["name"] for each in impact["differences"]}
    spraying = next(each for each in impact["rules"] if each["rule"] == "spraying")
    assert any("even where mode is melee" in each["text"] for each in spraying["notes"])


def test_a_guard_and_a_status_that_a_rule_overlooks_are_noted(tmp_path):
    rules = """in heal rule medic when treatment is bandage or treatment is magic add 2 to hp_healed
    action burn repeats every 1 round while target.stunned input target: combatant marked target
    rule burning subtract 3 from target.hp
    example "A burn" given target.hp = 9 expect target.hp afterwards is 6"""
    uses = run_json("impact", write_pack(tmp_path, "house", rules, ["rifts-sdc"]))["rules"]
    burning, medic = (str(each["notes"]) for each in sorted(uses, key=lambda each: each["rule"]))
    assert "It changes hp_healed only when hp exists." in medic
    assert "nothing tests `target.stunned`" in burning
    assert "no rule here goes on to change target.condition" in burning


def test_an_exception_is_counted_like_a_rule(duel):
    uses = duel("disable rule crit when yards > 50\ndisable rule wound when aim is 19")["rules"]
    never, sometimes = uses
    assert (never["rule"], never["applied"]) == ("the exception to crit", 0)
    assert never["failed"]["condition"] == "yards > 50"
    assert 0 < sometimes["applied"] < sometimes["trials"] / 10
