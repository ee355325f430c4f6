"""What the workbench starts from."""

import pytest

from housebook import load
from housebook.service.describe import describe
from housebook.service.fights import chances, read_fight
from housebook.service.sample_fight import sample_fight
from support.packs import write_pack

GAME = """
record sword
  field name: text = "Sword"
  field sharp: yes/no = yes
record knight
  field name: text = "Knight"
  field lives: whole = 1
  field moves: whole = 0
  field spare: optional sword
turns of knight
  opened by ready
  standing while lives > 0
  acting while moves > 0
action ready
input target: knight
  marked target
rule fresh
  set target.moves = 1
action cut
input attacker: knight
  marked actor
input target: knight
  marked target
input blade: sword
input ducks: yes/no = no
  marked target_choice
rule cuts
  subtract 1 from attacker.moves
  subtract 1 from target.lives
example "A cut"
  given attacker.moves = 1, Target.lives = 2, blade.sharp = no
  expect target.lives afterwards is 1
"""
FIGHT = """
sides:
  No: {stats: {name: 007, Lives: 2, spare: {sharp: no}}, does: {action: Cut, inputs: {blade: {sharp: no}}}}
  Yes: {stats: {}, count: 2, answers: {ducks: [yes, no]}}
"""


def test_a_house_pack_starts_from_the_fight_and_the_examples_beneath_it(tmp_path):
    game = write_pack(tmp_path, "game", GAME)
    house = load(write_pack(tmp_path, "house", "", ["game"]))
    assert describe(house)["actions"][1]["sample"] == {
        "attacker": {"moves": 1},
        "target": {"lives": 2},
        "blade": {"sharp": False},
    }
    assert sample_fight(house) is None

    (game / "fight.yaml").write_text(FIGHT)
    (one,), (other,) = sample_fight(house)["sides"].values()
    assert one["stats"] == {"name": "007", "lives": 2, "spare": {"sharp": False}}
    assert one["does"] == [{"action": "cut", "inputs": {"blade": {"sharp": False}}}]
    assert (other["count"], other["answers"]) == (2, {"ducks": True})


@pytest.mark.parametrize("pack", ["rifts-sdc", "riftshui"])
def test_either_side_can_win_a_shipped_games_fight(pack):
    rules = load(pack)
    fight, _ = read_fight(sample_fight(rules), trials=12, seed=1)
    found = chances(rules, fight, lambda *_: None)
    assert min(found["wins"].values()) > 0
    assert found["notes"] == []
