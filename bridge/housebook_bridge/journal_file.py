"""Opening the journal's SQLite file, and saying what is wrong with it."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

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
# A table of its own, so that a journal from before accounts needs no more than this line.
_ACCOUNTS = "CREATE TABLE IF NOT EXISTS accounts (entry INTEGER PRIMARY KEY, zipped_json BLOB NOT NULL);"
# A commit is in the file itself, and on the disk, when it returns. This also takes in release 1.0's WAL.
_DURABLY = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA journal_mode = DELETE;"
_DAMAGED = (
    "is damaged, and has been left as it is. Move it to another folder and restart the bridge to start a "
    "new one. `housebook history --data FOLDER` shows what can still be read"
)
_TROUBLES = {
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. Free some space and try again",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_ERROR: _DAMAGED,  # Its header or its columns are not as they were written.
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program and try again",
}


def start(file: Path) -> None:
    """Makes the journal, or checks the one that is there."""
    with explained(file), closing(_connect(file, "rwc")) as connection:
        is_started = _holds_journal(file, connection)
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != b"ok":
            raise failure(file, _DAMAGED)
        connection.executescript(_DURABLY + ("" if is_started else _SCHEMA) + _ACCOUNTS)


@contextmanager
def writing(file: Path) -> Iterator[sqlite3.Connection]:
    """Opened anew for each use: a connection that was kept would go on with a file that has been deleted."""
    with explained(file):
        if not file.exists():
            raise taken_away(file, "deleted or moved")
        with closing(_connect(file, "rw")) as connection:
            if not _holds_journal(file, connection):
                raise taken_away(file, "emptied")
            connection.executescript(_DURABLY)
            yield connection


@contextmanager
def reading(file: Path) -> Iterator[sqlite3.Connection]:
    with explained(file), ExitStack() as stack:
        if not file.exists():
            raise _absent(file)
        try:
            connection = stack.enter_context(_looking_at(file, file, "ro"))
        except sqlite3.OperationalError as error:
            if _code_of(error) not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
                raise
            # SQLite has to write in order to read a WAL, or to undo a write that was cut short.
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            for part in (file.with_name(file.name + ending) for ending in ("", "-wal", "-journal")):
                if part.exists():
                    shutil.copyfile(part, scratch / part.name)
            connection = stack.enter_context(_looking_at(file, scratch / file.name, "rw"))
        yield connection


@contextmanager
def _looking_at(file: Path, copy: Path, mode: str) -> Iterator[sqlite3.Connection]:
    with closing(_connect(copy, mode)) as connection:
        # Without the first, SQLite reads nothing from a file whose end is cut off.
        connection.executescript("PRAGMA writable_schema = ON; PRAGMA busy_timeout = 10000;")
        if not _holds_journal(file, connection):
            raise _absent(file)
        yield connection


def uri_of(file: PurePath) -> str:
    """Slashes are escaped too, or SQLite would take the server of a network path for a host and refuse it."""
    return f"file:{quote(os.fsencode(file), safe='')}"


def _connect(file: Path, mode: str) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{uri_of(file)}?mode={mode}", uri=True, timeout=2, isolation_level=None)
    connection.text_factory = bytes
    return connection


def _holds_journal(file: Path, connection: sqlite3.Connection) -> bool:
    """False for a blank database. Refuses anything else that is not a journal."""
    application, version, pages = (
        connection.execute(f"PRAGMA {question}").fetchone()[0]
        for question in ("application_id", "user_version", "page_count")
    )
    if application == 0 and pages <= 1:
        return False
    if application != _APPLICATION:
        raise failure(file, "belongs to another program. Name another data folder with --data")
    if version > _FORMAT:
        raise failure(file, "was written by a later release of Housebook. Update Housebook to open it")
    return True


def is_damage(error: sqlite3.Error) -> bool:
    return _code_of(error) == sqlite3.SQLITE_CORRUPT


def _code_of(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def explained(file: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's own complaint quotes the damaged bytes.
        raise failure(file, _DAMAGED) from error
    except (sqlite3.Error, OSError) as error:
        unknown = f"cannot be used ({error}). Check that its disk has space and that you may write there"
        raise failure(file, _TROUBLES.get(_code_of(error), unknown)) from error


def taken_away(file: Path, how: str) -> HousebookError:
    advice = "Put it back, or restart the bridge to go on without its records"
    return failure(file, f"was {how} while the bridge ran, so no action can be kept. {advice}")


def _absent(file: Path) -> HousebookError:
    return HousebookError("journal", f"There is no journal at {file}. `housebook serve` starts one.")


def failure(file: Path, trouble: str) -> HousebookError:
    return HousebookError("journal", f"The journal {file} {trouble}.")
