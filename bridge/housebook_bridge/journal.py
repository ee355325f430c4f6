"""Every resolved action, in SQLite. Rows are only ever added."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, Self

from housebook import HousebookError

_APPLICATION = int.from_bytes(b"HsBk")
_FORMAT = 1
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS entries (
        id INTEGER PRIMARY KEY,
        time TEXT NOT NULL,
        key TEXT UNIQUE,
        pack TEXT NOT NULL,
        request TEXT NOT NULL,
        record TEXT NOT NULL
    );
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {_FORMAT};
    COMMIT;
"""
_SELECT = "SELECT id, time, key, pack, request, record FROM entries"
_DAMAGED = "is damaged, and has been left as it is. Move it elsewhere to start a new one"
_TROUBLES = {
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. Free some space and try again",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program and try again",
}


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


class Journal:
    """Every failure is a HousebookError with the code `journal`."""

    def __init__(self, file: Path, connection: sqlite3.Connection) -> None:
        self._file = file
        self._connection = connection

    @classmethod
    def to_read(cls, file: Path) -> Self:
        with _explained(file):
            if not (file.exists() and _holds_journal(file)):
                raise HousebookError(
                    "journal", f"There is no journal at {file}. `housebook serve` starts one."
                )
            return cls(file, _connect(file, "ro"))

    @classmethod
    def to_write(cls, file: Path) -> Self:
        with _explained(file):
            started = file.exists() and _holds_journal(file)
            connection = _connect(file, "rwc")
            # A commit outlives this process at once, and a power cut can lose the last ones but not the file.
            connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
            if not started:
                connection.executescript(_SCHEMA)
            return cls(file, connection)

    def close(self) -> None:
        self._connection.close()

    def add(self, key: str | None, pack: str, request: str, record: str) -> Entry | None:
        """If another bridge on this journal has just taken the key, adds nothing and gives its entry."""
        time = datetime.now(UTC).isoformat(timespec="seconds")
        insert = "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?) ON CONFLICT (key) DO NOTHING"
        with _explained(self._file):
            added = self._connection.execute(insert, (time, key, pack, request, record)).rowcount
        return None if added or key is None else self.find(key)

    def find(self, key: str) -> Entry | None:
        found = self._select("WHERE key = ?", key)
        return found[0] if found else None

    def numbered(self, number: int) -> Entry:
        if found := self._select("WHERE id = ?", number):
            return found[0]
        raise HousebookError("journal", f"The journal has no record #{number}.")

    def latest(self, limit: int, before: int | None = None) -> list[Entry]:
        """The newest first."""
        if before is None:
            return self._select("ORDER BY id DESC LIMIT ?", limit)
        return self._select("WHERE id < ? ORDER BY id DESC LIMIT ?", before, limit)

    def oldest_first(self, last: int | None = None) -> Iterator[Entry]:
        """All entries, or the last few, a page at a time so that a running bridge is never held up."""
        newest = self.latest(1)
        end = newest[0].id if newest else 0
        reached = 0 if last is None else max(end - last, 0)
        while page := self._select("WHERE id > ? AND id <= ? ORDER BY id LIMIT 200", reached, end):
            yield from page
            reached = page[-1].id

    def _select(self, clauses: str, *values: str | int) -> list[Entry]:
        with _explained(self._file):
            return [Entry(*row) for row in self._connection.execute(f"{_SELECT} {clauses}", values)]


def _connect(file: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{file.absolute().as_uri()}?mode={mode}", uri=True, timeout=1, isolation_level=None
    )


def _holds_journal(file: Path) -> bool:
    """False for a blank database. Looks without writing, and refuses anything else that is not sound."""
    with closing(_connect(file, "ro")) as connection:
        application, version, pages, soundness = (
            connection.execute(f"PRAGMA {question}").fetchone()[0]
            for question in ("application_id", "user_version", "page_count", "quick_check(1)")
        )
    if soundness != "ok":
        raise _failure(file, _DAMAGED)
    if application == 0 and pages <= 1:
        return False
    if application != _APPLICATION:
        raise _failure(file, "belongs to another program. Name another data folder with --data")
    if version > _FORMAT:
        raise _failure(file, "was written by a later release of Housebook. Update Housebook to open it")
    return True


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        unknown = f"cannot be used ({error}). Check that its disk has space and that you may write there"
        raise _failure(file, _TROUBLES.get(primary_code, unknown)) from error


def _failure(file: Path, trouble: str) -> HousebookError:
    return HousebookError("journal", f"The journal {file} {trouble}.")
