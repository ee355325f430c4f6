"""Doing a job again whenever a pack's files are saved."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from watchfiles import Change, watch

from housebook.cli.output import say

_SUFFIXES = (".rules", ".yaml", ".yml", ".rule", ".txt", "")
_POLL_MILLISECONDS = 500


def rerun_on_save(job: Callable[[], set[Path]]) -> None:
    """The job gives the folders to watch, which change when a manifest does."""
    with suppress(KeyboardInterrupt):
        while True:
            started = time.time()
            folders = job()
            say("Watching for changes. Ctrl+C stops.", err=True, dim=True)
            _wait_for_save([each for each in folders if each.is_dir()], started)
            say(f"\n--- {time.strftime('%X')} ---\n", err=True, dim=True)


def _wait_for_save(folders: list[Path], since: float) -> None:
    saves = watch(*folders, watch_filter=_matters, rust_timeout=_POLL_MILLISECONDS, yield_on_timeout=True)
    # The watcher starts after the job, so it cannot see a save that was made while the job ran.
    if not next(saves) and not _saved_between(folders, since, time.time()):
        next(filter(None, saves))


def _saved_between(folders: list[Path], start: float, end: float) -> bool:
    with suppress(OSError):
        files = (path for each in folders for path in each.rglob("*") if _matters(None, str(path)))
        return any(start < path.stat().st_mtime <= end for path in files if path.is_file())
    return False


def _matters(change: Change | None, path: str) -> bool:
    file = Path(path)
    is_hidden = file.name.startswith((".", "#", "~")) or ".git" in file.parts
    return file.suffix.casefold() in _SUFFIXES and not is_hidden
