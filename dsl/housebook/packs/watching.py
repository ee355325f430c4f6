"""Noticing that a pack's files have been saved.

The files are polled. Unlike change events, that also works on network drives and in containers, and when
an editor or a sync program swaps a whole folder.
"""

import time
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from housebook import limits
from housebook.diagnostics import Diagnostic
from housebook.errors import HousebookError
from housebook.packs import finding
from housebook.packs.unread_files import advice_on

POLL_SECONDS = 0.15
_SETTLE_SECONDS = 0.05

_Place = tuple[Callable[[Path], Iterable[Path]], Path]
"""A way to list the files of a folder, and the folder."""
_Stamp = tuple[int, int, int]
_Stamps = dict[Path, _Stamp]


class Watcher:
    """Make it before reading the packs, so that a save made meanwhile is not missed."""

    def __init__(self, *folders: Path) -> None:
        self._stamps: dict[_Place, _Stamps] = {(_files_of_pack, folder): {} for folder in folders}
        self._look()

    def follow(self, folders: Iterable[Path], diagnostics: Collection[Diagnostic] = ()) -> None:
        """Watch these packs too, those at fault, and the place where a missing one would appear."""
        wanted: set[_Place] = {(_files_of_pack, folder) for folder in folders}
        for file, code in {(each.span.file.path, each.code) for each in diagnostics if each.span.file.path}:
            with suppress(HousebookError):
                wanted.add((_files_of_pack, folder := finding.find_pack(file)))
                if code == "unknown-pack":
                    wanted.add((_manifests_under, folder.parent))
        for place in wanted - self._stamps.keys():
            # A file written since the last look may have been read too early, so it counts as a save.
            stamps = _stamps_at(place).items()
            self._stamps[place] = {file: stamp for file, stamp in stamps if stamp[0] < self._looked}

    def has_seen_save(self) -> bool:
        """Whether a file has changed since the last call. Call it every POLL_SECONDS."""
        saved = False
        # Editors empty a file before they write it, and an empty file is a valid one: wait for quiet.
        while self._look():
            saved = True
            time.sleep(_SETTLE_SECONDS)
        if saved:  # If a pack is still missing, `follow` will hear of it again.
            self._stamps = {place: each for place, each in self._stamps.items() if place[0] is _files_of_pack}
        return saved

    def _look(self) -> bool:
        self._looked = time.time_ns()
        before, self._stamps = self._stamps, {place: _stamps_at(place) for place in self._stamps}
        return self._stamps != before


def _files_of_pack(folder: Path) -> Iterable[Path]:
    manifest = finding.manifest_in(folder)
    for file in finding.files_in(folder):
        may_be_read = file == manifest or finding.is_read(file, folder) or finding.is_spreadsheet(file)
        if may_be_read or _is_warned_of(file, folder, _stamp_of(file)):
            yield file


@lru_cache(maxsize=4 * limits.PACK_FILES)
def _is_warned_of(file: Path, folder: Path, _version: _Stamp | None) -> bool:
    """Telling may take a look inside the file, which is too slow for every poll."""
    return advice_on(file, folder) is not None


def _manifests_under(parent: Path) -> Iterable[Path]:
    for folder in parent.iterdir():
        with suppress(HousebookError):
            if manifest := finding.manifest_in(folder):
                yield manifest


def _stamps_at(place: _Place) -> _Stamps:
    files_in, folder = place
    try:
        return {file: stamp for file in files_in(folder) if (stamp := _stamp_of(file))}
    except (HousebookError, OSError):
        return {}


def _stamp_of(file: Path) -> _Stamp | None:
    """None if it has vanished since it was listed."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
