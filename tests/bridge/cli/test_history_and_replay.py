import json
import shutil
import sqlite3
from contextlib import closing

import click
import pytest
from click.testing import CliRunner

from housebook.cli.main import main
from support.duel import HEAVY_BLOWS, STRIKE, SURE_HIT, append, copy_of_duel, in_memory


@pytest.fixture
def pack(tmp_path):
    """A hit for 7 that leaves 1, then a miss."""
    folder = copy_of_duel(tmp_path)
    with in_memory(tmp_path, folder) as wire:
        inputs = {"weapon": "Sabre", "target": {"name": "Ann\x1b[2J", "health": 8}}
        wire.call("resolve", key="hit", **{**SURE_HIT, "inputs": inputs})
        wire.call("resolve", key="miss", dice={"aim_roll": 1}, **STRIKE)
    return folder


def run(pack, *arguments, status=0):
    result = CliRunner().invoke(
        main, [*arguments, "--data", str(pack.parent)], color=True, catch_exceptions=False
    )
    assert result.exit_code == status
    assert "\x1b[2J" not in result.output
    return click.unstyle(result.output)


def test_history_lists_the_latest_last(pack):
    lines = run(pack, "history").splitlines()
    assert lines[0].startswith("#1 ") and "strike: Sabre, Ann" in lines[0]
    assert [lines[1].strip(), lines[3].strip()] == ["target.health 8 -> 1", "no changes"]
    assert json.loads(run(pack, "history", "--last", "1", "--json"))["key"] == "miss"


def test_one_record_in_full_outlives_its_rules(pack):
    assert "wounds" in run(pack, "history", "1")
    append(pack / "duel.rules", HEAVY_BLOWS)
    assert "damage = 7" in run(pack, "history", "1")
    shutil.rmtree(pack)
    assert "8 -> 1" in run(pack, "history", "1")
    assert "no record #3" in run(pack, "history", "3", status=1)


def test_under_the_same_rules_rolled_dice_come_out_the_same(pack):
    with in_memory(pack.parent, pack) as wire:
        for _ in range(20):
            wire.call("resolve", **STRIKE)
    assert run(pack, "replay") == "0 of 22 would now end differently.\n"


def test_replay_shows_what_a_new_rule_changes(pack):
    append(pack / "duel.rules", HEAVY_BLOWS)
    assert [line.strip() for line in run(pack, "replay").splitlines()[1:]] == [
        "damage: then 7, now 9",
        "target.health: then 1, now -1",
        'now says "Ann\ufffd[2J falls."',
        'now offers "Let it fester"',
        "",
        "1 of 2 would now end differently.",
    ]
    assert [json.loads(line)["same"] for line in run(pack, "replay", "--json").splitlines()] == [False, True]


def test_a_field_that_no_longer_changes_shows_its_value_from_before(pack):
    append(pack / "duel.rules", "in strike\nrule harmless\n multiply damage by 0")
    assert "target.health: then 1, now 8" in run(pack, "replay")


def test_replay_shows_what_would_now_be_refused(pack):
    append(pack / "duel.rules", 'in strike\nrule truce\n refuse "There is a truce."')
    assert run(pack, "replay").count("would now be refused: There is a truce.") == 2


def test_a_pack_that_has_moved_can_be_named(pack):
    moved = pack.rename(pack.with_name("moved"))
    assert "--rules" in run(pack, "replay", status=1)
    assert run(pack, "replay", "--rules", str(moved)).startswith("0 of 2")


def test_a_damaged_row_is_named_after_the_sound_ones(pack):
    with closing(sqlite3.connect(pack.parent / "journal.sqlite")) as connection:
        connection.executescript("UPDATE entries SET record = substr(record, 1, 50) WHERE id = 1")
    listed, replayed = run(pack, "history", status=1), run(pack, "replay", status=1)
    assert listed.startswith("#2 ") and replayed.startswith("0 of 1 ")
    for said in (listed, replayed, run(pack, "history", "1", status=1)):
        assert "is damaged at #1" in said
    entry, last = map(json.loads, run(pack, "history", "--json", status=1).splitlines())
    assert (entry["key"], last["error"]["code"]) == ("miss", "journal")
