import pytest

from housebook.review import review
from support.packs import write_pack

GAME = """
choices kind = sling, bomb, curse
ordered choices size = small, human, large
option gritty: yes/no = no
record shield
  field points: whole from 0
record fighter
  field name: text = "Someone"
  field size: size = human
  field health: whole
  field shield: optional shield
action attack
  results hit, damage
input attacker: fighter
input target: fighter
input kind: kind
input yards: whole from 0
input wind: number = 0
input bonus: optional whole
shared roll aim_roll = D20
fact aim = aim_roll + (bonus or else 0)
fact hit = aim >= 10
fact damage = 4
fact burn = 1
  only when kind is bomb otherwise 0
"""


@pytest.fixture
def lint(tmp_path):
    """The diagnostics of house rules, written in `attack`, over a small game."""

    def run(rules, beneath="", coverage=False):
        write_pack(tmp_path, "game", GAME + beneath)
        house = write_pack(tmp_path, "house", f"in attack {rules}", ["game"])
        return review(house, coverage).diagnostics

    return run


@pytest.fixture
def places(lint):
    return lambda *arguments: [(each.code, each.span.text) for each in lint(*arguments)]
