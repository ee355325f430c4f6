import sqlite3
from contextlib import closing

import pytest

from housebook_bridge.journal import Journal
from support.duel import STRIKE
from support.packs import failure


def filled(file, count):
    with closing(Journal.to_write(file)) as journal:
        for number in range(count):
            journal.add(f"k{number}", "duel", "{}", f'"{"x" * 500}"')
    return file


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(statement)


def overwrite_a_page(file):
    content = filled(file, 100).read_bytes()
    file.write_bytes(content[:20480] + b"\xff" * 4096 + content[24576:])


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda file: file.write_text("my campaign notes " * 50), "is damaged"),
        (lambda file: file.write_bytes(filled(file, 100).read_bytes()[:30000]), "is damaged"),
        (overwrite_a_page, "is damaged"),
        (lambda file: run_sql(file, "CREATE TABLE recipes (name)"), "another program"),
        (lambda file: run_sql(filled(file, 1), "PRAGMA user_version = 2"), "later release"),
    ],
)
@pytest.mark.parametrize("opening", [Journal.to_read, Journal.to_write])
def test_what_is_not_a_sound_journal_is_named_and_left_alone(tmp_path, spoil, said, opening):
    file = tmp_path / "journal.sqlite"
    spoil(file)
    before = file.read_bytes()
    assert said in failure(opening, file).message
    assert file.read_bytes() == before


def test_a_start_that_was_cut_short_leaves_a_usable_file(tmp_path):
    file = tmp_path / "50% #1 é.sqlite"
    run_sql(file, "PRAGMA journal_mode = WAL")
    with closing(Journal.to_read(filled(file, 1))) as journal:
        assert journal.find("k0").id == 1


def test_reading_makes_no_journal(tmp_path):
    assert "no journal" in failure(Journal.to_read, tmp_path / "journal.sqlite").message
    assert not list(tmp_path.iterdir())


def test_entries_come_in_order_across_pages(tmp_path):
    with closing(Journal.to_read(filled(tmp_path / "j", 450))) as journal:
        assert [entry.id for entry in journal.oldest_first()] == list(range(1, 451))
        assert [entry.id for entry in journal.oldest_first(last=2)] == [449, 450]
        assert [entry.id for entry in journal.latest(2, before=10)] == [9, 8]


def test_two_bridges_on_one_journal_cannot_both_take_a_key(tmp_path):
    with closing(Journal.to_write(tmp_path / "j")) as one, closing(Journal.to_write(tmp_path / "j")) as other:
        assert one.add("k", "duel", "{}", "1") is None
        assert other.add("k", "duel", "{}", "2").record == "1"


def test_on_a_full_disk_the_action_does_not_happen_and_can_be_tried_again(wire):
    first = wire.call("resolve", key="first", **STRIKE)
    long_name = {
        "action": "strike",
        "inputs": {"weapon": "Sabre", "target": {"name": "n" * 9000, "health": 9}},
    }
    wire.journal._connection.execute("PRAGMA max_page_count = 1")
    assert "the disk is full" in wire.fault("resolve", key="second", **long_name)["message"]
    assert [entry["record"] for entry in wire.call("history")["entries"]] == [first]
    wire.journal._connection.execute("PRAGMA max_page_count = 1000")
    assert wire.call("resolve", key="second", **long_name) == wire.call("history")["entries"][0]["record"]
