"""Every way of reading a field sees it as the last repeat left it."""

import pytest

from housebook.engine.request import Request
from housebook.odds.asking import Question
from housebook.ruleset import programs_of
from support.packs import failure, load_layers

GAME = """
record shell
  field cracks: whole = 0
record egg
  field taps: whole = 0
  field leaks: whole = 0
  field mess: whole = 0
  field first_tap: whole
  field shell: optional shell
function damage_to(it: egg) = it.taps + 10 * (it.shell.cracks or else 0) + (it.first_tap or else 0) * 100

action tap results seen
input egg: egg = new egg()
input force: whole = egg.taps + 1
named roll coin = D2
fact seen = damage_to(egg)
fact copy: egg = new egg(from egg, leaks = 7)
rule tapping add force to egg.taps
rule noting when not egg.first_tap exists set egg.first_tap = coin
rule cracking when egg.shell exists add 1 to egg.shell.cracks
rule leaking when egg.taps > 0 add 1 to egg.leaks
rule messing when egg.leaks > 0 add 1 to egg.mess

action lay
named roll size = D6
input egg: egg = new egg(taps = size)
rule shaking add 1 to egg.leaks
"""


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    return programs_of(load_layers(tmp_path_factory.mktemp("game"), GAME))


@pytest.mark.parametrize(
    ("inputs", "name", "expected"),
    [
        ({}, "egg.taps", {"15": "1"}),
        ({"force": 1}, "egg.taps", {"4": "1"}),
        ({}, "egg.mess", {"2": "1"}),
        ({}, "egg.first_tap", {"1": "1/2", "2": "1/2"}),
        ({}, "seen", {"107": "1/2", "207": "1/2"}),
        ({"egg": {"first_tap": 0, "shell": {"cracks": 1}}}, "seen", {"47": "1"}),
        ({}, "copy.taps", {"7": "1"}),
    ],
)
def test_after_four_repeats(programs, inputs, name, expected):
    question = Question(programs, Request("tap", inputs, seed=1), [name], 4)
    assert question.exact().to_json()["of"] == {name: expected}
    assert question.sampled(50).to_json()["of"][name].keys() == expected.keys()


def test_a_record_that_is_rolled_up_cannot_be_carried(programs):
    assert "Give it in the request" in str(failure(Question, programs, Request("lay"), ["egg.leaks"], 2))
