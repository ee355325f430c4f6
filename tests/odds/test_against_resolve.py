"""Odds on generated rule sets equal what enumerating the engine gives."""

import json
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import housebook
from housebook import HousebookError
from housebook.engine.request import Request
from housebook.model.paths import at_place, split_place, with_value
from housebook.odds.asking import Question
from housebook.ruleset import programs_of
from support.brute_force import every_record, every_way, tally
from support.generated import ACTION, requests, rule_sets

FAILS = "fails"


def key_of(value):
    if isinstance(value, HousebookError):
        return FAILS
    return value if isinstance(value, str) else json.dumps(value)


def gist(error):
    return error.code, error.path and split_place(error.path)[0]


def as_text(chances):
    return {value: str(chance) for value, chance in chances.items()}


def spelt_names(rule_set, names, inputs):
    """Each name as a record spells it: once, or once for each target."""
    nodes = programs_of(rule_set).named(ACTION).action.nodes
    places = range(1, len(inputs["target"]) + 1) if isinstance(inputs["target"], list) else [None]
    for name in names:
        is_own = name.startswith("target.") if "." in name else nodes[name].per_target
        yield from (at_place(name, place) for place in (places if is_own else [None]))


def reader_of(name):
    """Reads one value and nothing else, as a question does."""
    key, place = split_place(name)

    def read(resolution):
        resolution.check_refusals()
        if key not in resolution.program.action.nodes:
            return as_given(resolution.frames[(place or 1) - 1], key)
        if place or not key.startswith("actor."):
            return resolution.frames[(place or 1) - 1][key]
        before = as_given(resolution.frames[0], key)
        changed = {frame[key] for frame in resolution.frames} - {before}
        if len(changed) > 1:
            raise HousebookError("conflict", "", path=key)
        return changed.pop() if changed else before

    return read


def as_given(values, path):
    for key in path.split("."):
        try:
            values = values[key]
        except (KeyError, TypeError):
            raise HousebookError("missing-value", "", path=path) from None
    return values


def load(generated, tmp_path_factory):
    return housebook.load(generated.write(tmp_path_factory.mktemp("generated")))


@settings(max_examples=100)
@given(rule_sets(), requests(), st.sampled_from([None, None, None, 1, 2, 4]))
def test_each_name_has_the_odds_of_reading_it(tmp_path_factory, generated, asked, total):
    rule_set = load(generated, tmp_path_factory)
    if total:
        asked["dice"] = {next(spelt_names(rule_set, ["roll0"], asked["inputs"])): total}
    for name in spelt_names(rule_set, generated.names, asked["inputs"]):
        ways = list(every_way(rule_set, asked, reader_of(name)))
        expected = tally((chance, key_of(value)) for chance, value in ways)
        if FAILS not in expected:
            assert rule_set.odds(**asked, of=[name]) == {"of": {name: as_text(expected)}, "remainder": "0"}
            continue
        with pytest.raises(HousebookError) as caught:
            rule_set.odds(**asked, of=[name])
        assert gist(caught.value) in {gist(value) for _, value in ways if key_of(value) == FAILS}
        assert Fraction(caught.value.to_json().get("chance", 1)) == expected[FAILS]


def after_records(rule_set, asked, repeats):
    """The chance of each (inputs, facts) after every repeat. None if `resolve` can fail on the way."""
    states = {json.dumps([asked["inputs"], {}]): Fraction(1)}
    for repeat in range(repeats):
        ways = []
        before = tally(
            (chance, json.dumps(json.loads(each)[0], sort_keys=True)) for each, chance in states.items()
        )
        for text, chance in before.items():
            for share, record in every_record(rule_set, {**asked, "inputs": (inputs := json.loads(text))}):
                if isinstance(record, HousebookError):
                    if record.code != "refused" or repeat == 0:
                        return None
                    record = {"changes": [], "facts": {}}
                after = inputs
                for change in record["changes"]:
                    after = with_value(after, change["path"], change["after"])
                ways.append((chance * share, json.dumps([after, record["facts"]])))
        states = tally(ways)
    return [(chance, *json.loads(text)) for text, chance in states.items()]


def field_in(inputs, name):
    path, place = split_place(name)
    root, *keys = path.split(".")
    value = {"charge": 2, "mood": "calm", "luck": None} | (inputs[root][place - 1] if place else inputs[root])
    value["grit"] = {"calm": 2} | value.get("grit", {})
    return as_given(value, ".".join(keys))


@settings(max_examples=60)
@given(rule_sets(), requests(), st.integers(1, 3))
def test_repeats_match_records_applied_one_after_another(tmp_path_factory, generated, asked, repeats):
    rule_set = load(generated, tmp_path_factory)
    asked["inputs"]["actor"] = {"life": 5}
    repeats = min(repeats, 2) if isinstance(asked["inputs"]["target"], list) else repeats
    assume(ways := after_records(rule_set, asked, repeats))
    fields = [name for name in generated.names if "." in name]
    for name in spelt_names(rule_set, [generated.names[0], *fields], asked["inputs"]):
        try:
            values = [
                (chance, field_in(state, name) if "." in name else facts.get(name))
                for chance, state, facts in ways
            ]
        except HousebookError:
            continue  # The field was not given.
        answer = Question(programs_of(rule_set), Request(**asked), [name], repeats).exact().to_json()
        assert answer["of"] == {name: as_text(tally((chance, key_of(value)) for chance, value in values))}
