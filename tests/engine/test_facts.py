import pytest

from support.packs import changes_of, failure, load_layers, totals_of

BASE = """
record body
  field health: whole from 0 to 50
    round up
  field spare: optional whole
action test
  results value
input live: yes/no = yes
input target: body = new body(health = 10)
named roll luck = D6
fact value: whole = 10
  only when live otherwise 0
  round down
"""


def value(rules, **inputs):
    return rules.resolve("test", inputs)["facts"]["value"]


def test_sums_then_factors_then_rounding_then_floors_then_caps(tmp_path):
    rules = load_layers(
        tmp_path,
        BASE + "rule a keep value at most 8 rule b keep value at least 9",
        "in test rule c multiply value by 3 divide value by 4 rule d add 3 to value subtract 2 from value",
    )
    record = rules.resolve("test", {})
    assert record["facts"]["value"] == 8
    assert [step["effect"] for step in record["trace"]] == [
        "add",
        "subtract",
        "multiply",
        "divide",
        "at_least",
        "at_most",
    ]


def test_rounding_happens_once_after_all_factors(tmp_path):
    assert value(load_layers(tmp_path, BASE + "rule a divide value by 4 rule b multiply value by 3")) == 7


def test_no_rule_touches_a_fact_outside_its_guard(tmp_path):
    rules = load_layers(tmp_path, BASE + "rule a set value = luck add 2 to value keep value at least 1")
    record = rules.resolve("test", {"live": False})
    assert (record["facts"], record["trace"], record["rolls"]) == ({"value": 0}, [], [])


def test_a_later_set_beats_earlier_sets_but_not_their_modifiers(tmp_path):
    rules = load_layers(
        tmp_path, BASE + "rule old set value = 1 add 100 to value", "in test rule newer set value = 2"
    )
    record = rules.resolve("test", {})
    assert record["facts"]["value"] == 102
    assert (record["trace"][0]["rule"], record["trace"][0]["overrode"]) == ("newer", ["old"])


def test_a_beaten_rule_rolls_nothing_and_computes_nothing(tmp_path):
    beaten = "fact aside = 1 rule old when aside > 0 and luck > 0 set value = 1"
    record = load_layers(tmp_path, BASE + beaten, "in test rule newer set value = 2").resolve("test", {})
    assert (record["rolls"], record["facts"], record["trace"][0]["overrode"]) == ([], {"value": 2}, [])


def test_two_sets_at_once_name_both_places(tmp_path):
    rules = load_layers(tmp_path, BASE + "rule one set value = 1\nrule other set value = 1")
    error = failure(value, rules)
    assert error.code == "conflict"
    assert "`one` (p0/main.rules line 14) and `other` (p0/main.rules line 15)" in error.message


@pytest.mark.parametrize("house", ["", "disable rule b"])
def test_overriding_passes_through_a_rule_that_does_not_apply(tmp_path, house):
    chain = (
        "rule c set value = 3 rule b when not live overrides c set value = 2 rule a overrides b set value = 1"
    )
    assert value(load_layers(tmp_path, BASE + chain, house)) == 1


def test_a_roll_is_made_once_and_only_if_needed(tmp_path):
    rules = load_layers(tmp_path, BASE + "named roll idle = D6 rule a set value = luck - luck + 1")
    record = rules.resolve("test", {}, dice={"idle": 99})
    assert (record["facts"]["value"], list(totals_of(record))) == (1, ["luck"])


def test_several_rules_change_one_field(tmp_path):
    text = """
    rule a subtract 3 from target.health
    rule b divide target.health by 2
    rule c add 1 to target.spare
    rule d when target.health afterwards < target.health say "{target.health} to {target.health afterwards}"
    """
    record = load_layers(tmp_path, BASE + text).resolve("test", {})
    assert record["changes"] == [{"path": "target.health", "before": 10, "after": 4}]
    assert record["messages"][0]["text"] == "10 to 4"


def test_a_field_that_ends_as_it_began_is_no_change(tmp_path):
    rules = load_layers(tmp_path, BASE + "rule a add 1 to target.health rule b subtract 1 from target.health")
    assert rules.resolve("test", {})["changes"] == []


def test_a_field_that_no_rule_touches_need_not_be_given(tmp_path):
    rules = load_layers(tmp_path, BASE + "rule a when live subtract 1 from target.health")
    assert changes_of(rules.resolve("test", {"live": False, "target": {}})) == {}
    assert failure(rules.resolve, "test", {"target": {}}).path == "target.health"


def test_leaving_a_range_is_an_error_that_names_the_rule(tmp_path):
    rules = load_layers(tmp_path, BASE + "rule overkill subtract 11 from target.health")
    error = failure(rules.resolve, "test", {})
    assert (error.code, error.path) == ("out-of-range", "target.health")
    assert "would be -1, after `overkill`" in error.message
