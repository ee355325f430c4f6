"""`--why` and `explain` for single dice, members, `finally`, `so far`, totals, exceptions and durations."""

import re

import pytest

from support.commands import run
from support.packs import write_pack

RULES = """
choices part = head, body
record fighter
  field health: whole for each part = 10
  field armored: yes/no for each part = no
  field dazed: yes/no = no
  field luck: whole = 1

action shoot
  results hit, damage, sixes
input attacker: fighter = new fighter() marked actor
input target: fighter marked target, several
input spot: part = body
input arrows: whole = 1 marked per_target
input blunt: yes/no = no
input warded: yes/no = no
input push: yes/no = no marked actor_choice shown when not hit so far

shared roll aim_roll = 2D20 keeping highest 1
shared roll pool = 3D6 rerolling 1 once
fact aim = aim_roll
fact hit = aim >= 11
fact sixes = 2 * (count of pool showing 6)
fact damage: whole = 7 round down

rule lucky when push and not hit so far add 4 to aim subtract 1 from attacker.luck
rule sweeping subtract place_of(target) - 1 from aim
rule halving divide damage by 2
rule critical when aim_roll is 20 finally multiply damage by 2
disable rule critical when blunt
rule ward when warded finally set damage = 0
rule wounds when hit subtract damage from target.health[spot]
rule dazing when spot is head set target.dazed = yes for arrows + 1 rounds
rule tiring set attacker.dazed = yes until attacker acts
rule volley when total of arrows > 4 say "A volley."
"""
REQUEST = """
action: shoot
inputs: {target: [{}, {}], arrows: [2, 3]}
dice: {aim_roll: [3, 20], pool: [1, 6, 2, 6]}
"""


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = write_pack(tmp_path_factory.mktemp("later"), "game", RULES)
    (folder.parent / "request.yaml").write_text(REQUEST, encoding="utf-8")
    return folder


def flat(printed):
    return re.sub(r"\s+(game/\S+\s+)?", " ", printed)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("", "aim_roll = 20, rolled on 2D20kh1: 3 (dropped), 20"),
        ("", "1 (dropped), 6, 2, 6 (extra)"),
        ("", "from 2 * (count of pool showing 6) [2] count of pool showing 6 = 2, among the dice 6 2 6"),
        ("", "damage = 6 starts as 7 / 2 by halving 7/2 is rounded down finally x 2 by critical"),
        ("", "total of arrows = 5 starts as arrows [2] for target 1 + arrows [3] for target 2"),
        ("", "- 1 (from place_of(target) [2] - 1) by sweeping"),
        ("", "attacker.dazed no -> yes, until attacker acts"),
        ("spot=head", "target@2.dazed no -> yes, for 4 rounds"),
        ("spot=head", "set for 4 (from arrows [3] + 1) rounds by dazing"),
        ("blunt=yes", "critical did not apply, as an exception holds: blunt"),
        ("blunt=yes --why critical", "critical did not apply an exception holds: blunt"),
        ("warded=yes", "damage = 0, finally set by ward, as warded"),
        ("warded=yes --why halving", "overridden by ward, which finally set damage to 0"),
        ("warded=yes --why damage", "critical: overridden by ward"),
        ("--why critical", "critical applied finally multiply damage by 2, and damage ended as 6"),
        ("--why wounds@1", "target.health[spot], and target@1.health.body ended as 4 its condition holds"),
        ("--why target@2.health[head]", "unchanged rules that left it alone: wounds: spot is body, not head"),
        ("--why target@2.health", "target@2.health.body = 4"),
        ("target.health[body]=30", "target@2.health.body 30 -> 24"),
        ("target.armored=[head] --why target@1.armored[head]", "target@1.armored.head = yes, given"),
        ("push=yes dice.aim_roll=8", "and not hit so far hit@1 so far = no, as aim so far [8] < 11"),
        ("push=yes dice.aim_roll=8 --why hit_so_far@2", "hit@2 so far = no"),
        ("dice.aim_roll=8 --why push@1", "it is a question for the player, as not hit so far"),
    ],
)
def test_why(pack, arguments, expected):
    printed = flat(run("resolve", str(pack.parent / "request.yaml"), "--rules", pack, *arguments.split()))
    assert expected in printed
    assert "before finally" not in printed
    assert printed.count("attacker.luck = ") <= 1


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("damage", "default 7"),
        ("damage", "finally multiply damage by 2, when aim_roll is 20; disabled when blunt"),
        ("critical", "when aim_roll is 20 Does finally multiply damage by 2 Disabled when blunt"),
        ("wounds", "Does subtract damage from target.health[spot] reads damage, hit, spot"),
        ("hit so far", "read by rule lucky, rule wounds"),
        ("health", "type whole for each part members head, body default 10"),
        ("target.health[head]", "wounds subtract damage from target.health[spot], when hit"),
        ("part", "used by fighter.armored, fighter.health, spot"),
        ("push", "asked of the actor's player"),
        ("dazing", "for arrows + 1 rounds reads arrows, spot"),
    ],
)
def test_explain(pack, name, expected):
    printed = flat(run("explain", name, "--rules", pack))
    assert expected in printed
    assert "before finally" not in printed
