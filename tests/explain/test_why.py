import pytest

from support.commands import run, run_json, write_game

HIT = ["target.name=Bo", "dice.aim_roll=12", "dice.damage_roll=3,4"]
MISS = ["target.name=Bo", "dice.aim_roll=4"]
TWO = ["target@1.name=Al", "target@2.name=Bo", "ducks@2=yes", "dice.aim_roll=12", "dice.duck_roll@2=15"]

WHY_HEALTH = """\
target.health = 2  game/main.rules:9
  was 20
  - 18 (from damage [20] - blocked [2]) by wounds, as hit  game/main.rules:55
    damage = 20
      starts as damage_roll [7]
        damage_roll = 7, rolled on 2D6: 3 4
      x bomb_factor [3] by bombs, as kind is bomb  house/main.rules:17
        bomb_factor = 3, an option set in a pack.yaml
        kind = bomb, given
      capped at 20 by mercy  house/main.rules:13
    blocked = 2, from half(target.shield.points [5]), as target.shield exists
      target.shield = (points = 5), given
      half(target.shield.points) = 2, from round_down(amount [5] / 2)
        target.shield.points = 5, given
    hit = yes, as aim [12] >= 10
      aim = 12, from aim_roll [12] + might_bonus(attacker.might) [0]
        aim_roll = 12, given for 1D20
        might_bonus(attacker.might) = 0, from the row `up to 15` (for 10)
          attacker.might = 10, by default
"""


@pytest.fixture(scope="module")
def attack(tmp_path_factory):
    return [
        "resolve",
        "--rules",
        write_game(tmp_path_factory.mktemp("why")),
        "--action",
        "attack",
        "--seed",
        1,
    ]


def texts(reason):
    return [reason["text"], *(text for each in reason.get("because", ()) for text in texts(each))]


def test_a_value_is_followed_down_to_inputs_options_and_rolls(attack):
    printed = run(*attack, *HIT, "kind=bomb", "target.shield.points=5", "--why", "target.health")
    assert printed.split("\n\n")[-1] == WHY_HEALTH


@pytest.mark.parametrize(
    ("name", "settings", "status", "line"),
    [
        ("bombs", [*HIT, "kind=bomb"], "applied", "its condition holds: kind is bomb"),
        ("bombs", HIT, "condition-failed", "its condition fails: kind is sling, not bomb"),
        ("heavy_stones", HIT, "condition-failed", "its condition fails: attacker.might [10] <= 12"),
        (
            "echoes",
            HIT,
            "condition-failed",
            "its condition fails: kind is sling, which is not among those listed",
        ),
        (
            "bombs",
            [*MISS, "kind=bomb"],
            "guarded",
            "no rule touches damage, which stays 0 as its `only when` fails: not hit",
        ),
        ("echoes", [*HIT, "kind=bomb"], "not-needed", "noise was never needed"),
        (
            "ducking",
            ["target.name=Bo", "ducks=yes", "dice.aim_roll=20"],
            "overridden",
            "overridden by perfect_aim, which set hit to yes",
        ),
        (
            "ducking",
            ["target.name=Bo", "ducks=yes", "dice.aim_roll=20"],
            "overridden",
            "its condition was not tested, and it needs duck_roll",
        ),
        ("no_healing", HIT, "no-difference", "`keep damage at least 0` made no difference"),
        ("mercy", [*HIT, "kind=bomb"], "applied", "keep damage at most 20, and damage ended as 20"),
        ("falling", [*HIT, "target.health=7"], "applied", 'tell the gm "{target.name} falls."'),
        ("falling", HIT, "condition-failed", "its condition fails: target.health afterwards [13] > 0"),
        ("gloating", HIT, "disabled", "gloating did not apply: it is disabled"),
        ("recovery", HIT, "other-action", "recovery did not apply: it belongs to rest, not to attack"),
        ("duck_roll", HIT, "not-needed", "duck_roll was never needed"),
        ("noise", HIT, "not-needed", "noise = 10, as kind is sling, not bomb"),
        ("Damage", MISS, None, "hit = no, as aim [4] < 10"),
        ("damage", [*HIT, "kind=curse"], None, "7/3 is rounded down"),
        ("damage", HIT, None, "heavy_stones: attacker.might [10] <= 12"),
        (
            "aim",
            [*HIT, "attacker=Ogre"],
            None,
            "aim = 14, from aim_roll [12] + might_bonus(attacker.might) [2]",
        ),
        ("aim", [*HIT, "attacker=Ogre"], None, "attacker.might = 18, given"),
        ("bomb_factor", HIT, None, "bomb_factor = 3, an option set in a pack.yaml"),
        ("bomb factor", [*HIT, "options.bomb_factor=2"], None, "bomb_factor = 2, an option given"),
        ("target.health afterwards", MISS, None, "target.health = 20, unchanged"),
        ("target.might", HIT, None, "target.might = 10, by default, and no rule of attack changes it"),
    ],
)
def test_each_kind_of_answer(attack, name, settings, status, line):
    (answer,) = run_json(*attack, *settings, "--why", name)["why"]
    assert answer.get("status") == status
    assert line in texts(answer)


def test_targets_are_answered_apart_only_where_they_differ(attack):
    def headings(name):
        return [each["text"] for each in run_json(*attack, *TWO, "--why", name)["why"]]

    assert headings("ducking") == ["for target 1, ducking did not apply", "for target 2, ducking applied"]
    assert headings("aim_roll") == ["aim_roll = 12, given for 1D20"]
    assert headings("damage@2") == ["damage@2 = 0, as not hit"]
    assert headings("target@2.health") == headings("target.health@2") == ["target@2.health = 20, unchanged"]


@pytest.mark.parametrize("settings", [HIT[:1], MISS, TWO[:3]])
def test_asking_never_changes_the_record(attack, settings):
    questions = ["--why", "duck_roll", "--why", "noise", "--why", "ducking", "--why", "damage_roll"]
    asked = run_json(*attack, *settings, *questions)
    assert len(asked.pop("why")) >= 4
    assert asked == run_json(*attack, *settings)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("damge", "Did you mean `damage`?"),
        ("health", "Did you mean `target.health`?"),
        ("hit@3", "There is no target @3."),
        ("hit@x", "targets are counted from @1"),
    ],
)
def test_a_wrong_question(attack, name, message):
    assert message in run(*attack, *TWO, "--why", name, status=1)
