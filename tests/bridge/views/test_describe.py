from support.duel import copy_of_duel, in_memory
from support.packs import write_pack


def by_name(things):
    return {each["name"]: each for each in things}


def test_an_action_has_all_that_a_form_needs(wire):
    strike, fester = wire.call("describe")["actions"]
    inputs = by_name(strike["inputs"])
    assert by_name(strike["facts"])["damage"]["formula"] == "damage_roll + edge"
    assert list(inputs) == ["target", "weapon", "distance", "guard"]
    assert (inputs["target"]["required"], inputs["target"]["marks"]) == (True, ["several", "target"])
    assert inputs["distance"]["default"] == "1/2"
    assert inputs["distance"]["type"] == {
        "kind": "number",
        "name": None,
        "optional": False,
        "min": 0,
        "max": None,
    }
    assert {roll["name"]: roll["shared"] for roll in strike["rolls"]} == {
        "aim_roll": True,
        "damage_roll": True,
        "guard_roll": False,
    }
    assert (strike["results"], strike["repeats"], fester["repeats"]) == (
        ["hit", "damage"],
        None,
        {"rounds": 2},
    )


def test_what_a_house_pack_adds_appears_by_itself(tmp_path):
    copy_of_duel(tmp_path)
    rules = """
        extend choices kind with whip
        extend record fighter
          field lucky: yes/no = no
        in strike
        input nerve: whole = target.health
    """
    house = write_pack(tmp_path, "house", rules, ["duel"], "options: {edge: 2}")
    with in_memory(tmp_path, house) as wire:
        described = wire.call("describe")
    assert by_name(described["choices"])["kind"]["values"] == ["blade", "bow", "whip"]
    assert by_name(described["records"])["fighter"]["fields"][-1]["default"] is False
    assert described["options"][0]["default"] == 2
    nerve = by_name(described["actions"][0]["inputs"])["nerve"]
    assert not nerve["required"]
    assert "default" not in nerve
