"""Each release's journal and protocol transcript, against today's bridge.

A transcript leaves out what may change: times, digests, the release's number and the wording of errors.
"""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from housebook.cli.main import main
from support.duel import STRIKE, in_memory, shaped_like

pytestmark = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("*/bridge")), ids=lambda folder: folder.parent.name
)


def exchanges(release):
    return [json.loads(line) for line in (release / "transcript.jsonl").read_text("utf-8").splitlines()]


def assert_answered_as_then(wire, exchange):
    reply = wire.send(json.dumps(exchange["call"]).encode())
    assert shaped_like(exchange["reply"], reply) == exchange["reply"]


def test_every_call_gets_at_least_what_it_got_then(release, tmp_path):
    with in_memory(tmp_path, release / "duel") as wire:
        wire.session = wire.stranger()
        for exchange in exchanges(release):
            assert_answered_as_then(wire, exchange)


def test_the_journal_keeps_its_keys_and_takes_new_records(release, tmp_path):
    shutil.copy(release / "journal.sqlite", tmp_path)
    with in_memory(tmp_path, release / "duel") as wire:
        before = wire.call("history")["entries"]
        for exchange in exchanges(release):
            if "key" in exchange["call"]["params"]:
                assert_answered_as_then(wire, exchange)
        record = wire.call("resolve", key="today", **STRIKE)
        newest, *older = wire.call("history")["entries"]
    assert [entry["key"] for entry in before] == [None, "typed", "three"]
    assert (newest["record"], older) == (record, before)


def test_the_journal_is_shown_and_replays_to_the_same_ends(release, tmp_path):
    shutil.copy(release / "journal.sqlite", tmp_path)

    def run(*arguments):
        return CliRunner().invoke(main, [*arguments, "--data", str(tmp_path)], catch_exceptions=False).output

    assert "strike: Sabre, Ann, Bo, Zoë" in run("history")
    assert "20 -> 11" in run("history", "2")
    assert run("replay", "--rules", str(release / "duel")) == "0 of 3 would now end differently.\n"
