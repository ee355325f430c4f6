"""`--until` and formulas, against sums done by hand and against playing out every roll."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings

import housebook
from housebook.engine.request import Request
from housebook.odds import budget
from housebook.service.odds import odds_of, odds_until
from support.generated import requests, rule_sets
from support.packs import changes_of, failure, load_layers

GAME = """
choices part = head, body
record shield
  field points: whole from 0
record fighter
  field health: whole = 4
  field scars: whole = 0
  field first_wound: whole
  field pads: whole for each part = 1
  field shield: optional shield
record sling
  field stones: optional whole from 0
function worth(who: fighter) = who.health + (who.shield.points or else 0)

action shoot results hit
input target: fighter = new fighter() marked several
input sling: sling = new sling()
named roll aim = D2
named roll harm = D3
shared roll pool = 2D2
named roll wild = 1D2!
fact hit = aim is 2
fact damage = harm only when hit otherwise 0
fact blocked = min(damage, target.shield.points or else 0)
rule shielding when target.shield exists subtract blocked from target.shield.points
rule wounding subtract damage - blocked from target.health
rule scarring when hit add 1 to target.scars
rule noting when hit and not target.first_wound exists set target.first_wound = damage
rule padding when hit subtract 1 from target.pads.head
rule spending when sling.stones exists subtract 1 from sling.stones
rule empty when sling.stones is 0 refuse "No stones."
"""


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return load_layers(tmp_path_factory.mktemp("game"), GAME)


def until(rules, condition, times=100, inputs=None, **more):
    return odds_until(rules, Request("shoot", inputs or {}, seed=1), condition, times, **more)


def played_out(rules, health, points, left):
    """The chance of each (count, health at the end), by resolving every roll."""
    found = Counter()
    for aim, harm in product((1, 2), (1, 2, 3)):
        target = {"health": health, "shield": {"points": points}}
        changes = changes_of(rules.resolve("shoot", {"target": target}, dice={"aim": aim, "harm": harm}))
        after = changes.get("target.health", health), changes.get("target.shield.points", points)
        if after[0] <= 0 or left == 1:
            found[1 if after[0] <= 0 else None, after[0]] += Fraction(1, 6)
        else:
            for (count, last), chance in played_out(rules, *after, left - 1).items():
                found[count and count + 1, last] += chance / 6
    return found


def test_it_agrees_with_playing_out_every_roll(rules):
    counts, healths = Counter(), Counter()
    for (count, health), chance in played_out(rules, 2, 2, 3).items():
        counts[count] += chance
        healths[health] += chance
    inputs = {"target": {"health": 2, "shield": {"points": 2}}}
    for condition in ("target.health <= 0", "Target.Health afterwards < 1", "worth(target) <= 0"):
        (ended,) = until(rules, condition, 3, inputs, of=["target.health"]).rounds
        assert (ended.of["times"].chances, ended.of["target.health"].chances) == (counts, healths)


@pytest.mark.parametrize(
    "condition",
    ["hit", "target.scars > 0", "target.first_wound exists", "target.pads[head] is 0", "aim + 1 is 3"],
)
def test_waiting_for_a_hit(rules, condition):
    expected = {"of": {"times": {"null": "1/8", "1": "1/2", "2": "1/4", "3": "1/8"}}, "remainder": "0"}
    assert until(rules, condition, 3).to_json() == expected


def test_a_refusal_ends_the_run_and_is_named(rules):
    found = until(rules, "hit", inputs={"sling": {"stones": 2}}, of=["sling.stones", "damage > 0"]).to_json()
    assert found["of"] == {
        "times": {"null": "1/4", "1": "1/2", "2": "1/4"},
        "sling.stones": {"0": "1/2", "1": "1/2"},
        "damage > 0": {"null": "1/4", "true": "3/4"},
    }
    assert found["refused"] == {"empty": "1/4"}


def test_open_ended_dice_leave_a_remainder(rules):
    times = until(rules, "wild > 2", 4).rounds[0].of["times"]
    assert 0 < times.remainder < Fraction(1, 10**9)
    assert sum(times.chances.values()) + times.remainder == 1
    assert 0 <= Fraction(1, 4) - times.chances[2] <= times.remainder


def test_past_the_budget_it_is_an_estimate_within_its_margin(rules, monkeypatch):
    exact = until(rules, "target.health <= 0", 6)
    monkeypatch.setattr(budget, "WORK_BUDGET", 100)
    estimate = until(rules, "target.health <= 0", 6)
    assert not exact.sample and estimate.to_json()["estimate"]["trials"] == 10_000
    truth, found = (each.rounds[0].of["times"].chances for each in (exact, estimate))
    assert truth.keys() == found.keys()
    assert all(abs(truth[count] - found[count]) < estimate.sample.margin for count in truth)


TWO = {"target": [{"health": 1}, {"health": 9}], "sling": {"stones": 5}}


@pytest.mark.parametrize(
    ("formula", "inputs", "expected"),
    [
        ("target.health <= 2", {}, {"false": "2/3", "true": "1/3"}),
        ("max(target.health, 3) - damage * 0", {}, {"3": "1/2", "4": "1/2"}),
        ("target.shield.points or else 7", {}, {"7": "1"}),
        ("target.shield exists", {"target": {"shield": {"points": 1}}}, {"true": "1"}),
        ("target.first_wound or else 0", {}, {"0": "1/2", "1": "1/6", "2": "1/6", "3": "1/6"}),
        ("count of pool showing 2", {}, {"0": "1/4", "1": "1/2", "2": "1/4"}),
        ("total of target.scars", TWO, {"0": "1/4", "1": "1/2", "2": "1/4"}),
        ("target@1.health <= 0 and hit@2", TWO, {"false": "3/4", "true": "1/4"}),
        ("(sling.stones or else 0) * 2", TWO, {"8": "1"}),
    ],
)
def test_a_formula_reads_the_fields_afterwards(rules, formula, inputs, expected):
    assert rules.odds("shoot", inputs, of=[formula])["of"] == {formula: expected}


def test_a_formula_follows_repeats(rules):
    answer = odds_of(rules, Request("shoot", {}), ["target.scars is 2", "Target.Scars"], repeat=2)
    assert list(answer.to_json()["of"]) == ["target.scars is 2", "target.scars"]
    assert [each.of["target.scars is 2"].chances.get(True) for each in answer.rounds] == [
        None,
        Fraction(1, 4),
    ]


@pytest.mark.parametrize(
    ("condition", "inputs", "said"),
    [
        ("target.helth <= 0", {}, "Did you mean `health`?"),
        ("target.health", {}, "yes or no"),
        ("target.health = 0", {}, "`is`"),
        ("", {}, "cannot be read"),
        ("(" * 20_000, {}, "over 10,000 characters"),
        ("target.health <= 0", TWO, "`target@1`"),
        ("hit@3", TWO, "no target @3"),
        ("target.shield.points is 0", {}, "target.shield"),
        ("target.first_wound > 1", {}, "50.00% of the time"),
        ("hit", {"sling": {"stones": 0}}, "No stones."),
    ],
    ids=range(10),
)
def test_a_mistake_is_put_into_words(rules, condition, inputs, said):
    assert said in str(failure(until, rules, condition, inputs=inputs))


@settings(max_examples=10)
@given(rule_sets(), requests(most_targets=1))
def test_a_name_in_brackets_has_the_odds_of_the_name(tmp_path_factory, generated, asked):
    """The two reach the fields afterwards by different roads."""
    rules = housebook.load(generated.write(tmp_path_factory.mktemp("generated")))
    name = generated.names[-1]
    for repeat in (1, 2):
        plain, bracketed = (chances_or_code(rules, asked, each, repeat) for each in (name, f"({name})"))
        # A formula need not meet the failures of rules that cannot change the field.
        assert isinstance(plain, str) or plain == bracketed


def chances_or_code(rules, asked, name, repeat):
    try:
        return [
            each.chances for each in odds_of(rules, Request(**asked), [name], repeat).rounds[-1].of.values()
        ]
    except housebook.HousebookError as error:
        return error.code
