import pytest

import housebook
from housebook.service.describe import describe
from housebook.service.form import form
from housebook.service.requests import Request

BOW_ONLY = {"distance", "weapon.arrows"}


@pytest.mark.parametrize(
    ("inputs", "hidden"),
    [
        ({}, set()),
        ({"weapon": "Longbow"}, set()),
        ({"weapon": "Sabre"}, BOW_ONLY),
        ({"weapon": "Sab"}, set()),
        ({"WEAPON": {"from": "Sabre", "damage": "2D"}, "distance": "far", "colour": 1}, BOW_ONLY),
        ({"weapon": {"from": "Sab", "kind": "blade"}}, BOW_ONLY),
        ({"target": {"health": "-", "charm": {"uses": "x"}}}, {"target.charm.uses"}),
        ({"target": [{"charm": {}}, {"charm": {}}]}, {"target.charm.uses"}),
        ({"target": [{"charm": {}}, {"charm": {"power": 1}}]}, set()),
        ({"weapon": "Sabre", "target": []}, BOW_ONLY),
    ],
)
def test_only_what_is_known_not_to_apply_is_hidden(wire, inputs, hidden):
    assert set(wire.call("form", action="strike", inputs=inputs)["hidden"]) == hidden


def test_a_form_gives_away_nothing_of_the_dice(wire):
    assert {tuple(wire.call("form", action="strike", seed=seed)["hidden"]) for seed in range(20)} == {()}


@pytest.mark.parametrize(
    ("target", "due", "at_fault"),
    [
        ({"poisoned": True, "health": 3}, True, None),
        ({"poisoned": True, "health": 0}, False, None),
        ({}, False, None),
        ({"poisoned": True}, False, "target.health"),
        ({"poisoned": "badly", "health": 3}, False, "target.poisoned"),
    ],
)
def test_whether_a_periodic_action_is_due(wire, target, due, at_fault):
    answer = wire.call("form", action="fester", inputs={"target": target})
    assert (answer["due"], answer["problem"] and answer["problem"]["path"]) == (due, at_fault)


@pytest.mark.parametrize(
    ("inputs", "rolls"),
    [
        ({}, {"damage_roll": None, "guard_roll": "1D20"}),
        ({"weapon": "Sabre", "guard": "none"}, {"damage_roll": "2D6"}),
        ({"weapon": {"damage": "4"}, "guard": "dodge"}, {"guard_roll": "1D20"}),
        (
            {"weapon": "Longbow", "target": [{}, {}, {}], "guard": ["none", "parry", None]},
            {"damage_roll": "1D8", "guard_roll@2": "1D20", "guard_roll@3": "1D20"},
        ),
    ],
)
def test_only_the_rolls_that_may_be_made_are_listed_with_their_dice(wire, inputs, rolls):
    listed = wire.call("form", action="strike", inputs=inputs, dice={"aim_roll": 1})["rolls"]
    assert {each["name"]: each["dice"] for each in listed} == {"aim_roll": "1D20", **rolls}


@pytest.mark.parametrize("game", ["rifts-sdc", "riftshui"])
def test_every_sample_resolves_and_makes_only_rolls_that_were_listed(game):
    rules = housebook.load(game)
    samples = {each["name"]: each["sample"] for each in describe(rules)["actions"] if each["sample"]}
    assert len(samples) >= 8
    for action, inputs in samples.items():
        listed = {each["name"]: each["dice"] for each in form(rules, Request(action, inputs))["rolls"]}
        for seed in range(40):
            for roll in rules.resolve(action, inputs, seed=seed)["rolls"]:
                assert not roll["faces"] or listed[roll["name"]] in (roll["dice"], None)
