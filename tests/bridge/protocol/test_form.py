import pytest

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
