import pytest

from support.packs import changes_of, failure, load_layers, totals_of

GRENADE = """
record body
  field health: whole
  field grenades: whole = 3
  field glory: whole = 0
action throw
  results damage, blast
input thrower: body = new body()
input target: body
  marked several
input ducks: yes/no = no
  marked target_choice
shared roll blast_roll = 3D6
named roll duck_roll = D100
fact blast = blast_roll
fact damage = blast
rule big multiply blast by 2
rule ducking when ducks and duck_roll > 50 set damage = 0
rule hurt subtract damage from target.health say "Took {damage}."
rule spend subtract 1 from thrower.grenades say "Thrown."
"""
THREE = [{"health": 30}, {"health": 40}, {"health": 50}]


@pytest.fixture
def rules(tmp_path):
    return load_layers(tmp_path, GRENADE)


def test_one_grenade_against_three_targets(rules):
    dice = {"blast_roll": 10, "duck_roll@2": 90, "duck_roll@3": 10}
    record = rules.resolve("throw", {"target": THREE, "ducks": [None, True, True]}, dice=dice)
    assert totals_of(record) == dice
    assert record["facts"] == {"blast": 20, "damage@1": 20, "damage@2": 0, "damage@3": 20}
    assert changes_of(record) == {"target@1.health": 10, "target@3.health": 30, "thrower.grenades": 2}
    assert [each["text"] for each in record["messages"]] == ["Thrown.", "Took 20.", "Took 0.", "Took 20."]
    assert [step["rule"] for step in record["trace"]].count("big") == 1


def test_a_roll_depends_only_on_the_seed_its_name_and_its_target(rules):
    alone = totals_of(rules.resolve("throw", {"target": THREE[0], "ducks": True}, seed=7))
    three = totals_of(rules.resolve("throw", {"target": THREE, "ducks": True}, seed=7))
    last = totals_of(rules.resolve("throw", {"target": THREE, "ducks": [False, False, True]}, seed=7))
    assert (alone["blast_roll"], alone["duck_roll"]) == (three["blast_roll"], three["duck_roll@1"])
    assert last["duck_roll@3"] == three["duck_roll@3"]
    assert len({three[f"duck_roll@{place}"] for place in (1, 2, 3)}) == 3


@pytest.mark.parametrize(
    ("inputs", "dice", "path"),
    [
        ({"target": [{"health": 1}, {}]}, {}, "target@2.health"),
        ({"target": [{"health": 1}, {"helth": 1}]}, {}, "target@2.helth"),
        ({"target": THREE, "ducks": [True]}, {}, "ducks"),
        ({"target": []}, {}, "target"),
        ({"target": THREE, "thrower": [{}, {}, {}]}, {}, "thrower"),
        ({"target": THREE}, {"duck_roll": 5}, "dice.duck_roll"),
        ({"target": THREE}, {"duck_roll@4": 5}, "dice.duck_roll@4"),
        ({"target": THREE}, {"blast_roll@1": 5}, "dice.blast_roll@1"),
    ],
)
def test_what_could_mean_any_target_is_an_error(rules, inputs, dice, path):
    assert failure(rules.resolve, "throw", inputs, dice=dice).path == path


def test_targets_that_disagree_about_the_thrower_are_an_error(tmp_path):
    rules = load_layers(tmp_path, GRENADE + "rule fame add target.health to thrower.glory")
    assert failure(rules.resolve, "throw", {"target": THREE}).path == "thrower.glory"


def test_a_record_for_each_target_changes_once_if_given_once(tmp_path):
    cover = "input wall: body marked per_target\nrule chips subtract 1 from wall.health"
    rules = load_layers(tmp_path, GRENADE + cover)
    one = changes_of(rules.resolve("throw", {"target": THREE[:2], "wall": {"health": 5}}))
    each = changes_of(rules.resolve("throw", {"target": THREE[:2], "wall": [{"health": 5}, {"health": 7}]}))
    assert (one["wall.health"], each["wall@1.health"], each["wall@2.health"]) == (4, 4, 6)


@pytest.mark.parametrize(("targets", "count"), [(THREE, 3), (THREE[:1], 1), (THREE[0], 1)])
def test_a_rule_can_count_the_targets(tmp_path, targets, count):
    rules = load_layers(tmp_path, GRENADE + "rule spread add count_of(target) to thrower.glory")
    assert changes_of(rules.resolve("throw", {"target": targets}))["thrower.glory"] == count
    assert rules.odds("throw", {"target": targets}, of=["thrower.glory"])["of"] == {
        "thrower.glory": {str(count): "1"}
    }


@pytest.mark.parametrize(
    "rules",
    [
        "fact n = count_of(thrower)",
        "fact n = count_of(target, 1)",
        "function n(target: body) = count_of(target)",
    ],
)
def test_only_the_targets_can_be_counted(tmp_path, rules):
    assert failure(load_layers, tmp_path, GRENADE + rules).code == "wrong-arguments"


def test_a_gain_from_one_target_that_cancels_a_cost_is_not_lost(tmp_path):
    rules = load_layers(tmp_path, GRENADE, "in throw rule refund when damage is 0 add 1 to thrower.grenades")
    for ducks in ([True, None], [None, True]):
        inputs = {"target": THREE[:2], "ducks": ducks}
        dice = {f"duck_roll@{ducks.index(True) + 1}": 90}
        assert failure(rules.resolve, "throw", inputs, dice=dice).code == "conflict"
        assert failure(rules.odds, "throw", inputs, of=["thrower.grenades"]).code == "conflict"
    dice = {"duck_roll@1": 90, "duck_roll@2": 90}
    assert changes_of(rules.resolve("throw", {"target": THREE[:2], "ducks": True}, dice=dice)) == {}
