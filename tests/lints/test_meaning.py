"""Rules that load, and mean something else than they seem to. Each help is followed, and played."""

import re
import textwrap

import pytest

import housebook
from housebook.review import review
from support.packs import changes_of, write_pack

GAME = """
choices kind = sling, bomb, curse
option doubling: whole = 2
record fighter
  field health: whole = 10
  field luck: whole = 3
  field arrows: whole = 20
  field hero: yes/no = no
action attack
  results hit, damage
input attacker: fighter = new fighter()
input target: fighter = new fighter()
  marked several
input kind: kind = sling
input yards: whole from 0 = 10
input shots: whole from 0 = 1
  marked per_target
shared roll aim_roll = D20
shared roll force_roll = 1D6!
fact natural = aim_roll
fact aim = natural
fact needed = 20
fact critical = aim_roll >= needed
fact hit = aim >= 10
fact force = force_roll
fact damage = force
  only when hit otherwise 0
  round down
fact taken = damage - 1
fact spent = 1
rule heroic when attacker.hero subtract 1 from needed
rule criticals when critical multiply damage by doubling
rule curses when kind is curse multiply damage by 4 say "Cursed!"
rule fumbles when natural is 1 set hit = no
rule lobs when yards > 80 and not critical multiply damage by 2
rule near when yards < 3 add 1 to aim
rule piercing when kind is bomb set taken = damage
rule jolt when kind is sling add 1 to taken
rule wounds when hit subtract taken from target.health
rule spending subtract spent from attacker.arrows
"""
TWO = {"target": [{}, {}], "shots": [5, 10]}


def offered(diagnostic):
    return [textwrap.dedent(each) for each in re.findall(r"(?:\n    .*)+", diagnostic.help)]


@pytest.fixture
def pack(tmp_path):
    write_pack(tmp_path, "game", GAME)
    return lambda rules: write_pack(tmp_path, "house", f"in attack\n{rules}", ["game"])


def played(folder, inputs, dice):
    record = housebook.load(folder).resolve("attack", inputs, dice={"aim_roll": 15, "force_roll": 3} | dice)
    return record["facts"] | changes_of(record)


@pytest.mark.parametrize(
    ("code", "rule", "inputs", "dice", "name", "meant"),
    [
        ("and-or", "when aim_roll is 15 and kind is sling or kind is bomb add 5 to damage",
         {"kind": "bomb"}, {"aim_roll": 12}, "damage", 3),
        ("and-or", "when kind is sling or kind is bomb and yards > 50 add 5 to damage", {}, {}, "damage", 3),
        ("counted-twice", "when critical multiply damage by 3", {}, {"aim_roll": 20}, "damage", 9),
        ("counted-twice",
         "when hit and critical finally multiply damage by 3", {}, {"aim_roll": 20}, "damage", 9),
        ("counted-twice", "when critical multiply force by 3", {}, {"aim_roll": 20}, "damage", 9),
        ("counted-twice", "when aim_roll is 20 multiply damage by 3", {}, {"aim_roll": 20}, "damage", 9),
        ("counted-twice", "when aim_roll >= 18 multiply damage by 2", {}, {"aim_roll": 20}, "damage", 6),
        ("counted-twice",
         "when critical and yards > 5 multiply damage by 3", {}, {"aim_roll": 20}, "damage", 9),
        ("counted-twice", "when kind is curse multiply damage by 5", {"kind": "curse"}, {}, "damage", 15),
        ("counted-twice", "when yards > 80 multiply damage by 3", {"yards": 90}, {}, "damage", 9),
        ("counted-twice", "when yards <= 2 add 3 to aim", {"yards": 1}, {}, "aim", 18),
        ("backward-bound", "when target.hero keep target.health at least 1",
         {"target": {"hero": True, "health": -5}}, {"aim_roll": 2}, "target.health", None),
        ("backward-bound", "when hit finally keep target.health at least 0",
         {"target": {"health": -5}}, {}, "target.health", None),
        ("unreachable-roll", "when force_roll is 6 add 10 to aim", {}, {"force_roll": [6, 1]}, "aim", 25),
        ("unreachable-roll",
         "when force is one of (1, 6) add 10 to aim", {}, {"force_roll": [6, 1]}, "aim", 25),
        ("unreachable-roll", "when force + 1 is not 7 add 10 to aim", {}, {"force_roll": [6, 1]}, "aim", 15),
        ("not-a-die", "roll luck = highest(2D6) add luck to aim", {}, {"luck": [2, 4]}, "aim", 19),
        ("not-a-die", "add lowest(2D6) to aim", {}, {"lowest_roll": [2, 4]}, "aim", 17),
        ("not-a-die", "roll luck = 3D6 - lowest(3D6) add luck to aim", {}, {"luck": [2, 4, 1]}, "aim", 21),
        ("not-a-die", "roll luck = 2D6 add highest(luck) to aim", {}, {"luck": [2, 4]}, "aim", 19),
        ("shifted-face", "when yards > 5 add 2 to natural", {}, {"aim_roll": 1}, "natural", 1),
        ("unearned-change", "when yards > 5 roll burn = 1D6 subtract burn from target.health",
         {}, {"aim_roll": 2}, "target.health", None),
        ("idle-dice-clause", "roll luck = 2D6! add count of luck showing 6 to aim",
         {}, {"luck": [6, 1, 2]}, "aim", 16),
        ("missing-total", "subtract shots from attacker.arrows", TWO, {}, "attacker.arrows", 4),
        ("missing-total", "set attacker.luck = attacker.luck - 2 * shots", TWO, {}, "attacker.luck", -27),
        ("missing-total", "when shots > 7 add shots - 1 to attacker.luck", TWO, {}, "attacker.luck", 12),
        ("missing-total", "when yards > 1 and shots > 7 subtract 2 from attacker.arrows",
         TWO, {}, "attacker.arrows", 17),
        ("missing-total", 'when shots > 7 add 2 to spent say "Many!"', TWO, {}, "attacker.arrows", 17),
        ("set-then-changed", "when kind is sling and yards > 5 set taken = 0", {}, {}, "taken", 0),
        ("set-then-changed", "when critical set target.health = 0", {}, {"aim_roll": 20}, "target.health", 0),
        ("hidden-exception set-then-changed",
         "when yards > 5 set taken = 0", {"kind": "bomb"}, {}, "taken", 3),
        ("hidden-exception set-then-changed", "when yards > 5 or critical set taken = 0", {}, {}, "taken", 0),
    ],
)  # fmt: skip
def test_following_the_help_gives_what_was_meant(pack, code, rule, inputs, dice, name, meant):
    found = review(pack(f"rule mine {rule}")).diagnostics
    assert [each.code for each in found] == code.split()
    for each in found:
        folder = pack(offered(each)[0])
        assert review(folder).diagnostics == []
        assert played(folder, inputs, dice).get(name) == meant


def test_sound_rules_stay_quiet(pack):
    sound = [
        "when kind is bomb multiply damage by 3",
        "when hit multiply damage by 2",
        "when critical and kind is bomb multiply damage by 2",
        "when critical add 5 to damage",
        "when critical divide damage by 2",
        "when yards < 3 and kind is bomb add 1 to aim",
        "when yards < 50 add 1 to aim",
        "when (critical and kind is bomb) or yards > 99 add 1 to aim",
        "when force_roll >= 6 and force_roll is not 5 add 1 to aim",
        "when target.health >= 1 keep target.health at least 1",
        "keep target.health at least target.health - 5",
        "keep attacker.luck at least 1",
        "when kind is bomb subtract damage from target.health",
        "when kind is curse add 1 to target.arrows",
        "when hit subtract 1 from target.luck keep target.luck at least 0",
        "when shots > 3 add 1 to attacker.health",
        "subtract total of shots from attacker.arrows",
        "add highest(1D6) + round_down(average(2D6)) to aim",
        "when kind is curse set needed = 15",
        "when kind is curse set taken = 0",
    ]
    assert review(pack("\n".join(f"rule r{n} {each}" for n, each in enumerate(sound)))).diagnostics == []


@pytest.mark.parametrize(
    ("game", "rule", "expected"),
    [
        ("rifts-sdc", "when critical multiply damage by 3", ["counted-twice"]),
        ("rifts-sdc", "when natural_strike is 20 multiply damage by 3", ["counted-twice"]),
        ("rifts-sdc", "when armor_hit and damage > target.armor.sdc set damage_to_body = 0",
         ["hidden-exception", "set-then-changed"]),
        ("riftshui", 'when negative_roll is 6 say "A tire blows."', ["unreachable-roll"]),
    ],
)  # fmt: skip
def test_over_the_shipped_games(tmp_path, game, rule, expected):
    found = review(write_pack(tmp_path, "house", f"in attack\nrule mine {rule}", [game])).diagnostics
    assert [each.code for each in found] == expected
    assert review(write_pack(tmp_path, "house", f"in attack{offered(found[0])[0]}", [game])).diagnostics == []


def test_entries_that_an_attack_cannot_use(tmp_path):
    weapons = """type: weapon
entries:
  - {name: Boom pistol, type: firearm, damage: 1D6 M.D., pv: 6}
  - {name: Plain pistol, type: firearm, damage: 3D6 S.D.C.}
  - {name: Toy laser, type: laser}
  - {name: Odd laser, type: laser, damage: 2D6 M.D., burst_damage: 6D6 M.D.}
  - {name: Good pistol, type: firearm, damage: 3D6 S.D.C., pv: 4}
  - {name: Heavy gun, type: machine_gun, damage: 5D6 S.D.C., pv: 6}
"""
    armor = "type: armor\nentries: [{name: Tin Suit, sdc: 90}, {name: Steel Suit, sdc: 90, pr: 5}]"
    folder = write_pack(tmp_path, "house", "", ["rifts-sdc"], weapons=weapons, armor=armor)
    reasons = ["Tin Suit has no `pr`", "Boom pistol is in M.D.", "Plain pistol: Give weapon.pv"]
    reasons += ["Toy laser has no `damage`", "Odd laser has `burst_damage"]
    for reason, found in zip(reasons, review(folder).diagnostics, strict=True):
        assert reason in found.message
