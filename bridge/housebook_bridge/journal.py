"""Every resolved action, in SQLite. Rows are only ever added."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec

from housebook import HousebookError
from housebook.service.resolving import Account
from housebook_bridge import journal_file
from housebook_bridge.record_shape import RecordShape

_SELECT = "SELECT id, time, key, pack, request, record FROM entries"
# Where the end of the file is lost, nothing says how many rows there were.
_LONGEST_GAP = 10_000
_NAMED_IN_A_MESSAGE = 10


class Entry(NamedTuple):
    """`pack` says where to load the rules from. `request` and `record` are JSON."""

    id: int
    time: str
    key: str | None
    pack: str
    request: str
    record: str

    def to_json(self) -> dict[str, Any]:
        """Without `pack`, which may be a path on this computer."""
        request, record = json.loads(self.request), json.loads(self.record)
        return {"id": self.id, "time": self.time, "key": self.key, "request": request, "record": record}


_Row = tuple[int, Entry | None]
"""A number and its entry, which is None if it is damaged."""
_Told = Callable[[HousebookError], None]


def _raise(error: HousebookError) -> None:
    raise error


class Journal:
    """Every failure is a HousebookError with the code `journal`. Every entry given out is sound."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._held = ExitStack()
        self._connected: Callable[[], AbstractContextManager[sqlite3.Connection]] = self._same_journal
        self._newest: tuple[object, ...] | None = None

    @classmethod
    def to_read(cls, file: Path) -> Self:
        journal = cls(file)
        connection = journal._held.enter_context(journal_file.reading(file))
        journal._connected = lambda: nullcontext(connection)
        return journal

    @classmethod
    def to_write(cls, file: Path) -> Self:
        journal = cls(file.absolute())
        journal_file.start(journal._file)
        with journal._using() as connection:
            journal._note_newest(connection)
        return journal

    def close(self) -> None:
        self._held.close()

    def add(
        self, key: str | None, pack: str, request: str, record: str, account: Account | None = None
    ) -> Entry | None:
        """If another bridge on this journal has just taken the key, adds nothing and gives its entry."""
        time = datetime.now(UTC).isoformat(timespec="seconds")
        insert = "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?) ON CONFLICT (key) DO NOTHING"
        with self._using() as connection:
            connection.execute("BEGIN IMMEDIATE")
            added = connection.execute(insert, (time, key, pack, request, record)).rowcount
            if added and account:
                zipped = zlib.compress(msgspec.json.encode(account), 1)
                connection.execute("REPLACE INTO accounts VALUES (last_insert_rowid(), ?)", (zipped,))
            connection.execute("COMMIT")
            self._note_newest(connection)
        return None if added or key is None else self.find(key)

    def find(self, key: str) -> Entry | None:
        with self._using() as connection:
            found = connection.execute("SELECT id FROM entries WHERE key = ?", (key,)).fetchone()
        return self.numbered(found[0]) if found else None

    def numbered(self, number: int) -> Entry:
        with self._using() as connection:
            found, entry = next(_rows(connection, number, 1), (None, None))
        if found != number:
            raise HousebookError("journal", f"The journal has no record #{number}.")
        if entry is None:
            raise self._damage([number])
        return entry

    def account_of(self, entry: Entry) -> Account | None:
        """None if it was kept without one, or if that is damaged: the record can still be shown."""
        with self._using() as connection:
            try:
                kept = connection.execute("SELECT zipped_json FROM accounts WHERE entry = ?", (entry.id,))
                row = kept.fetchone()
                return msgspec.json.decode(zlib.decompress(row[0]), type=Account) if row else None
            except (sqlite3.DatabaseError, zlib.error, msgspec.DecodeError, TypeError):
                return None

    def is_empty(self) -> bool:
        with self._using() as connection:
            return _end_of(connection) == 0

    def latest(self, limit: int, before: int | None = None, on_damage: _Told = _raise) -> list[Entry]:
        """The newest first."""
        with self._using() as connection:
            end = _end_of(connection)
            rows = _rows(connection, end if before is None else min(end, before - 1), -1)
            return list(self._sound(rows, on_damage, limit))

    def oldest_first(self, last: int | None = None, on_damage: _Told = _raise) -> Iterator[Entry]:
        """All entries, or the last few."""
        with self._using() as connection:
            end = _end_of(connection)
            rows = _rows(connection, 1 if last is None else max(end - last, 0) + 1, 1, end)
            yield from self._sound(rows, on_damage)

    def _sound(self, rows: Iterator[_Row], on_damage: _Told, most: int | None = None) -> Iterator[Entry]:
        """`on_damage` hears of the others, once the sound ones have been given."""
        damaged = []

        def sift() -> Iterator[Entry]:
            for number, entry in rows:
                if entry:
                    yield entry
                else:
                    damaged.append(number)

        yield from islice(sift(), most)
        if damaged:
            on_damage(self._damage(damaged))

    @contextmanager
    def _using(self) -> Iterator[sqlite3.Connection]:
        with journal_file.explained(self._file), self._connected() as connection:
            yield connection

    @contextmanager
    def _same_journal(self) -> Iterator[sqlite3.Connection]:
        """A file is still this journal if it holds the newest row that was seen in it."""
        with journal_file.writing(self._file) as connection:
            if self._newest:
                same_row = connection.execute(
                    "SELECT id, time, key FROM entries WHERE id = ?", self._newest[:1]
                )
                if same_row.fetchone() != self._newest:
                    raise journal_file.taken_away(self._file, "replaced by an older copy or another journal")
            yield connection

    def _note_newest(self, connection: sqlite3.Connection) -> None:
        self._newest = connection.execute(
            "SELECT id, time, key FROM entries ORDER BY id DESC LIMIT 1"
        ).fetchone()

    def _damage(self, numbers: list[int]) -> HousebookError:
        named = ", ".join(f"#{number}" for number in sorted(numbers)[:_NAMED_IN_A_MESSAGE])
        more = f" and {len(numbers) - _NAMED_IN_A_MESSAGE:,} more" * (len(numbers) > _NAMED_IN_A_MESSAGE)
        return journal_file.failure(self._file, f"is damaged at {named}{more}, which cannot be read")


def _rows(connection: sqlite3.Connection, number: int, step: int, end: int = 2**62) -> Iterator[_Row]:
    """From `number` up or down. One at a time, so that damage hides no other row and no bridge is held up."""
    nearest = f"{_SELECT} WHERE id {'>= ? ORDER BY id' if step > 0 else '<= ? ORDER BY id DESC'} LIMIT 1"
    gap = 0
    while 0 < number <= end and gap < _LONGEST_GAP:
        try:
            row = connection.execute(nearest, (number,)).fetchone()
        except sqlite3.DatabaseError as error:
            if not journal_file.is_damage(error):
                raise
            gap += 1
            yield number, None
        else:
            if row is None:
                return
            gap, number = 0, max(number, row[0]) if step > 0 else min(number, row[0])
            yield number, _entry_in(row) if row[0] == number else None
        number += step


def _end_of(connection: sqlite3.Connection) -> int:
    """The last number, or where the end is lost, the first of those lost."""
    try:
        return int(connection.execute("SELECT max(id) FROM entries").fetchone()[0] or 0)
    except sqlite3.DatabaseError as error:
        if not journal_file.is_damage(error):
            raise
        return max((number for number, entry in _rows(connection, 1, 1) if entry), default=0) + 1


def _entry_in(row: tuple[Any, ...]) -> Entry | None:
    """None if the row is damaged. Its texts come as bytes, since they may no longer be UTF-8."""
    try:
        entry = msgspec.convert([each.decode() if type(each) is bytes else each for each in row], Entry)
        datetime.fromisoformat(entry.time).astimezone()
        msgspec.json.decode(entry.request, type=dict)
        msgspec.json.decode(entry.record, type=RecordShape)
    except (ValueError, msgspec.DecodeError, OverflowError, OSError, RecursionError):
        return None
    return entry
