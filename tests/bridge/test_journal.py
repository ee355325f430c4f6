import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

import housebook
from housebook_bridge import journal_file
from housebook_bridge.journal import Journal
from support.duel import DUEL, STRIKE, SURE_HIT
from support.packs import failure

RECORD = json.dumps(housebook.load(DUEL).resolve(**SURE_HIT))
INSERT = "INSERT INTO entries VALUES (NULL, '2026-01-01T00:00:00+00:00', ?, 'duel', '{}', ?)"


def filled(file, count):
    Journal.to_write(file).close()
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.executemany(INSERT, [(f"k{number}", RECORD) for number in range(count)])
    return file


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(statement)


def read_all(file, last=None):
    """The numbers of the sound entries, and what is said of the rest."""
    damage = []
    with closing(Journal.to_read(file)) as journal:
        numbers = [entry.id for entry in journal.oldest_first(last, damage.append)]
    return numbers, "".join(each.message for each in damage)


def overwrite_a_page(file):
    content = filled(file, 100).read_bytes()
    file.write_bytes(content[:20480] + b"\xff" * 4096 + content[24576:])


def cut_off_the_end(file):
    file.write_bytes(filled(file, 100).read_bytes()[: -3 * 4096])


def killed_with_a_wal(file):
    """As release 1.0 leaves it when its window is closed."""
    with tempfile.TemporaryDirectory() as folder:
        live = filled(Path(folder, file.name), 0)
        with closing(sqlite3.connect(live, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.executemany(INSERT, [(f"k{number}", RECORD) for number in range(3)])
            shutil.copytree(folder, file.parent, dirs_exist_ok=True)


def killed_during_a_write(file):
    with tempfile.TemporaryDirectory() as folder:
        live = filled(Path(folder, file.name), 3)
        with closing(sqlite3.connect(live)) as connection:
            connection.execute("PRAGMA cache_size = 1")
            connection.executemany(INSERT, [(None, RECORD)] * 100)
            shutil.copytree(folder, file.parent, dirs_exist_ok=True)


def stopped_in_wal_mode(file):
    run_sql(filled(file, 3), "PRAGMA journal_mode = WAL")


LEFT_BEHIND = [killed_with_a_wal, killed_during_a_write, stopped_in_wal_mode, lambda file: filled(file, 3)]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda file: file.write_text("my campaign notes " * 50), "is damaged"),
        (lambda file: run_sql(file, "CREATE TABLE recipes (name)"), "another program"),
        (lambda file: run_sql(filled(file, 1), "PRAGMA user_version = 99"), "later release"),
    ],
)
@pytest.mark.parametrize("opening", [Journal.to_read, Journal.to_write])
def test_what_is_not_a_journal_is_named_and_left_alone(tmp_path, spoil, said, opening):
    file = tmp_path / "journal.sqlite"
    spoil(file)
    before = file.read_bytes()
    assert said in failure(opening, file).message
    assert file.read_bytes() == before


@pytest.mark.parametrize("spoil", [overwrite_a_page, cut_off_the_end])
def test_a_damaged_file_takes_no_more_and_gives_up_its_sound_rows(tmp_path, spoil):
    spoil(file := tmp_path / "journal.sqlite")
    before = file.read_bytes()
    assert "is damaged" in failure(Journal.to_write, file).message
    numbers, said = read_all(file)
    lost = sorted(set(range(1, 101)) - set(numbers))
    assert 0 < len(lost) < 20 and f"damaged at #{lost[0]}" in said
    assert read_all(file, last=5)[0][-1] == numbers[-1]
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "change",
    [
        "record = substr(record, 1, 50)",
        "record = '[]'",
        "record = replace(record, '\"before\"', '\"bef0re\"')",
        "record = CAST(x'7bff7d' AS TEXT)",
        "request = ''",
        "time = 'noon'",
    ],
)
def test_a_damaged_row_hides_no_other_and_stops_no_play(wire, tmp_path, change):
    for key in "abc":
        wire.call("resolve", key=key, **SURE_HIT)
    run_sql(tmp_path / "journal.sqlite", f"UPDATE entries SET {change} WHERE id = 2")
    wire.call("resolve", key="d", **STRIKE)
    history = wire.call("history", limit=3)
    assert [entry["key"] for entry in history["entries"]] == ["d", "c", "a"]
    for fault in (
        history["problem"],
        wire.fault("history", key="b"),
        wire.fault("resolve", key="b", **SURE_HIT),
    ):
        assert fault["code"] == "journal" and "damaged at #2" in fault["message"]


def test_after_each_reply_the_journal_is_one_whole_file(wire, tmp_path, tmp_path_factory):
    copy = tmp_path_factory.mktemp("backup") / "journal.sqlite"
    for count in (1, 2):
        wire.call("resolve", **STRIKE)
        (only,) = tmp_path.iterdir()
        assert len(read_all(shutil.copy(only, copy))[0]) == count
    with journal_file.writing(only) as connection:
        assert connection.execute("PRAGMA synchronous").fetchone() == (3,)


@pytest.mark.parametrize("leave", LEFT_BEHIND)
def test_whatever_a_bridge_left_opens_whole_and_becomes_one_file(tmp_path, leave):
    leave(file := tmp_path / "journal.sqlite")
    assert read_all(file) == ([1, 2, 3], "")
    Journal.to_write(file).add(None, "duel", "{}", RECORD)
    assert (read_all(file), list(tmp_path.iterdir())) == (([1, 2, 3, 4], ""), [file])


@contextmanager
def unable_to_write(folder):
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555)
    user = os.geteuid()
    os.seteuid(user or 65534)  # Permissions do not bind root.
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.skipif(os.name == "nt", reason="Folders have no such permissions on Windows.")
@pytest.mark.parametrize("leave", LEFT_BEHIND)
def test_a_read_only_folder_can_be_read(leave):
    with tempfile.TemporaryDirectory() as folder:
        leave(file := Path(folder, "journal.sqlite"))
        with unable_to_write(file.parent):
            assert not os.access(folder, os.W_OK, effective_ids=True)
            assert read_all(file) == ([1, 2, 3], "")


@pytest.mark.parametrize(
    ("mishap", "said"),
    [
        (lambda file, _: file.unlink(), "deleted or moved"),
        (lambda file, _: file.write_bytes(b""), "emptied"),
        (lambda file, older: older.replace(file), "replaced by an older copy"),
        (lambda file, older: shutil.copyfile(older, file), "replaced by an older copy"),
        (lambda file, _: filled(file.with_name("other"), 5).replace(file), "another journal"),
    ],
)
def test_nothing_is_answered_into_a_journal_that_is_gone_until_it_is_back(wire, tmp_path, mishap, said):
    file = tmp_path / "journal.sqlite"
    wire.call("resolve", key="a", **STRIKE)
    older = shutil.copy(file, tmp_path / "older")
    wire.call("resolve", key="b", **STRIKE)
    whole = shutil.copy(file, tmp_path / "whole")
    mishap(file, older)
    assert said in wire.fault("resolve", key="c", **STRIKE)["message"]
    assert said in wire.fault("resolve", **STRIKE)["message"]
    whole.replace(file)
    wire.call("resolve", key="c", **STRIKE)
    assert read_all(file) == ([1, 2, 3], "")


def test_a_start_that_was_cut_short_leaves_a_usable_file(tmp_path):
    file = tmp_path / "50% #1 é.sqlite"
    run_sql(file, "PRAGMA journal_mode = WAL")
    with closing(Journal.to_read(filled(file, 1))) as journal:
        assert journal.find("k0").id == 1


def test_a_network_path_names_no_host():
    path = PureWindowsPath(r"\\attic\games\50% #1\journal.sqlite")
    parts = urlsplit(journal_file.uri_of(path))
    assert (parts.netloc, unquote(parts.path)) == ("", str(path))


def test_reading_makes_no_journal(tmp_path):
    assert "no journal" in failure(Journal.to_read, tmp_path / "journal.sqlite").message
    assert not list(tmp_path.iterdir())


def test_entries_come_in_order(tmp_path):
    file = filled(tmp_path / "j", 50)
    assert (read_all(file)[0], read_all(file, last=2)[0]) == (list(range(1, 51)), [49, 50])
    with closing(Journal.to_read(file)) as journal:
        assert [entry.id for entry in journal.latest(2, before=10)] == [9, 8]


def test_two_bridges_on_one_journal_cannot_both_take_a_key(tmp_path):
    with closing(Journal.to_write(tmp_path / "j")) as one, closing(Journal.to_write(tmp_path / "j")) as other:
        assert one.add("k", "first", "{}", RECORD) is None
        assert other.add("k", "second", "{}", RECORD).pack == "first"


def test_on_a_full_disk_the_action_does_not_happen_and_can_be_tried_again(wire, monkeypatch):
    first = wire.call("resolve", key="first", **STRIKE)
    long_name = {
        "action": "strike",
        "inputs": {"weapon": "Sabre", "target": {"name": "n" * 9000, "health": 9}},
    }
    with monkeypatch.context() as full:
        full.setattr(journal_file, "_DURABLY", "PRAGMA max_page_count = 1")
        assert "the disk is full" in wire.fault("resolve", key="second", **long_name)["message"]
    assert [entry["record"] for entry in wire.call("history")["entries"]] == [first]
    assert wire.call("resolve", key="second", **long_name) == wire.call("history")["entries"][0]["record"]


def test_damage_to_the_columns_is_not_blamed_on_the_disk(tmp_path):
    file = filled(tmp_path / "journal.sqlite", 1)
    file.write_bytes(file.read_bytes().replace(b"request TEXT", b"reqzest TEXT"))
    assert "is damaged" in failure(read_all, file).message
