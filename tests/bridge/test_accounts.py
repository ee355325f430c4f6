"""The journal keeps the account of why, so that it outlasts the rules."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from support.commands import run
from support.duel import DUEL, HEAVY_BLOWS, SURE_HIT, append, copy_of_duel, in_memory


def accounts(data, pack):
    with in_memory(data, pack) as wire:
        return [entry["account"] for entry in wire.call("history", account=True)["entries"]]


def results_of(account):
    return {
        account["figures"][each]["name"]: account["figures"][each]["value"] for each in account["results"]
    }


@pytest.fixture
def pack(tmp_path):
    folder = copy_of_duel(tmp_path)
    with in_memory(tmp_path, folder) as wire:
        assert "account" not in wire.call("resolve", key="hit", seed=1, **SURE_HIT)
        assert "account" not in wire.call("history")["entries"][0]
    return folder


def test_every_screen_gets_the_same_account_after_the_rules_have_changed(tmp_path, pack):
    with in_memory(tmp_path, pack) as wire:
        previewed = wire.call("preview", seed=1, account=True, **SURE_HIT)["account"]
    printed = run("history", 1, "--full", "--data", tmp_path)
    append(pack / "duel.rules", HEAVY_BLOWS)
    assert accounts(tmp_path, pack) == [previewed]
    assert (results_of(previewed), previewed["note"]) == ({"hit": True, "damage": 7}, "")
    shutil.rmtree(pack)
    assert run("history", 1, "--full", "--data", tmp_path) == printed
    assert "hit = yes, as" in printed


@pytest.mark.parametrize("harm", ["UPDATE accounts SET zipped_json = x'00'", "DROP TABLE accounts"])
def test_a_record_outlives_its_account(tmp_path, pack, harm):
    with closing(sqlite3.connect(tmp_path / "journal.sqlite", isolation_level=None)) as connection:
        connection.execute(harm)
    append(pack / "duel.rules", HEAVY_BLOWS)
    assert "damage = 7" in run("history", 1, "--data", tmp_path)
    (account,) = accounts(tmp_path, pack)
    assert account["note"]
    assert results_of(account) == {"hit": True, "damage": 7}


def test_entries_from_before_accounts_get_one(tmp_path):
    shutil.copy(DUEL.with_name("journal.sqlite"), tmp_path)
    found = accounts(tmp_path, DUEL)
    assert [len(each["results"]) for each in found] == [0, 2, 6]
    assert all(each["others"] for each in found)
    assert [each["note"] for each in found] == ["", "", ""]
