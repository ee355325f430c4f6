import pytest

SKILLED = "extend record fighter field skill: whole = 0\nfact to_hit = attacker.skill + 1\n"


def test_a_bonus_put_on_the_stat_is_pointed_to_the_fact(lint):
    (found,) = lint("rule r when kind is bomb add 2 to attacker.skill", SKILLED)
    assert (found.code, found.span.text) == ("lasting-change", "add 2 to attacker.skill")
    assert "`to_hit`" in found.help


@pytest.mark.parametrize(
    ("rules", "beneath"),
    [
        ("rule r add 2 to to_hit", SKILLED),
        ("rule r add 2 to target.skill", SKILLED),
        ("rule r add 2 to attacker.skill", SKILLED + "rule cursed subtract 1 from target.skill"),
        (SKILLED + "rule r add 2 to attacker.skill add to_hit to damage", ""),
        ("\n# rulecheck: allow lasting-change\nrule r add 2 to attacker.skill", SKILLED),
    ],
)
def test_changes_that_are_meant(lint, rules, beneath):
    assert lint(rules, beneath) == []
