"""What the packs' own examples cannot say: that the pieces fit, and that the page tells the truth."""

import pytest
from click.testing import CliRunner

import housebook
from housebook.cli.rulecheck import rulecheck
from housebook.ruleset import programs_of
from support.bridge import Bridge
from support.docs import run_page


@pytest.fixture(scope="module")
def rifts():
    return housebook.load("rifts-sdc")


def after(record, name):
    """An input as the action leaves it."""
    changes = {each["path"]: each["after"] for each in record["changes"]}
    own = {path.partition(".")[2]: value for path, value in changes.items() if path.startswith(f"{name}.")}
    return record["inputs"][name] | own


def test_the_packs_are_clean_and_every_rule_has_an_example():
    result = CliRunner().invoke(rulecheck, ["--strict", "--coverage", "palladium", "rifts-sdc"])
    assert result.exit_code == 0, result.output


def test_everything_that_a_user_sees_is_described(rifts):
    rules = programs_of(rifts).rules
    actions = rules.actions.values()
    nodes = [node for action in actions for node in action.nodes.values()]
    shown = [
        *actions,
        *rules.schema.options.values(),
        *(field for record in rules.schema.records.values() for field in record.fields.values()),
        *(node for node in nodes if node.kind != "field" and not node.private),
    ]
    assert [each.key for each in shown if not each.description] == []
    every_rule = [rule for action in actions for rule in action.rules.values()]
    assert [rule.key for rule in every_rule if not (rule.description and rule.source)] == []


def test_rolls_use_the_right_dice(rifts):
    actions = programs_of(rifts).rules.actions.values()
    dice = {roll.key: roll.default.span.text for action in actions for roll in action.nodes_of("roll")}
    wanted = {
        "D20": ["strike", "defense", "impact", "trauma"],
        "D100": ["penetration", "disruption", "explosion", "overheat", "vehicle_damage"],
        "1D6": ["stun"],
        "2D4": ["shock", "repair"],
        "3D6x10": ["escape"],
    }
    for text, names in wanted.items():
        assert {name: dice[f"{name}_roll"] for name in names} == dict.fromkeys(names, text)


def test_bleeding_comes_each_minute_and_recovery_each_round(rifts):
    actions = programs_of(rifts).rules.actions.values()
    assert {each.key: each.repeats.rounds for each in actions if each.repeats} == {"bleed": 4, "recover": 1}


def test_the_least_wound_is_due_for_bleeding_and_recovery(tmp_path):
    with Bridge("rifts-sdc", tmp_path) as bridge, bridge.client() as client:
        for action, field in [("bleed", "bleeding"), ("recover", "actions_lost")]:
            forms = [client.call("form", action=action, inputs={"target": {field: n}}) for n in (0, 1)]
            assert [form["due"] for form in forms] == [False, True]


def test_a_weak_grenades_follow_up_keeps_its_pv(rifts):
    inputs = {"weapon": {"from": "Sample fragmentation grenade", "pv": 3}, "target": "Sample soldier"}
    (blast,) = rifts.resolve("attack", inputs, dice={"strike_roll": 12})["follow_ups"]
    assert rifts.resolve(blast["action"], blast["inputs"] | {"target": "Sample soldier"})["facts"]["pv"] == 3


def test_a_wound_is_followed_from_the_shot_to_recovery(rifts):
    grunt = {"hp": 30, "max_hp": 30, "sdc": 20, "attacks": 4}
    dice = {"strike_roll": 12, "penetration_roll": 1, "damage_roll": 14, "trauma_roll": 2, "stun_roll": 6}
    grunt = after(rifts.resolve("attack", {"weapon": "Colt .45", "target": grunt}, dice=dice), "target")
    for actions_left in (2, 0):
        assert grunt["stunned"]
        grunt = after(rifts.resolve("recover", {"target": grunt}), "target")
        assert grunt["actions_lost"] == actions_left
    (treat,) = rifts.resolve("bleed", {"target": grunt}, dice={"bleeding_roll": 5})["follow_ups"]
    grunt = after(rifts.resolve(treat["action"], treat["inputs"]), "target")
    assert (grunt["hp"], grunt["bleeding"], grunt["stunned"]) == (11, 0, False)
    assert after(rifts.resolve("heal", {"target": grunt, "hp": 100}), "target")["hp"] == 30


def test_an_explosion_does_the_machines_last_sdc_to_all_who_are_near(rifts):
    inputs = {"weapon": "Sample rail gun", "target": {"from": "CS Sky Cycle", "sdc": 90}}
    (blast,) = rifts.resolve("attack", inputs, dice={"strike_roll": 20, "explosion_roll": 1})["follow_ups"]
    near = [{"from": "Sample soldier", "armor": armor} for armor in ("Light Dead Boy", "Heavy Dead Boy")]
    record = rifts.resolve(blast["action"], blast["inputs"] | {"target": near})
    assert (record["facts"]["damage@1"], record["facts"]["damage@2"]) == (90, 0)
    assert "strike_roll" not in [roll["name"] for roll in record["rolls"]]


@pytest.mark.parametrize("targets", [1, 3])
@pytest.mark.parametrize("strike", [2, 12, 20])
def test_a_grenade_offers_one_blast_with_the_damage_that_was_rolled(rifts, targets, strike):
    inputs = {"weapon": "Sample fragmentation grenade", "target": ["Sample soldier"] * targets}
    record = rifts.resolve("attack", inputs, dice={"strike_roll": strike, "damage_roll": 7})
    (blast,) = record["follow_ups"]
    told = {each["to"] for each in record["messages"] if each["rule"] == "stray_explosive"}
    assert told == ({"gm"} if strike == 2 else set())
    for seed in range(3):
        facts = rifts.resolve("attack", blast["inputs"] | {"target": "Sample soldier"}, seed=seed)["facts"]
        assert (facts["pv"], facts["damage"]) == (5, 10)


def test_a_sniper_fires_only_the_shots_that_were_set_up(rifts):
    inputs = {"attacker": {"level": 3, "sniper": True, "wp": True}, "weapon": "Sample rifle"}
    record = rifts.resolve("take_aim", inputs)
    shot = inputs | {"mode": "sniper", "target": "Sample soldier"}
    for _ in range(2):
        record = rifts.resolve("attack", shot | {"attacker": after(record, "attacker")})
    with pytest.raises(housebook.HousebookError, match="take aim again"):
        rifts.resolve("attack", shot | {"attacker": after(record, "attacker")})


def test_the_page_runs(tmp_path):
    assert run_page("docs/rifts-sdc.md", tmp_path) == 4
