"""Whatever the shipped examples do can be explained, and the explanation agrees with the record."""

import json

import pytest

import housebook
from housebook.engine.request import Request
from housebook.explain.lookup import Lookup
from housebook.ruleset import programs_of
from housebook.service.resolving import Resolved


@pytest.fixture(scope="module", params=["rifts-sdc", "riftshui"])
def rule_set(request):
    return housebook.load(request.param)


def test_a_rule_is_said_to_apply_only_if_it_is_in_the_trace(rule_set):
    verdicts = set()
    examples = [each for each in programs_of(rule_set).rules.examples if each.action.key]
    for seed, example in enumerate(examples[::12]):
        request = Request(example.action.key, example.inputs, example.options, example.dice, seed)
        try:
            resolved = Resolved(rule_set, request)
        except housebook.HousebookError:
            continue  # An example may be of a refusal, or give only what its own expectations need.
        traced = {step["rule"] for step in resolved.record["trace"]}
        answers = resolved.why(tuple(example.action.rules))
        for rule in example.action.rules:
            statuses = {each.status for each in answers if each.rule == rule and not each.name}
            if rule in traced:
                assert statuses & {"applied", "no-difference"}, rule
            else:
                assert "applied" not in statuses, rule
            verdicts |= statuses
    assert {"applied", "condition-failed"} <= verdicts


def test_everything_in_the_overview_and_in_an_attack_can_be_looked_up(rule_set):
    lookup = Lookup(rule_set)
    overview, (attack,) = lookup.overview(), lookup.topics("attack")
    items = [*overview["actions"], *overview["options"], *attack["inputs"], *attack["facts"][::4]]
    for name in [
        *(each["name"] for each in items),
        *overview["records"],
        *attack["changes"],
        *attack["rules"],
    ]:
        assert name in [each["name"] for each in json.loads(json.dumps(lookup.topics(name)))]
