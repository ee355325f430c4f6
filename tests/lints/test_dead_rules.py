"""never-applies, always-overridden, idle-override and unreachable-roll."""

import pytest


@pytest.mark.parametrize(
    ("condition", "reason"),
    [
        ("kind is sling and kind is bomb", "never true"),
        ("yards < 0", "never true"),
        ("yards > 3 and yards < 4", "never true"),
        ("target.size > large", "never true"),
        ("hit and aim < 10", "the facts that it reads"),
        ("burn > 0 and kind is sling", "the facts that it reads"),
        ("kind is curse and yards > 200", "refused"),
    ],
)
def test_a_rule_that_never_applies(lint, condition, reason):
    [found] = lint(f'rule dead when {condition} say "x"', 'rule too_far when yards > 100 refuse "No."')
    assert (found.code, found.span.text) == ("never-applies", condition)
    assert reason in found.message


@pytest.mark.parametrize("condition", ["gritty", "wind > 3 and wind < 4", "hit and aim_roll is 1"])
def test_a_rare_rule_is_not_dead(lint, condition):
    assert lint(f'rule rare when {condition} say "x"') == []


def test_a_change_outside_the_guard_never_happens(places):
    assert places("rule oil when kind is sling add 1 to burn") == [("never-applies", "add 1 to burn")]


def test_a_rule_of_two_actions_need_apply_in_only_one(lint):
    rest = "action rest input yards: whole"
    assert lint(f'{rest} in attack, rest rule back when yards < 0 say "x"') == []


def test_dead_rules_beneath_are_not_this_packs_concern(lint):
    assert lint("", 'rule dead when yards < 0 say "x"') == []


def test_a_set_that_two_winners_cover_between_them(places):
    rules = """
    rule near when yards < 9 overrides any set damage = 1
    rule far when yards >= {} overrides any set damage = 2
    rule any set damage = 3"""
    assert places(rules.format(9)) == [("always-overridden", "set damage = 3")]
    assert places(rules.format(10)) == []


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ("rule a add 1 to damage rule b overrides a set damage = 2", "nothing in common"),
        ("rule a set hit = no rule b overrides a set damage = 2", "nothing in common"),
        ("rule a when gritty set damage = 1 rule b when not gritty overrides a set damage = 2", "together"),
    ],
)
def test_an_override_without_effect(lint, rules, reason):
    [found] = lint(rules)
    assert (found.code, found.span.text) == ("idle-override", "a")
    assert reason in found.message


def test_a_link_in_a_chain_of_overrides_has_effect(lint):
    rules = """
    rule a set damage = 1
    rule b when gritty overrides a set hit = no
    rule c when yards > 5 overrides b set damage = 2"""
    assert lint(rules) == []


@pytest.mark.parametrize(
    ("dice", "condition", "message"),
    [
        ("D20", "luck is 21", "from 1 to 20, so the comparison with 21 is never met"),
        ("D20", "luck > 20", "never met"),
        ("D20", "luck <= 25", "always met"),
        ("D20", "0 >= luck", "never met"),
        ("D20", "luck is one of (20, 30)", "with 30"),
        ("D20", "luck + 2 > 22", "from 3 to 22"),
        ("2D6", "luck is 1", "from 2 to 12"),
        ("1D4x10", "luck is 15", "in steps of 10"),
        ("1D6!", "luck is 0", "1 or more"),
    ],
)
def test_a_roll_compared_with_a_number_out_of_reach(lint, dice, condition, message):
    [found] = lint(f'named roll luck = {dice} rule lucky when {condition} say "x"')
    assert found.code == "unreachable-roll"
    assert message in found.message


@pytest.mark.parametrize("condition", ["aim_roll >= 1 and aim_roll <= 20", "aim > 25", "luck > 50"])
def test_numbers_within_reach(lint, condition):
    assert lint(f'rule lucky when {condition} say "x"', "named roll luck = 1D6!") == []
