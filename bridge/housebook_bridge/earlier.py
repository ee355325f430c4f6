"""What a pack's files held before each of the latest saves from the workbench."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec

from housebook_bridge import limits


class Save(msgspec.Struct):
    version: Literal[1]
    time: str
    files: dict[str, str]
    """A file that the save added was empty before it."""


class EarlierVersions:
    def __init__(self, data: Path, pack: Path) -> None:
        self._folder = data / "earlier" / sha256(os.fsencode(pack)).hexdigest()[:16]

    def keep(self, files: dict[str, str]) -> None:
        """Raises OSError, and then the save must not go ahead."""
        self._folder.mkdir(parents=True, exist_ok=True)
        kept = self._newest_first()
        save = Save(1, datetime.now(UTC).isoformat(timespec="seconds"), files)
        with (self._folder / f"{int(kept[0].stem) + 1 if kept else 1:08}.json").open("wb") as file:
            file.write(msgspec.json.encode(save))
            file.flush()
            os.fsync(file.fileno())
        for old in kept[limits.EARLIER_VERSIONS - 1 :]:
            old.unlink()

    def latest(self) -> list[Save]:
        saves = []
        for file in self._newest_first():
            with suppress(OSError, msgspec.DecodeError):  # Only a save that failed leaves half a file.
                saves.append(msgspec.json.decode(file.read_bytes(), type=Save))
        return saves

    def _newest_first(self) -> list[Path]:
        return sorted(self._folder.glob(f"{'[0-9]' * 8}.json"), reverse=True)
