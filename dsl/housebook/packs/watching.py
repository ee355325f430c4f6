"""Noticing that a pack's files have been saved.

The files are polled. Unlike change events, that also works on network drives and in containers, and when
an editor or a sync program swaps a whole folder.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from housebook.diagnostics import Diagnostic
from housebook.errors import HousebookError
from housebook.packs import finding

POLL_SECONDS = 0.15
_SETTLE_SECONDS = 0.05
# Misnamed files are among them, since loading warns of those.
_SUFFIXES = (".rules", ".rule", ".yaml", ".yml", ".txt")


class Watcher:
    """Make it before reading the packs, so that a save made meanwhile is not missed."""

    def __init__(self, *folders: Path) -> None:
        self._stamps = {folder: _stamps_in(folder) for folder in folders}

    def follow(self, folders: Iterable[Path], diagnostics: Iterable[Diagnostic] = ()) -> None:
        """Watch these packs too, and those at fault: a broken pack may be known only by its diagnostics."""
        wanted = set(folders)
        for file in {each.span.file.path for each in diagnostics if each.span.file.path}:
            with suppress(HousebookError):
                wanted.add(finding.find_pack(file))
        self._stamps |= {folder: _stamps_in(folder) for folder in wanted - self._stamps.keys()}

    def has_seen_save(self) -> bool:
        """Whether a file has changed since the last call. Call it every POLL_SECONDS."""
        saved = False
        # Editors empty a file before they write it, and an empty file is a valid one: wait for quiet.
        while self._look():
            saved = True
            time.sleep(_SETTLE_SECONDS)
        return saved

    def _look(self) -> bool:
        before, self._stamps = self._stamps, {folder: _stamps_in(folder) for folder in self._stamps}
        return self._stamps != before


def _stamps_in(folder: Path) -> dict[Path, tuple[int, int, int]]:
    stamps = {}
    with suppress(HousebookError):
        for file in finding.files_in(folder):
            if file.suffix.casefold() in _SUFFIXES:
                with suppress(OSError):
                    status = file.stat()
                    stamps[file] = (status.st_mtime_ns, status.st_size, status.st_ino)
    return stamps
