"""The catalogue is whole, and every entry in it can be played."""

from collections import Counter

import pytest

import housebook
from housebook.model.search import entry_to_json
from housebook.ruleset import programs_of


@pytest.fixture(scope="module")
def rifts():
    return housebook.load("rifts-sdc")


@pytest.fixture(scope="module")
def entries(rifts):
    rules = programs_of(rifts).rules
    return [entry_to_json(rules.reader, entry) for entry in rules.schema.entries()]


def of_type(entries, record_type):
    return [entry for entry in entries if entry["catalog"]["type"] == record_type]


def heading(entry):
    return entry["catalog"]["source"].removeprefix("Rifts SDC Rules, ")


def test_each_listing_has_its_printed_rows_and_their_variants(entries):
    counts = Counter(heading(entry) for entry in entries if entry["catalog"]["type"] != "weapon")
    printed_and_added = {
        "Body Armor": (26, 1),
        "Force Fields": (8, 0),
        "Power Armor": (14, 1),
        "Robot Vehicles": (13, 1),
        "Vehicles": (31, 1),
        "Borgs and Robots (Unmanned)": (16, 1),
        "Mega-Damage Creatures": (136, 6),
    }
    assert {name: counts[name] for name in printed_and_added} == {
        name: sum(rows) for name, rows in printed_and_added.items()
    }


@pytest.mark.parametrize(
    ("listing", "multiplier"),
    [("Body Armor", 2), ("Power Armor", 5), ("Robot Vehicles", 7), ("Borgs and Robots (Unmanned)", 3)],
)
def test_listed_sdc_is_a_whole_mdc_converted(entries, listing, multiplier):
    figures = [entry["sdc"] for entry in entries if heading(entry) == listing and "sdc" in entry]
    assert {sdc % multiplier for sdc in figures} == {0}


def test_every_combatant_spawns_and_can_be_hurt(rifts, entries):
    for entry in of_type(entries, "combatant"):
        inputs = {"entry": entry["name"]}
        if "max_host_pr" in entry:
            inputs["host_pr"] = 0
        if "points" not in entry and "sdc" not in entry:
            is_machine = entry["nature"] == "machine"
            inputs |= {"entry": {"from": entry["name"], "sdc": 100}} if is_machine else {"mdc": 100}
        target = rifts.resolve("spawn", inputs, seed=1)["facts"]["combatant"]
        shot = {"weapon": "Sample rail gun", "target": target}
        record = rifts.resolve("attack", shot, dice={"strike_roll": 12}, seed=1)
        assert any(change["path"].startswith("target.") for change in record["changes"]), entry["name"]


def test_there_is_a_weapon_of_every_type_to_fire_at_once(rifts, entries):
    ready = [entry for entry in of_type(entries, "weapon") if "Abolisher" not in entry["name"]]
    types = programs_of(rifts).rules.schema.choices["weapon_type"].words
    assert {entry["type"] for entry in ready} == set(types)
    for entry in ready:
        inputs = {"attacker": {"ps": 20}, "weapon": entry["name"], "target": "Sample soldier"}
        assert rifts.resolve("attack", inputs, dice={"strike_roll": 12})["facts"]["damage"] > 0, entry["name"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("behemoth exploror", "The Behemoth Explorer"),
        ("MEPHISTO THE DECIEVER", "Mephisto the Deceiver"),
        ("Malingnous", "Malignous (insect)"),
        ("CS DEATH’S HEAD ARMORED TRANSPORT", "CS Death's Head Armored Transport"),
        ("“ROLLING THUNDER” ALL-PURPOSE VEHICLE", "Rolling Thunder All-Purpose Vehicle"),
    ],
)
def test_the_printed_name_finds_the_entry(rifts, typed, name):
    assert rifts.resolve("spawn", {"entry": typed})["facts"]["combatant"]["name"] == name


@pytest.mark.parametrize(
    ("action", "inputs", "wanted"),
    [
        ("spawn", {"entry": "Hydra"}, "mdc"),
        ("spawn", {"entry": "Tectonic Entity"}, "host_pr"),
        ("attack", {"weapon": "Colt .45", "target": {"armor": "Super-Hide"}}, "target.armor.sdc"),
        ("attack", {"weapon": "Abolisher cannon", "target": "Glitter Boy"}, "weapon.damage"),
    ],
)
def test_a_figure_that_the_source_lacks_is_asked_for(rifts, action, inputs, wanted):
    dice = {"strike_roll": 12} if action == "attack" else {}
    with pytest.raises(housebook.HousebookError, match=wanted):
        rifts.resolve(action, inputs, dice=dice)
