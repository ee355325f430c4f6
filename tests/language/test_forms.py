"""Single dice, members, `finally`, `so far`, totals, exceptions and durations, as the engine runs them."""

from pathlib import Path

import pytest

import housebook
from housebook.review import review
from housebook.ruleset import programs_of
from support.packs import changes_of, failure, load_layers, write_pack

HERE = Path(__file__).parent
HEADING = """
choices part = head, body
choices mood = calm, angry, afraid
record plate field points: whole = 3
record being
  field health: whole from 0 for each part = 10
  field bare: yes/no for each part = no
  field plate: optional plate for each part
  field mood: mood = calm
  field life: whole = 9
action act results outcome
input actor: being = new being() marked actor
input target: being = new being() marked target, several
input spot: part = head marked per_target
input size: whole = 1 marked per_target
shared roll pool = 3D6
"""


@pytest.fixture
def act(tmp_path):
    def run(rules, inputs=None, **request):
        outcome = "" if "fact outcome" in rules else "fact outcome: whole = 7 round down\n"
        return load_layers(tmp_path, HEADING + outcome + rules).resolve("act", inputs or {}, **request)

    return run


@pytest.fixture(scope="module")
def foes():
    return housebook.load(HERE / "marked-foes")


@pytest.mark.parametrize("pack", ["pools", "marked-foes"])
def test_the_sample_packs_pass(pack):
    found = review(HERE / pack)
    assert [each.render() for each in found.diagnostics] == []
    assert found.examples_passed >= 4


@pytest.mark.parametrize(
    ("written", "spelt"),
    [
        ("4D6 dropping lowest 1 + 2", "4D6dl1+2"),
        ("2D6 + 3 rerolling up to 2 once", "2D6r<=2+3"),
        ("5D10 exploding on 9 or more counting 8 or more", "5D10x>=9cs>=8"),
        ("(1D8 + 2D6) keeping highest (size + 1)", "{1D8,1D6,1D6}kh2"),
        ("(1D8 + 1D6) rerolling size", "1D8rr=1+1D6rr=1"),
        ("worst_of(1D4, 2, 1D6 + 1)", "{1D4,2,1D6+1}kl1"),
        ("repeat(die(1, 0, -1), 4) + bonus_of(1D6 + 2) + dice_of(1D4 - 1)", "4DF+1D4+2"),
        ("repeat(1D6, 0) keeping highest 1", "0"),
    ],
)
def test_dice_in_rules(act, written, spelt):
    assert act(f"fact outcome = {written}")["facts"]["outcome"] == spelt


def test_reading_a_roll_sees_its_kept_dice(act):
    rules = """named roll some = (5D6 dropping lowest 1) + 10 named roll none = repeat(1D6, size - 1)
    fact outcome = "{count of some showing up to 3} {lowest die of some} {largest match of some}"
    rule empty when highest die of none is 0 and largest match of none is 0 say "Empty."
    """
    record = act(rules, dice={"some": [1, 3, 6, 3, 2]})
    assert (record["facts"]["outcome"], len(record["messages"])) == ("3 2 2", 1)
    assert "total is not enough" in failure(act, rules, dice={"some": 24}).message


def test_one_die_can_be_given_as_its_total(act):
    assert act("named roll one = 1D6 + 1 fact outcome = highest die of one", dice={"one": 4})["facts"] == {
        "outcome": 3
    }


@pytest.mark.parametrize(
    ("given", "health", "bare"),
    [
        ({}, 10, False),
        ({"health": "4", "bare": "yes"}, 4, True),
        ({"health": {"Head": 2}, "bare": ["Body"]}, 10, True),
        ({"health": {"from": 6, "head": 1}, "bare": {"from": ["body"], "body": False}}, 6, False),
    ],
)
def test_members_in_data(act, given, health, bare):
    record = act('fact outcome = "{target.health[body]} {target.bare.body}"', {"target": given})
    assert record["facts"]["outcome"] == f"{health} {'yes' if bare else 'no'}"


def test_a_member_is_chosen_for_each_target(act):
    rules = """rule hurt subtract size from target.health[spot]
    rule dent when target.plate[spot] exists subtract 1 from target.plate[spot].points"""
    record = act(rules, {"target": [{"plate": {"head": {}}}, {"health": 5}], "spot": ["head", "body"]})
    assert changes_of(record) == {
        "target@1.health.head": 9,
        "target@1.plate.head.points": 2,
        "target@2.health.body": 4,
    }
    assert failure(act, rules, {"size": 11}).path == "target.health.head"


def test_choices_added_later_are_members_too(tmp_path):
    base = HEADING + "fact outcome = new being(health = 4) rule hurt subtract 1 from target.health[spot]"
    record = load_layers(tmp_path, base, "extend choices part with tail").resolve("act", {"spot": "tail"})
    assert changes_of(record) == {"target.health.tail": 9}
    assert record["facts"]["outcome"] == {"health": {"head": 4, "body": 4, "tail": 4}}


@pytest.mark.parametrize(
    ("rules", "outcome"),
    [
        ("rule a divide outcome by 2 rule b finally multiply outcome by 2", 6),
        ("rule a multiply outcome by 2 rule b finally subtract 3 from outcome", 11),
        ("rule a keep outcome at most 5 rule b finally add 1 to outcome finally divide outcome by 4", 1),
        ("rule a finally set outcome = 2 rule b finally keep outcome at least 5 add 1 to outcome", 2),
        ("rule a when size > 1 finally set outcome = 2 rule b finally add 1 to outcome", 8),
        ("rule a set outcome = 1 finally set outcome = 2 rule b overrides a finally set outcome = 3", 3),
        ("fact outcome: whole from 0 = -3 rule a finally add 5 to outcome", 2),
        ("fact outcome = 3 only when size > 1 otherwise 0 rule a finally add 5 to outcome", 0),
    ],
)
def test_finally(act, rules, outcome):
    record = act(rules)
    assert record["facts"] == {"outcome": outcome}
    assert {step["fact"] for step in record["trace"]} <= {"outcome"}


def test_finally_on_a_field_checks_the_range_once(act):
    rules = "rule a subtract 15 from target.health[head] rule b finally keep target.health[head] at least 1"
    assert changes_of(act(rules)) == {"target.health.head": 1}


def test_so_far_leaves_out_every_rule_that_says_it(act):
    rules = """rule a add 1 to outcome
    rule b when outcome so far is 8 add 10 to outcome
    rule c multiply outcome by outcome so far
    rule d subtract outcome from target.life
    rule e when target.life so far is 1 say "Nearly."
    """
    record = act(rules)
    assert (record["facts"], len(record["messages"])) == ({"outcome": 144}, 1)
    assert [step["rule"] for step in record["trace"]] == ["a", "b", "c", "d", "e"]


def test_a_choice_after_the_roll_changes_no_dice(foes):
    for seed in range(20):
        plain, pushed = (
            foes.resolve("shoot", {"target": {}, "push_luck": x}, seed=seed) for x in (False, True)
        )
        assert all(roll in pushed["rolls"] for roll in plain["rolls"])
        assert ("attacker.luck" in changes_of(pushed)) is not plain["facts"]["hit"]


def test_a_question_follows_those_that_it_hangs_on(tmp_path):
    rules = """input duck: yes/no = no marked target_choice shown when pool > 9
    input push: yes/no = no marked actor_choice shown when not outcome so far
    fact outcome = not duck rule luck when push and not outcome so far set outcome = yes"""
    nodes = programs_of(load_layers(tmp_path, HEADING + rules)).named("act").action.nodes
    assert (nodes["duck"].follows, nodes["push"].follows) == (set(), {"duck"})


def test_totals_and_places(act):
    rules = "fact outcome = total of (size * place_of(target)) rule cost subtract outcome from actor.life"
    record = act(rules, {"target": [{}, {}, {}], "size": [3, None, 2]})
    assert (record["facts"], changes_of(record)) == ({"outcome": 11}, {"actor.life": -2})
    assert act(rules, {"size": 4})["facts"] == {"outcome": 4}


def test_a_total_names_the_target_that_lacks_a_value(act):
    rules = "extend record being field girth: whole in act fact outcome = total of target.girth"
    assert failure(act, rules, {"target": [{"girth": 1}, {}]}).path == "target@2.girth"


def test_an_exception_is_tested_after_the_rule_with_its_own_packs_names(tmp_path):
    base = HEADING + "fact outcome = 1 rule big when size > 1 multiply outcome by 5"
    rules = load_layers(tmp_path, base, "in act named roll fate = D6 disable rule big when fate is 1")
    assert rules.odds("act", {"size": 2})["of"] == {"outcome": {"1": "1/6", "5": "5/6"}}
    assert rules.resolve("act", {})["rolls"] == []


@pytest.mark.parametrize(
    ("effect", "before", "change"),
    [
        ("set target.mood = angry for size + 1 rounds", "calm", {"after": "angry", "lasts": {"rounds": 2}}),
        ("set target.mood = angry for 1 round", "angry", {"after": "angry", "lasts": {"rounds": 1}}),
        (
            "set target.mood = afraid until actor acts",
            "angry",
            {"after": "afraid", "lasts": {"until": "actor"}},
        ),
        (
            "set target.mood = angry until target acts",
            "calm",
            {"after": "angry", "lasts": {"until": "target@1"}},
        ),
        ("set target.mood = angry", "angry", {"after": "angry"}),
        (
            "set target.mood = angry for 2 rounds finally set target.mood = afraid",
            "calm",
            {"after": "afraid"},
        ),
        ("set target.mood = calm", "calm", None),
    ],
)
def test_durations(act, effect, before, change):
    rules = f"rule a {effect} rule b when size > 5 set target.mood = afraid for 2 rounds"
    expected = [{"path": "target@1.mood", "before": before, **change}] if change else []
    assert act(rules, {"target": [{"mood": before}]})["changes"] == expected


def test_no_new_word_is_reserved(tmp_path):
    words = (
        "finally for until acts once rounds round counting rerolling showing keeping total count so far die"
    )
    facts = "".join(f"fact {word} = {number} " for number, word in enumerate(words.split()))
    own = "function best_of(a: whole, b: whole) = a + b function place_of(a: whole) = a "
    rules = (
        f"{own} action act results sum {facts} fact sum = best_of(place_of(0), {' + '.join(words.split())})"
    )
    assert load_layers(tmp_path, rules).resolve("act", {})["facts"]["sum"] == 120


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ("named roll r = 4d6kh3", '"4d6kh3"'),
        ("named roll r = 4dF", '"4dF"'),
        ("named roll r = 4D6 keep highest 3", "`keeping highest 3`"),
        ("named roll r = 4D6 drop the lowest", "`dropping lowest 1`"),
        ("named roll r = 2D20 keeping highest", "`keeping highest 1`"),
        ("named roll r = 4D6 keeping 3", "`keeping highest 3`"),
        ("named roll r = 4D6 keeping best 3", "`keeping highest 3`"),
        ("named roll r = 2D20 with advantage", "`keeping highest 1`"),
        ("named roll r = 2D6 reroll 1", "`rerolling 1`"),
        ("named roll r = 2D6 rerolling 1s", "`rerolling 1`"),
        ("named roll r = 2D6 rerolling 1 or 2", "`rerolling up to 2`"),
        ("named roll r = 2D6 rerolling 2 or less", "`rerolling up to 2`"),
        ("named roll r = 2D6 exploding", "`exploding on 6`"),
        ("named roll r = 2D6 explodes on 6", "`exploding on 6`"),
        ("named roll r = 5D6 counting >= 5", "`counting 5 or more`"),
        ("named roll r = 5D6 counting 5+", "`counting 5 or more`"),
        ("named roll r = 2D20 keeping highest 1 * 2", "brackets"),
        ("named roll r = 4D6 keeping highest size + 1", "`(size + ...)`"),
        ("named roll r = 1D4 + 2D20 keeping highest 1", "`(2D20 keeping highest 1)`"),
        ("fact f = pool keeping highest 1", "where the roll is declared"),
        ("fact f = count of pool", "showing"),
        ("fact f = count of pool showing 5+", "`showing 5 or more`"),
        ("fact f = highest of pool", "`highest die of pool`"),
        ("fact f = highest die in pool", "`highest die of pool`"),
        ("fact f = highest die of size", "named roll"),
        ("fact f = sum of size", "`total of size`"),
        ("fact f = total_of(size)", "`total of`"),
        ("fact f = place of target", "`place_of(target)`"),
        ("fact f = place_of(size)", "`place_of(target)`"),
        ("fact f = target.health", "`target.health[head]`"),
        ("fact f = target.health[hed]", "`head`"),
        ("fact f = target.life[head]", "`for each`"),
        ("fact f = target.plate[spot].points", "exists"),
        ("fact f = outcome so far", "in such a rule"),
        ("extend record being\n  field f: whole for every part", "`for each part`"),
        ("extend record being\n  field f: whole per part", "`for each part`"),
        ("extend record being\n  field f: whole = 1 for each part", "`whole for each part = 1`"),
        ("extend record being\n  field f: whole for each plate", "choices part"),
        ("input f: whole for each part", "field"),
        ("rule r subtract 1 from target.health", "`target.health[head]`"),
        ("rule r multiply outcome by 2 finally", "`finally multiply"),
        ('rule r finally say "Done."', "`finally multiply"),
        ("rule r add 1 to outcome then multiply outcome by 2", "`finally multiply"),
        ("rule r when size so far > 1 add 1 to outcome", "Leave out `so far`"),
        ("rule r when outcome_so_far > 1 add 1 to outcome", "`outcome so far`"),
        ("rule r set target.mood = angry for 3 turns", "`for 3 rounds`"),
        ("rule r set target.mood = angry for 3", "`for 3 rounds`"),
        ("rule r set target.mood = angry for 1D4 rounds", "roll"),
        ("rule r set target.mood = angry until the end of the round", "`until attacker acts`"),
        ("rule r set target.mood = angry until actor's next turn", "`until attacker acts`"),
        ("rule r set target.mood = angry until size acts", "`actor`"),
        ("rule r set target.mood = angry for 0 rounds", "Change it"),
        ("rule r set target.mood = calm for 2 rounds", "Leave the time out"),
        ("rule r subtract 2 from target.life for 3 rounds", "yes/no field"),
        ("rule r set target.life = 2 for 3 rounds", "yes/no field"),
        ("rule r set outcome = 2 for 3 rounds", "yes/no field"),
        ("rule r add 1 to outcome\ndisable rule r if size > 1", "`when` instead"),
        ("rule r add 1 to outcome\ndisable rule r unless size > 1", "`when not"),
        (
            "input p: yes/no = no marked actor_choice shown when outcome > 1 rule r when p add 1 to outcome",
            "`so far`",
        ),
        ("input p: whole = 0 marked actor_choice, per_target", "other mark"),
        ('input p: whole = 0 marked target_choice rule r when total of p > 2 refuse "No."', "own choice"),
        (
            "named roll d = repeat(D6, outcome) fact f = d rule r when f so far > 1 add 1 to outcome",
            "A roll is made once",
        ),
    ],
)
def test_a_slip_gets_one_message_that_shows_the_way(tmp_path, slip, advice):
    rules = f"{HEADING}fact outcome = 7\n{slip}\n"
    (error,) = (
        each for each in review(write_pack(tmp_path, "p", rules)).diagnostics if each.severity == "error"
    )
    assert advice in error.help, error.render()
