"""The lints on single dice, `finally`, `so far`, members, totals, exceptions and durations."""

import pytest

from housebook.review import review
from support.packs import write_pack

BENEATH = """
choices part = head, legs
extend record fighter
  field wounds: whole for each part = 0
  field dazed: yes/no = no
  field skill: whole = 0
input place: part = head
input size: whole from 0 = 3
input foes: fighter = new fighter()
  marked several
shared roll pool = 4D6
shared roll handful = repeat(1D6, size)
fact natural = aim_roll
fact to_hit = attacker.skill + (if attacker.dazed then 0 else 1)
rule bombs when kind is bomb add 2 to damage
"""


@pytest.mark.parametrize(
    ("rules", "code", "said"),
    [
        ("rule r add count of pool showing 7 to aim", "idle-dice-clause", "from 1 to 6, so this finds none"),
        ("rule r add count of handful showing 1 or more to aim", "idle-dice-clause", "every one"),
        ("rule r roll x = 2D6 keeping highest 5 add x to aim",
         "idle-dice-clause", "2 dice, so this keeps them all"),
        ("rule r roll x = 2D6 dropping lowest 2 add x to aim", "idle-dice-clause", "drops them all"),
        ("rule r roll x = repeat(1D6, size) counting 8 or more add x to aim", "idle-dice-clause", "none"),
        ("rule r roll x = 2D6 exploding on 10 add x to aim", "idle-dice-clause", "none"),
        ("rule r when highest die of pool is 7 add 1 to aim", "unreachable-roll", "from 1 to 6"),
        ("rule r when (count of pool showing 6) > 4 add 1 to aim", "unreachable-roll", "from 0 to 4"),
        ("rule r roll x = 1D6 exploding on 6 add if x is 6 then 1 else 0 to aim",
         "unreachable-roll", "rolled again"),
        ("rule r when natural so far > 20 add 1 to damage", "unreachable-roll", "from 1 to 20"),
        ("rule r when place_of(foes) is 0 add 1 to aim", "never-applies", "never true"),
        ("disable rule bombs when kind is sling", "never-applies", "`bombs` does not apply anyway"),
        ("rule r when yards > 9 add 1 to aim disable rule r when yards > 5",
         "never-applies", "disabled whenever"),
        ("rule r when kind is sling and not hit so far finally add 1 to burn add 1 to aim",
         "never-applies", "change `burn`."),
        ("rule a set aim = 1 rule b when gritty set aim = 2 rule c finally add 1 to aim",
         "conflict", "`aim` when"),
        ("rule a when largest match of pool is 3 set aim = 2 rule b when highest die of pool > 5 set aim = 3",
         "conflict", "pool is ["),
        ("rule a when gritty add 1 to aim rule b finally set aim = 2", "always-overridden", "change `aim`:"),
        ("rule a when gritty set aim = 1 rule b when yards > 5 overrides a finally set aim = 2",
         "idle-override", "`finally set` always wins"),
        ("rule r finally add 2 to attacker.skill", "lasting-change", "`attacker.skill` for good"),
        ("fact x = 1 rule r finally add 1 to x", "unused-fact", "`x`"),
    ],
)  # fmt: skip
def test_each_slip_is_told_in_the_users_words(lint, rules, code, said):
    [found] = lint(rules, BENEATH)
    assert found.code == code
    assert said in found.message
    assert "before finally" not in found.render()


def test_sound_uses_stay_quiet(lint):
    rules = """
    fact early = aim >= 8
    rule luck when not early so far add 2 to aim
    rule last when yards > 50 finally set damage = 0
    rule half when yards > 20 finally multiply damage by 2
    rule dazing when hit set attacker.dazed = yes for 2 rounds
    rule anywhere when hit set target.wounds[place] = 1
    rule heads when hit overrides anywhere set target.wounds[head] = 2
    rule crowd when total of aim_roll > 30 and place_of(foes) > 1 add 1 to damage
    rule empty when highest die of handful is 0 add 1 to damage
    rule sixes roll x = (2D6 exploding on 6) keeping highest 3 add x + count of pool showing 6 to damage
    disable rule bombs when yards > 9
    """
    assert lint(rules, BENEATH) == []


def test_a_house_rule_can_bring_two_shipped_rules_together(tmp_path, monkeypatch):
    monkeypatch.setattr("housebook.lints.unsettled.SHIPPED", tmp_path)
    game = """action go results pace input yards: whole fact far = yards > 50 fact pace = 1
    rule a when far set pace = 2 rule b when yards < 10 set pace = 3
    rule c when yards is 30 set pace = 4 rule d when yards is 30 set pace = 5
    rule e when yards is 30 overrides c, d set pace = 6"""
    write_pack(tmp_path, "game", game)
    for rules, count in {
        "": 0,
        "in go rule fog when yards is 5 set far = yes": 1,
        "disable rule e": 1,
    }.items():
        found = review(write_pack(tmp_path, "house", rules, ["game"])).diagnostics
        assert [each.code for each in found] == ["conflict"] * count
