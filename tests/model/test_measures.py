import pytest

import housebook
from housebook.service.describe import describe
from support.packs import failure, load_layers, write_pack

RULES = """
unit feet = "feet", "ft", "'"
  measures length
unit miles = "miles", "mile"
  worth 5280 feet
unit meters = "m"
  worth 1 / 0.3048 feet
unit heavy = "Hv."
record bow
  field reach: whole from 0 = 0
    measured in feet
action shoot
  results far
in shoot
input bow: bow = new bow()
input away: whole from 0 = 0
  measured in feet
  marked distance
input hurt: dice = 0
fact far = away + bow.reach
"""


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return housebook.load(write_pack(tmp_path_factory.mktemp("measures"), "bows", RULES))


def test_lengths_are_read_in_the_declared_unit(rules):
    typed = {
        "1,200 feet (365 m)": 1200,
        "150'": 150,
        "2 miles": 10560,
        "1/2 Mile": 2640,
        " 900FT. ": 900,
        "100 m": 328,
        "1,000 m": 3281,
        "300": 300,
        "+ 3": 3,
        7: 7,
    }
    for text, feet in typed.items():
        assert rules.resolve("shoot", {"away": text})["facts"]["far"] == feet
        assert rules.resolve("shoot", {"bow": {"reach": text}})["facts"]["far"] == feet


def test_anything_else_after_the_number_is_refused(rules):
    unclear = [
        "1,5 miles",
        "1.200 m",
        "2.5 ft",
        "100-200 ft",
        "5'6",
        "3 Hv.",
        "90 ft+",
        "melee",
        "1 1/2 miles",
    ]
    for text in [*unclear, "300 feet (600 under water)", "300 feet (x2)", "30 feet per level"]:
        assert failure(rules.resolve, "shoot", {"away": text}).code == "wrong-type", text
    assert failure(rules.resolve, "shoot", {"away": "-1 mile"}).code == "out-of-range"
    assert failure(rules.resolve, "shoot", {"hurt": "900 ft"}).code == "bad-dice"


def test_a_distance_is_described_with_its_units(rules):
    described = describe(rules)
    away = next(each for each in described["actions"][0]["inputs"] if "distance" in each["marks"])
    unit = next(each for each in described["units"] if each["name"] == away["type"]["unit"])
    assert (unit["spelling"], unit["worth"]["ft"], unit["worth"]["mile"]) == ("feet", 1, 5280)


def test_a_changed_field_keeps_its_unit_and_a_house_can_add_one(tmp_path):
    house = 'unit chains = "chains" worth 66 feet\nextend record bow\n  change field reach: whole from 1 = 5'
    record = load_layers(tmp_path, RULES, house).resolve("shoot", {"bow": {"reach": "2 chains"}})
    assert record["facts"]["far"] == 132


@pytest.mark.parametrize(
    ("house", "said"),
    [
        ("record rope field long: whole measured in fete", "Did you mean `feet`?"),
        ("record rope field long: text measured in feet", "only numbers are measured"),
        ('unit leagues = "leagues" worth 3 miles', "says what it `measures`"),
        ('unit specks = "specks" worth 1 / 0 feet', "cannot have a 0"),
        ('unit rods = "r" worth 16.5 feet\nunit reeds = "R." worth 9 feet', "duplicate-name"),
    ],
)
def test_mistakes_in_declaring_units(tmp_path, house, said):
    error = failure(load_layers, tmp_path, RULES, house)
    assert said in f"{error.code} {error}"
