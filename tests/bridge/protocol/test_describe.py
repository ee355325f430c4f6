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


def test_a_form_can_start_from_an_example_that_is_whole_and_not_refused(tmp_path):
    rules = """
        action pay input price: whole input tip: whole = 0 input payer: text
        rule free when price is 0 refuse "It is free."
        example "a" given price = 0, payer = "Al" expect to refuse "free"
        example "b" given price = 1 expect price is 1
        example "c" given price = 2, tip = 1, payer = "Bo" expect price is 2
    """
    with in_memory(tmp_path, write_pack(tmp_path, "shop", rules)) as wire:
        assert wire.call("describe")["actions"][0]["sample"] == {"price": 2, "payer": "Bo"}


def test_two_packs_of_one_name_have_ids_of_their_own_which_outlast_an_edit(tmp_path):
    def id_of(parent, rules):
        with in_memory(tmp_path, write_pack(tmp_path / parent, "house", rules)) as wire:
            return wire.call("describe")["pack_id"]

    assert id_of("mine", "") == id_of("mine", "action rest") != id_of("yours", "")
