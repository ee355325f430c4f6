"""Whatever the shipped examples do can be explained, and the explanation agrees with the record."""

import json
import re
from fractions import Fraction

import pytest

import housebook
from housebook.engine.record import record_of
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.explain.hindsight import look_back
from housebook.explain.lookup import Lookup
from housebook.explain.why import why
from housebook.explain.working import working_again, working_of
from housebook.model.paths import at_place
from housebook.model.values import spell
from housebook.ruleset import programs_of


@pytest.fixture(scope="module", params=["rifts-sdc", "riftshui"])
def rule_set(request):
    return housebook.load(request.param)


def resolved_examples(programs, step):
    of_actions = [each for each in programs.rules.examples if each.action.key]
    for seed, example in enumerate(of_actions[::step]):
        request = Request(example.action.key, example.inputs, example.options, example.dice, seed)
        resolution = Resolution(programs.of(example.action), request)
        try:
            record = record_of(resolution)
        except housebook.HousebookError:
            continue  # An example may be of a refusal, or give only what its own expectations need.
        yield record, look_back(resolution)


def test_the_working_has_every_roll_and_change_and_its_comparisons_are_true(rule_set):
    programs, compared = programs_of(rule_set), 0
    for record, targets in resolved_examples(programs, 1):
        rows = working_of(targets, record)
        shown = {(at_place(row.name, row.place), row.value) for row in rows}
        assert {(each["name"], spell(each["total"])) for each in record["rolls"]} <= shown
        assert {(each["path"], spell(each["after"])) for each in record["changes"]} <= shown
        assert working_again(programs, json.loads(json.dumps(record))) == rows
        for line in (line for row in rows for line in row.lines):
            if found := re.fullmatch(r"as \S+ \[([-\d/]+)\] ([<>]=?) (?:\S+ \[)?([-\d/]+)\]?", line.sum):
                gap = Fraction(found[1]) - Fraction(found[3])
                assert {"<": gap < 0, "<=": gap <= 0, ">": gap > 0, ">=": gap >= 0}[found[2]], line
                compared += 1
    assert compared > 3


def test_a_rule_is_said_to_apply_only_if_it_is_in_the_trace(rule_set):
    verdicts = set()
    for record, targets in resolved_examples(programs_of(rule_set), 12):
        traced = {step["rule"] for step in record["trace"]}
        for rule in targets[0].action.rules:
            statuses = {each.status for each in why(targets, rule) if each.rule == rule and not each.name}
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
