import pytest

BENEATH = """
rule bombs when kind is bomb set damage = 8
rule duds when kind is bomb and aim_roll is 1 overrides bombs set damage = 0
"""


def test_taking_the_place_of_a_rule_hides_its_exception(lint):
    [found] = lint("rule big_bombs when kind is bomb set damage = 12", BENEATH)
    assert found.code == "hidden-exception"
    assert "add `overrides duds`" in found.help
    assert [(note.span.text, note.text) for note in found.notes] == [
        ("set damage = 0", "no longer applies when kind is bomb and aim_roll is 1")
    ]


@pytest.mark.parametrize(
    ("beneath", "house"),
    [
        (BENEATH, "when yards > 50 set damage = 1"),
        ("rule fumble when aim_roll is 1 set hit = no", "when aim >= 8 set hit = yes"),
        ("rule far when yards > 50 set damage = 2", "set damage = 5"),
    ],
)
def test_each_sort_of_exception(lint, beneath, house):
    assert [each.code for each in lint(f"rule mine {house}", beneath)] == ["hidden-exception"]


@pytest.mark.parametrize(
    "rules",
    [
        "rule big_bombs when kind is bomb overrides duds set damage = 12",
        "rule big_bombs when kind is bomb and aim_roll > 1 set damage = 12",
        "replace rule bombs when kind is bomb set damage = 12",
        "rule harmless_bombs when kind is bomb set damage = 0",
        "rule close_duds when kind is bomb and aim_roll is 1 and yards < 2 set damage = 2",
        "rule far when yards > 50 and aim_roll > 1 set damage = 1",
    ],
)
def test_what_hides_nothing_by_accident(lint, rules):
    assert lint(rules, BENEATH) == []


@pytest.mark.parametrize(("option", "codes"), [("gritty", []), ("not gritty", ["hidden-exception"])])
def test_an_exception_counts_only_if_the_options_switch_it_on(lint, option, codes):
    beneath = f"rule duds when {option} and kind is bomb set hit = no"
    assert [each.code for each in lint("rule close when yards < 2 set hit = yes", beneath)] == codes
