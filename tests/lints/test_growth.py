"""No lint compares each rule with all the others. Calls are counted, and nothing is timed."""

import cProfile

import pytest

from housebook.check.checker import check_packs
from housebook.diagnostics import Problems
from housebook.packs.reading import read_packs
from housebook.review import review_checked
from support.packs import write_pack

GAME = """\
record fighter
  field health: whole = 9
action strike results force
input aim: whole = 1
input attacker: fighter marked actor
input target: fighter marked target, several
named roll die = D20
fact force = die
fact hit = die > 5
"""
FEW = 25
SHAPES = [
    "rule r{n} when aim is {n} add 2 to force",
    "fact f{n} = die + 1\nrule r{n} when aim is {n} multiply f{n} by 2",
    "rule r{n} when hit and aim is {n} subtract 1 from attacker.health",
    "rule r{n} when aim is {n} subtract 1 from target.health",
    'rule r{n} when aim is {n} refuse "No."',
]


def calls_in_review(parent, shape, count):
    rules = "\n".join(["in strike", *(shape.format(n=n) for n in range(count))])
    packs = read_packs(write_pack(parent, f"house{count}", rules, ["game"]), problems := Problems())
    checked = check_packs(packs, problems)
    with cProfile.Profile() as profile:
        assert review_checked(checked, packs, problems).own_rules == count
    return {each.code: each.callcount for each in profile.getstats()}


@pytest.mark.parametrize("shape", SHAPES)
def test_four_times_the_rules_take_about_four_times_the_calls(tmp_path, shape):
    write_pack(tmp_path, "game", GAME)
    few, many = (calls_in_review(tmp_path, shape, count) for count in (FEW, 4 * FEW))
    busy = {code: count for code, count in many.items() if count > 2 * FEW**2}
    assert {code: count for code, count in busy.items() if count > 6 * few.get(code, 0)} == {}
