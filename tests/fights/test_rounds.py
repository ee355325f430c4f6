"""Time, gear and answers within one fight."""

import pytest

from housebook import HousebookError
from support.fights import DUEL_RULES, duellist, events, story, tally
from support.packs import changes_of, load_layers

HOUSE = """
record pistol
  field name: text = "pistol"
  field shots: whole from 0
  field jammed: yes/no = no
choices guard = none, duck, block
extend record duellist
  field dazed: yes/no = no
  field bleeding: yes/no = no
  field ducks: whole = 0

replace turns of duellist
  opened by ready
  standing while lives > 0
  acting while moves_left > 0 and not dazed
  order by lowest moves - moves_left, highest initiative

action hex
input attacker: duellist marked actor
input target: duellist marked target
input span: whole = 0
input again: yes/no = no
rule once when target.dazed and not again refuse "Dazed already."
rule hexing subtract 1 from attacker.moves_left
rule for_rounds when span > 0 set target.dazed = yes for span rounds
rule for_a_turn when span is 0 set target.dazed = yes until attacker acts
rule for_ever when span is -1 set target.dazed = yes until target acts

action cut
input attacker: duellist marked actor
input target: duellist marked target
rule cut_once when target.bleeding refuse "Cut already."
rule cutting subtract 1 from attacker.moves_left set target.bleeding = yes

action bleed
  repeats every 2 rounds while target.bleeding
input target: duellist marked target
rule losing_blood subtract 1 from target.lives

action shoot results on_target
input attacker: duellist marked actor
input target: duellist marked target
input gun: pistol marked gear
input guard: guard = none marked target_choice shown when on_target
fact on_target = aim > 3
shared roll aim = 1D6
rule empty when gun.shots is 0 refuse "Empty."
rule jam when gun.jammed refuse "Jammed."
rule no_blocking when guard is block refuse "Shots cannot be blocked."
rule firing subtract 1 from gun.shots subtract 1 from attacker.moves_left
rule ducking when guard is duck add 1 to target.ducks

action load
input attacker: duellist marked actor
input gun: pistol marked gear
rule loading set gun.shots = 2 subtract 1 from attacker.moves_left
"""


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return load_layers(tmp_path_factory.mktemp("packs"), DUEL_RULES, HOUSE)


def rounds_of(shown, kind, who):
    return [each["round"] for each in events(shown, kind) if each["who"] == who]


def hexer(span, again=False, **stats):
    return duellist("R", {"action": "hex", "inputs": {"span": span, "again": again}}, **stats)


def test_a_duration_ends_as_its_round_begins(rules):
    shown = story(rules, hexer(2, quickness=-9), duellist("B", skill=0), max_rounds=6)
    assert rounds_of(shown, "turn", "B") == [1, 3, 5]
    assert rounds_of(shown, "waits", "R") == [2, 4, 6]


def test_a_renewed_duration_goes_on_and_a_value_held_for_good_gains_no_end(rules):
    renewed = story(rules, hexer(2, True, quickness=-9), duellist("B", skill=0), max_rounds=5)
    held = story(rules, hexer(1, True), duellist("B", skill=0, dazed=True), max_rounds=3)
    assert (rounds_of(renewed, "turn", "B"), events(renewed, "runs_out")) == ([1], [])
    assert events(held, "runs_out") == []


def test_a_duration_ends_as_a_turn_starts_or_with_a_round_that_has_none(rules):
    shown = story(rules, hexer(0, quickness=-9), duellist("B", skill=0), max_rounds=2)
    assert [(each["kind"], each["who"]) for each in shown["rounds"][1][2:]] == [
        ("runs_out", "B"),
        ("turn", "R"),
    ]
    never = story(rules, hexer(-1, quickness=-9), duellist("B", skill=0), max_rounds=5)
    assert rounds_of(never, "runs_out", "B") == [3, 5]
    before_its_turn = story(rules, hexer(-1, quickness=9), duellist("B", skill=0), max_rounds=3)
    assert rounds_of(before_its_turn, "runs_out", "B") == [2, 3]


def test_a_duration_may_be_running_as_the_fight_begins(rules):
    def turns_of_b(lasts):
        blue = duellist("B", skill=0, dazed=True, lasts={"dazed": lasts})
        return rounds_of(story(rules, duellist("R", skill=0), blue, max_rounds=3), "turn", "B")

    ends = (1, {"rounds": 3}, {"until": "R"}, {"until": "B"}, {"rounds": 3, "until": ["R"]})
    assert list(map(turns_of_b, ends)) == [[1, 2, 3], [3], [1, 2, 3], [2, 3], [3]]
    for lasts, said in (
        ({"lives": 1}, "`lives` cannot"),
        ({"dazd": 1}, "`dazd`"),
        ({"dazed": {"until": "Q"}}, "called `Q`"),
        ({"dazed": {}}, "needs `rounds` or `until`"),
    ):
        with pytest.raises(HousebookError, match=said):
            story(rules, duellist("R"), duellist("B", lasts=lasts))


def test_two_ends_for_one_field_are_told_apart(tmp_path):
    house = """
    extend record duellist field open: yes/no = no
    action sweep
    input attacker: duellist marked actor
    input target: duellist marked target, several
    rule opening set attacker.open = yes until target acts
    """
    with pytest.raises(HousebookError, match="yes until target@1 acts and another yes until target@2 acts"):
        load_layers(tmp_path, DUEL_RULES, house).resolve("sweep", {"attacker": {}, "target": [{}, {}]})


def test_gear_that_only_time_changes_is_not_taken_for_steady(rules):
    does = [{"action": "shoot", "inputs": {"gun": {"shots": 99, "jammed": True}}}]
    red = duellist("R", does, lasts={"gun.jammed": 50})
    shown = story(rules, red, duellist("B", skill=0), max_rounds=51)
    assert rounds_of(shown, "turn", "R") == [50, 51]


def test_a_repeating_action_counts_from_when_its_condition_began_and_can_end_the_fight(rules):
    red = [duellist("R", "cut", skill=0, bleeding=True, lives=9)]
    shown = story(rules, red, [duellist("A", [], lives=1), duellist("B", [], lives=2)])
    assert [rounds_of(shown, "repeat", who) for who in "RAB"][:2] == [[3, 5, 7], [3, 5, 7]]
    assert rounds_of(shown, "repeat", "B") == [5, 7]
    assert (shown["winner"], shown["rounds"][-1][-1]["kind"]) == ("Red", "falls")


def test_gear_keeps_its_wear_and_answers_are_given_only_when_asked_and_allowed(rules):
    does = [{"action": "shoot", "inputs": {"gun": {"shots": 1}}}, "load"]
    blue = duellist("B", [], answers={"guard": ["block", "duck"]})
    turns = [
        each["record"] for each in events(story(rules, duellist("R", does), blue, max_rounds=16), "turn")
    ]
    assert [each["action"] for each in turns[:5]] == ["shoot", "load", "shoot", "shoot", "load"]
    shots = [each for each in turns if each["action"] == "shoot"]
    ducked = ["target.ducks" in changes_of(each) for each in shots]
    assert ducked == [each["facts"]["on_target"] for each in shots]
    assert 0 < sum(ducked) < len(ducked)


def test_other_rules_meet_the_same_dice_without_what_they_do_not_know(rules, tmp_path):
    base = load_layers(tmp_path, DUEL_RULES)
    red = duellist("R", ["lunge", "cut"], ducks=1, answers={"guard": "duck"})
    found = tally(rules, red, duellist("B"), trials=50, against=base)
    assert (found["wins"], found["rounds"]) == (found["against"]["wins"], found["against"]["rounds"])
    assert found["against"]["notes"] == [
        "Left out, as these rules do not know them: target.ducks=1, the action cut, the answer guard."
    ]


def test_two_who_bleed_out_together_both_fall(rules):
    shown = story(rules, *([duellist(name, [], bleeding=True, lives=1)] for name in "RB"))
    assert (shown["winner"], shown["standing"]) == (None, [])
