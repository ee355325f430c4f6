import pytest

import housebook
from support.packs import failure, write_pack

RULES = """
choices kind = none, rail_gun
record armor
  field name: text = "armor"
  field points: whole from 0
  field rating: optional whole
record body
  field name: text = "Someone"
  field health: whole
  field weight: number = 1
  field brave: yes/no = no
  field kind: optional kind
  field punch: dice = 1D4
  field armor: optional armor
action test
input target: body
"""
ARMOR = """
type: armor
entries:
  - {name: The Gladiator, aliases: [Gladiater], points: 140, rating: 16}
  - {name: Half Gladiator, from: The Gladiator, points: 80}
"""
BODIES = """
type: body
defaults: {brave: yes}
entries:
  - {name: Émile d'Arc, health: 30, armor: Gladiator}
  - {name: Coward, health: 5, brave: no}
  - {name: Tall coward, from: Coward}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_pack(tmp_path_factory.mktemp("reader"), "base", RULES, armor=ARMOR, bodies=BODIES)


@pytest.fixture(scope="module")
def read(folder):
    rules = housebook.load(folder)
    return lambda target: rules.resolve("test", {"target": target})["inputs"]["target"]


@pytest.mark.parametrize(
    ("field", "sent", "meant"),
    [
        ("health", "30", 30),
        ("health", " +30 ", 30),
        ("health", "−4", -4),
        ("health", "007", 7),
        ("health", 30.0, 30),
        ("health", "1,250", 1250),
        ("weight", 0.1, "1/10"),
        ("weight", "3/5", "3/5"),
        ("brave", "TRUE", True),
        ("brave", "No", False),
        ("brave", 1, True),
        ("name", "No", "No"),
        ("name", 7, "7"),
        ("kind", "Rail Gun", "rail_gun"),
        ("kind", "none", "none"),
        ("kind", None, None),
        ("armor", "none", None),
        ("punch", 3, "3"),
        ("punch", "2d6 x 10", "2D6x10"),
    ],
)
def test_values_as_sheets_send_them(read, field, sent, meant):
    assert read({field.upper(): sent}) == {field: meant}


@pytest.mark.parametrize(
    ("field", "sent", "said"),
    [
        ("health", "1,5", "no comma"),
        ("health", "1.000", "two ways"),
        ("weight", "1,500", "no comma"),
        ("health", 1.5, "whole number"),
        ("health", True, "not yes"),
        ("health", "", "whole number"),
        ("health", None, "not nothing"),
        ("health", float("nan"), "whole number"),
        ("health", 10**400, "too large"),
        ("weight", "1/0", "a number"),
        ("brave", "maybe", "yes or no"),
        ("brave", 2, "yes or no"),
        ("name", False, "text"),
        ("kind", "railgn", "rail_gun"),
        ("helth", 1, "health"),
        ("armor", "Gladiatr", "The Gladiator"),
        ("punch", "1D4 or 1D6", "or 1D6"),
    ],
)
def test_a_bad_value_names_its_field(read, field, sent, said):
    error = failure(read, {field: sent})
    assert error.path == f"target.{field}"
    assert said in str(error)


def test_a_key_given_twice_in_different_cases(read):
    assert failure(read, {"health": 1, "Health": 2}).code == "duplicate-key"


@pytest.mark.parametrize("name", ["The Gladiator", "gladiator", "THE  GLADIATOR.", "Gladiater"])
def test_catalogue_names_are_forgiving(read, name):
    assert read({"armor": name})["armor"] == {"name": "The Gladiator", "points": 140, "rating": 16}


def test_from_changes_only_what_is_given(read):
    assert read({"from": "emile darc", "health": 1, "armor": {"points": 64}}) == {
        "name": "Émile d'Arc",
        "brave": True,
        "health": 1,
        "armor": {"name": "The Gladiator", "points": 64, "rating": 16},
    }
    assert read("Émile d’Arc")["armor"]["points"] == 140


def test_a_variant_keeps_what_its_origin_says_over_the_files_defaults(read):
    assert read("Tall coward") == {"name": "Tall coward", "brave": False, "health": 5}


def test_amending_an_entry_reaches_all_that_are_made_from_it(folder):
    house = write_pack(
        folder.parent, "house", "", ["base"], armor="type: armor\nentries: [{amend: Gladiator, rating: 12}]"
    )
    record = housebook.load(house).resolve("test", {"target": {"armor": "Half Gladiator"}})
    assert record["inputs"]["target"]["armor"] == {"name": "Half Gladiator", "points": 80, "rating": 12}
