"""The rules in play, kept up with the files.

The files are polled. Unlike change events, that also works on network drives and in containers, and when
an editor or a sync program swaps a whole folder.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from housebook import HousebookError
from housebook.diagnostics import Diagnostic, DiagnosticError
from housebook.packs import finding
from housebook.ruleset import load_folder, programs_of

_POLL_SECONDS = 0.2
_SETTLE_SECONDS = 0.05
_log = logging.getLogger(__name__)

_Stamps = dict[Path, tuple[int, int, int]]


class LiveRules:
    """`rule_set` is the last version that loaded, and `diagnostics` are about the files as they are now."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stamps = {folder: _stamps_in(folder)}
        self.rule_set = load_folder(folder)
        self.diagnostics: list[Diagnostic] = self.rule_set._warnings
        self._watch_folders_in_use()

    def summary(self) -> dict[str, Any]:
        rules = programs_of(self.rule_set).rules
        diagnostics = [each.to_json() for each in self.diagnostics]
        return {"digest": rules.digest, "packs": rules.packs, "diagnostics": diagnostics}

    async def saves(self) -> AsyncIterator[None]:
        """Yields after each save has been taken up or turned down."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if not await asyncio.to_thread(self._look):
                continue
            # Editors empty a file before they write it, and an empty file is a valid one.
            await asyncio.sleep(_SETTLE_SECONDS)
            while await asyncio.to_thread(self._look):
                await asyncio.sleep(_SETTLE_SECONDS)
            await self._reload()
            yield

    def _look(self) -> bool:
        """Whether a file has changed since the last look."""
        before, self._stamps = self._stamps, {folder: _stamps_in(folder) for folder in self._stamps}
        return self._stamps != before

    async def _reload(self) -> None:
        try:
            self.rule_set = await asyncio.to_thread(load_folder, self.folder)
            self.diagnostics = self.rule_set._warnings
        except Exception as error:
            self.diagnostics = self._diagnostics_of(error)
        self._watch_folders_in_use()

    def _diagnostics_of(self, error: Exception) -> list[Diagnostic]:
        if isinstance(error, DiagnosticError):
            return list(error.diagnostics)
        manifest = self.rule_set._packs[-1].span
        if isinstance(error, HousebookError):
            return [Diagnostic(error.code, error.message, manifest, error.suggestion)]
        _log.error("Housebook itself failed on these rules. Please report this:", exc_info=error)
        return [Diagnostic("internal", "Housebook itself failed on these rules.", manifest)]

    def _watch_folders_in_use(self) -> None:
        # A newly extended pack that is broken is known only by its diagnostics.
        in_use = [pack.folder for pack in self.rule_set._packs] + list(_packs_at_fault(self.diagnostics))
        self._stamps = {folder: self._stamps.get(folder) or _stamps_in(folder) for folder in in_use}


def _packs_at_fault(diagnostics: list[Diagnostic]) -> Iterable[Path]:
    for file in {each.span.file.path for each in diagnostics if each.span.file.path}:
        with suppress(HousebookError):
            yield finding.find_pack(file)


def _stamps_in(folder: Path) -> _Stamps:
    stamps = {}
    with suppress(HousebookError):
        for file in finding.files_in(folder):
            if file.suffix.casefold() in (".rules", ".rule", ".yaml", ".yml", ".txt"):
                with suppress(OSError):
                    status = file.stat()
                    stamps[file] = (status.st_mtime_ns, status.st_size, status.st_ino)
    return stamps
