"""examples/one-vehicle is one story: each request must start from what the ones before it gave."""

from functools import cache

import pytest
import yaml

import housebook
from support.docs import ROOT

load = cache(housebook.load)


def play(name):
    text = (ROOT / "examples" / "one-vehicle" / name).read_text(encoding="utf-8")
    return [
        load(request["rules"]).resolve(request["action"], request["inputs"], dice=request.get("dice"), seed=1)
        for request in yaml.safe_load_all(text)
    ]


@pytest.fixture(scope="module")
def chase():
    return play("3-chase.yaml")


def test_the_rifts_block_is_the_converted_one_and_the_catalogues():
    converted, shot = play("1-rifts-sdc.yaml")
    block = shot["inputs"]["target"]
    listed = load("rifts-sdc").resolve("spawn", {"entry": "SAMAS"})["inputs"]["entry"]
    assert block["sdc"] == converted["facts"]["sdc"] == listed["sdc"] == 1250
    assert block["pr"] == listed["pr"]
    assert shot["changes"] == [{"path": "target.sdc", "before": 1250, "after": 1236}]


def test_both_games_start_from_the_same_figure():
    rifts, feng_shui = (play(name)[0]["inputs"]["mdc"] for name in ("1-rifts-sdc.yaml", "2-feng-shui.yaml"))
    assert int(rifts) == feng_shui == 250


def test_the_chase_carries_each_result_forward(chase):
    built, converted = play("2-feng-shui.yaml")
    unhurt = {"speed": 0, "speed_shed": 0, "wounds": 0}
    state = {"Vulture": built["facts"]["vehicle"] | unhurt, "Mobster Cadillac": unhurt | {"speed": 14}}
    for record in chase:
        for role in {"actor", "attacker", "target"} & set(record["inputs"]):
            given = unhurt | record["inputs"][role]
            known = state[given["name"]]
            assert {name: known.get(name, value) for name, value in given.items()} == given
        for change in record["changes"]:
            role, field = change["path"].split(".")
            state.get(record["inputs"][role]["name"], {})[field] = change["after"]
    assert chase[2]["inputs"]["weapon"] == chase[6]["inputs"]["weapon"] == converted["facts"]["weapon"]
    assert (state["Mobster Cadillac"]["wounds"], state["Mobster Cadillac"]["condition"]) == (20, "out")
    assert (state["Vulture"]["wounds"], state["Vulture"]["speed_shed"]) == (0, 0)


def test_the_chase_goes_as_its_comments_say(chase):
    _, bridge, closing, _, answer, _, last = chase
    assert (bridge["facts"]["action_value"], bridge["facts"]["success"]) == (10, True)
    assert closing["facts"]["closing_bonus"] == 3
    assert (answer["facts"]["braking_bonus"], answer["facts"]["hit"]) == (6, False)
    assert any("Survivors from Mobster Cadillac: 5" in message["text"] for message in last["messages"])
