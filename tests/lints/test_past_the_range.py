import pytest

import housebook
from housebook.review import review
from support.packs import changes_of, write_pack

GAME = """
record fighter
  field breath: whole from 0 to 9 = 5
  field nerve: optional whole from 0
  field grit: whole from 0 = 5
action attack results hit
input attacker: fighter = new fighter() marked actor
input target: fighter = new fighter() marked target, several
input effort: whole from 0 = 0
shared roll aim_roll = D20
fact hit = aim_roll >= 10
rule tiring subtract min(attacker.breath, 1) from attacker.breath
rule grinding when hit subtract 1 from target.grit keep target.grit at least 0
"""


def diagnostics_of(folder, rule):
    write_pack(folder, "game", GAME)
    return review(write_pack(folder, "house", f"in attack\nrule mine\n  {rule}", ["game"])).diagnostics


@pytest.mark.parametrize(
    ("rule", "inputs", "path", "after"),
    [
        ("when hit subtract 2 from target.nerve", {"target": {"nerve": 1}}, "target.nerve", 0),
        ("when aim_roll > 14 finally subtract 2 from target.grit", {"target": {"grit": 2}}, "target.grit", 0),
        ("when hit add 3 to target.breath", {"target": {"breath": 8}}, "target.breath", 9),
        (
            "when effort <= attacker.breath subtract effort from attacker.breath",
            {"effort": 5},
            "attacker.breath",
            0,
        ),
        (
            "when count_of(target) > 2 subtract 1 from attacker.nerve",
            {"attacker": {"nerve": 1}, "target": [{}, {}, {}]},
            "attacker.nerve",
            0,
        ),
    ],
)
def test_the_advice_stops_the_field_at_its_edge(tmp_path, rule, inputs, path, after):
    [warning] = diagnostics_of(tmp_path, rule)
    assert warning.code == "past-the-range"
    mended = write_pack(tmp_path, "house", f"in attack\n{warning.mended}", ["game"])
    assert review(mended).diagnostics == []
    assert changes_of(housebook.load(mended).resolve("attack", inputs, dice={"aim_roll": 15}))[path] == after


@pytest.mark.parametrize(
    "rule",
    [
        "when hit and target.nerve >= 2 subtract 2 from target.nerve",
        "when hit subtract min(2, target.breath) from target.breath",
        "when aim_roll > 14 subtract 2 from target.grit",
        "when hit add 2 to target.nerve",
    ],
)
def test_a_change_that_has_room_is_left_alone(tmp_path, rule):
    assert diagnostics_of(tmp_path, rule) == []
