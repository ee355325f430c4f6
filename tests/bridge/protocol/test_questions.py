from support.duel import STRIKE, SURE_HIT, append, copy_of_duel, in_memory

THREE = [{"health": 9}, {"health": 0}, {"health": 9, "armed": False}]


def asked(wire, aim_roll=15, **inputs):
    answer = wire.call(
        "questions", action="strike", inputs={"weapon": "Sabre", **inputs}, dice={"aim_roll": aim_roll}
    )
    return {each["target"]: each["choices"] for each in answer["questions"]}


def test_each_target_is_offered_what_the_rules_allow_it(wire):
    assert asked(wire, target=THREE) == {1: ["none", "dodge", "parry"], 3: ["none", "dodge"]}


def test_nobody_is_asked_about_a_miss(wire):
    assert asked(wire, aim_roll=2, target=THREE) == {}


def test_an_answer_already_given_is_not_asked_for(wire):
    assert list(asked(wire, target=THREE, Guard=["dodge", None, None])) == [3]
    assert asked(wire, target=THREE, guard="none") == {}


def test_the_target_sees_only_what_is_announced(wire):
    [question] = wire.call("questions", **SURE_HIT)["questions"]
    assert question["facts"] == {"aim": 16}
    assert [(roll["name"], roll["total"]) for roll in question["rolls"]] == [("aim_roll", 15)]


def test_the_seed_resolves_to_the_strike_that_was_announced(wire):
    answers = [wire.call("questions", seed=seed, **STRIKE) for seed in range(8)]
    announced = {each["seed"]: each["questions"][0]["facts"]["aim"] for each in answers if each["questions"]}
    dodging = {"action": "strike", "inputs": {**STRIKE["inputs"], "guard": "dodge"}}
    assert len(set(announced.values())) > 1
    assert {
        seed: wire.call("preview", seed=seed, **dodging)["facts"]["aim"] for seed in announced
    } == announced


def test_nobody_is_asked_about_an_action_that_is_refused_anyway(wire):
    inputs = {"weapon": {"from": "Longbow", "arrows": 0}, "target": THREE}
    fault = wire.fault("questions", action="strike", inputs=inputs, dice={"aim_roll": 15})
    assert [reason["rule"] for reason in fault["reasons"]] == ["empty_quiver"]


def test_a_target_whose_default_is_refused_is_still_asked(tmp_path):
    pack = copy_of_duel(tmp_path)
    append(pack / "duel.rules", 'in strike\nrule no_standing_still\n when guard is none\n refuse "Move."')
    with in_memory(tmp_path, pack) as wire:
        assert asked(wire, target={"health": 9}) == {1: ["dodge", "parry"]}


def test_a_key_meets_the_same_dice_each_time(wire):
    first, second, other = (wire.call("questions", **SURE_HIT, key=key)["seed"] for key in ("a", "a", "b"))
    assert first == second != other
    assert wire.call("questions", **SURE_HIT, key="a", seed=7)["seed"] == 7


LUCK = """
in strike
input push_luck: yes/no = no
  marked actor_choice
  shown when aim so far < 10
input boast: yes/no = no
  marked actor_choice
rule lucky
  when push_luck and aim so far < 10
  add 20 to aim
"""


def test_questions_come_in_rounds_and_the_actor_sees_only_what_led_to_its_own(tmp_path):
    pack = copy_of_duel(tmp_path)
    append(pack / "duel.rules", LUCK)
    request = {"action": "strike", "dice": {"aim_roll": 2}, "seed": 1}
    inputs = {"weapon": "Sabre", "target": THREE}
    with in_memory(tmp_path, pack) as wire:

        def round_after(**answers):
            found = wire.call("questions", **request, inputs=inputs | answers, asked=list(answers))
            return found["questions"]

        luck, boast = round_after()
        assert (luck["target"], luck["choices"], luck["default"]) == (None, [True, False], False)
        assert luck["facts"] == {"aim@1": 3, "aim@2": 3, "aim@3": 3}
        assert [(roll["name"], roll["total"]) for roll in luck["rolls"]] == [("aim_roll", 2)]
        assert (boast["input"], boast["facts"], boast["rolls"]) == ("boast", {}, [])
        assert round_after(push_luck=False, boast=False) == []
        guards = round_after(push_luck=True, boast=False)
        assert [(each["target"], each["facts"]) for each in guards] == [(1, {"aim": 23}), (3, {"aim": 23})]

        # Without `asked`, only targets are asked.
        request["dice"] = {"aim_roll": 15}
        assert [each["input"] for each in round_after()] == ["boast", "guard", "guard"]
        assert asked(wire, target=THREE) == {1: ["none", "dodge", "parry"], 3: ["none", "dodge"]}


def test_a_question_waits_for_the_one_that_it_depends_on(tmp_path):
    pack = copy_of_duel(tmp_path)
    rules = "in strike\ninput shrug: yes/no = no\n marked actor_choice\n shown when guard is none\n"
    append(pack / "duel.rules", rules)
    with in_memory(tmp_path, pack) as wire:
        rounds = [wire.call("questions", **SURE_HIT, asked=done)["questions"] for done in ([], ["Guard"])]
        assert [[each["input"] for each in found] for found in rounds] == [["guard"], ["shrug"]]
        assert wire.fault("questions", **SURE_HIT, asked=["gaurd"])["code"] == "unknown-input"
