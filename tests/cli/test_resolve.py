import json
import os

import pytest

from housebook.cli import wrapping
from housebook.cli.account import say_account
from housebook.service.resolving import account_again
from support.commands import run, run_json, write_game

BOMB = ["kind=bomb", "dice.aim_roll=12", "dice.damage_roll=3,4"]
TWO = ["target@1.name=Al", "target@1.health=5", "target@2.name=Bo", "ducks@2=yes", "dice.duck_roll@2=15"]

TWO_TARGETS = """\
attack (house, seed 1)
  Al (target@1): hit = yes, damage = 20
  Bo (target@2): hit = no, damage = 0

  Al falls. (GM only)

Changes
  target@1.health  5 -> -15

Follow-ups
  rest  Tend Al

Why, for Al (target@1)
  hit@1 = yes, as aim [12] >= 10
    aim = 12, from aim_roll [12] + might_bonus(attacker.might) [0]
      aim_roll = 12, given for 1D20
      might_bonus(attacker.might) = 0, from the row `up to 15` (for 10)
  damage@1 = 20
    starts as damage_roll [7]
      damage_roll = 7, rolled on 2D6: 3 4
    x bomb_factor [3] by bombs, as kind is bomb
        "Bombs hurt much more."
    capped at 20 by mercy
  target@1.health = -15
    was 5
    - 20 (from damage [20] - blocked [0]) by wounds, as hit
        "Damage comes off health."
  falling says "Al falls.", as hit and target.health afterwards [-15] <= 0
  falling offers "Tend Al", as hit and target.health afterwards [-15] <= 0

Why, for Bo (target@2)
  hit@2 = no, set by ducking, as ducks and aim [12] >= 10 and duck_roll [15] >= aim [12]
      "A target who ducks well is missed."
    duck_roll@2 = 15, given for 1D20
  damage@2 = 0, as not hit
"""


@pytest.fixture(scope="module")
def attack(tmp_path_factory):
    return [
        "resolve",
        "--rules",
        write_game(tmp_path_factory.mktemp("resolve")),
        "--action",
        "attack",
        "--seed",
        1,
    ]


def test_the_account_of_two_targets(attack):
    assert run(*attack, *BOMB, *TWO) == TWO_TARGETS


def test_a_miss_says_nothing_of_the_rules_that_it_never_reached(attack):
    printed = run(*attack, "target.name=Bo", "kind=bomb", "dice.aim_roll=4")
    assert "Why\n  hit = no, as aim [4] < 10\n" in printed
    assert printed.endswith("  damage = 0, as not hit\n")


def test_the_inputs_are_shown_only_in_full(attack):
    assert "attacker.might = 10, by default" in run(*attack, *BOMB, *TWO, "--full")


def test_a_record_alone_still_gives_an_account(attack, capsys):
    record = run_json(*attack, *BOMB, "target.name=Bo")
    say_account(record, account_again(None, record), in_full=False)
    printed = " ".join(capsys.readouterr().out.split())
    assert 'damage = 20 x 3 by bombs "Bombs hurt much more." capped at 20 by mercy' in printed
    assert "target.health = 0 was 20 - 20 by wounds" in printed
    assert "damage_roll = 7, rolled on 2D6: 3 4 Only the rules that applied were kept" in printed


def test_a_narrow_window_loses_no_words(attack, monkeypatch):
    wide = run(*attack, *BOMB, *TWO)
    monkeypatch.setattr(wrapping, "_PIPED_WIDTH", 60)
    narrow = run(*attack, *BOMB, *TWO)
    assert narrow.split() == wide.split()
    assert max(map(len, narrow.splitlines())) <= 60 < max(map(len, wide.splitlines()))


def test_a_terminal_gives_its_own_width(monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr("shutil.get_terminal_size", lambda: os.terminal_size((61, 20)))
    assert wrapping.width() == 60


def test_a_name_cannot_drive_the_terminal(attack):
    printed = run(*attack, *BOMB, *TWO, "target@1.name=A\x1b]0;l\x07", "--why", "target.name")
    assert "A\ufffd]0;l\ufffd falls." in printed
    assert "\x1b" not in printed


def test_a_stream_goes_on_after_a_failure(attack):
    stream = "inputs: {targt: Ogre}\n---\ninputs: {target: Ogre}\ndice: {aim_roll: 4}\n"
    failed, missed = map(json.loads, run(*attack, "-", "--json", input=stream, status=1).splitlines())
    assert (failed["error"]["code"], missed["facts"]["hit"]) == ("unknown-input", False)


def test_a_file_finds_its_rules_from_its_own_folder_and_settings_beat_it(tmp_path):
    write_game(tmp_path)
    (tmp_path / "shot.yaml").write_text("rules: house\naction: attack\ninputs: {target: Ogre}\nseed: 5")
    record = run_json("resolve", tmp_path / "shot.yaml", *BOMB, "options.bomb_factor=2", "target.health=15")
    assert record["changes"] == [{"path": "target.health", "before": 15, "after": 1}]
    assert record["seed"] == 5


def test_a_die_that_led_to_nothing_is_accounted_for(attack):
    account = " ".join(run(*attack, *BOMB, "target.name=Bo", "ducks=yes", "dice.duck_roll=3").split())
    assert "ducking did not apply, as duck_roll [3] < aim [12]" in account


def test_faces_may_be_parted_by_spaces(attack):
    assert run(*attack, *BOMB, *TWO, "dice.damage_roll=3 4") == TWO_TARGETS


@pytest.mark.parametrize(("words", "status"), [(["Big", "Al"], 2), (["Al"], 1)])
def test_a_value_with_spaces_needs_quotes(attack, words, status):
    assert "quotes" in run(*attack, "target.name=Old", *words, status=status)
