"""The rules in play, kept up with the files."""

import asyncio
import logging
import os
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from housebook import HousebookError, RuleSet
from housebook.diagnostics import Diagnostic, DiagnosticError
from housebook.service import packs
from housebook.service.checking import at_manifest, findings, warnings_of
from housebook.service.packs import folders_of, load_folder, version_of
from housebook.service.saves import edited_packs, lost_files
from housebook_bridge import limits, news
from housebook_bridge.news import News

_log = logging.getLogger(__name__)


class LiveRules:
    """`rule_set` is the last good version, and `diagnostics` are about the files as they are now.

    A diagnostic is an error exactly if it keeps those files out of play.
    """

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.folder = folder
        self.readings = 0
        """How often the files have been seen to change."""
        self.emptied: set[str] = set()
        """Files that the next save empties on purpose, so that it need not be held back."""
        self._clock = clock
        self._watcher = packs.Watcher(folder)
        self.rule_set = load_folder(folder)
        self._watcher.follow(folders_of(self.rule_set))
        # With no earlier rules to keep, whatever loads is played.
        self.diagnostics = _as_warnings(_findings(self.rule_set))
        self._held: tuple[RuleSet, float] | None = None

    def summary(self) -> dict[str, Any]:
        return {**version_of(self.rule_set), "diagnostics": [each.to_json() for each in self.diagnostics]}

    async def saves(self) -> AsyncIterator[list[News]]:
        """Yields whenever a save has been taken up, held back or turned down."""
        while True:
            await asyncio.sleep(packs.POLL_SECONDS)
            if await asyncio.to_thread(self._watcher.has_seen_save):
                yield self._decide_on(*await asyncio.to_thread(self._read_saved))
            elif self._held and self._clock() >= self._held[1]:
                yield self._put_in_play(self._held[0])

    def _decide_on(self, saved: RuleSet | None, diagnostics: list[Diagnostic]) -> list[News]:
        self.diagnostics, self._held = diagnostics, None
        self.readings += 1
        emptied, self.emptied = self.emptied, set()
        if saved is None:
            return []
        if lost := [x for x in lost_files(self.rule_set, saved) if x.partition("/")[2] not in emptied]:
            self._held = saved, self._clock() + limits.HOLD_SECONDS
            return [news.held_back(lost)]
        return self._put_in_play(saved)

    def _put_in_play(self, rule_set: RuleSet) -> list[News]:
        before, self.rule_set, self._held = self.rule_set, rule_set, None
        return news.changes(before, rule_set)

    def _read_saved(self) -> tuple[RuleSet | None, list[Diagnostic]]:
        """The saved rules, if they are good. A reading that another save overlapped counts for nothing."""
        while True:
            try:
                saved = load_folder(self.folder)
            except Exception as error:
                if self._watcher.has_seen_save():
                    continue
                diagnostics = self._diagnostics_of(error)
                self._watcher.follow((), diagnostics)
                return None, diagnostics
            self._watcher.follow(folders_of(saved))
            if not self._watcher.has_seen_save():
                return self._judged(saved)

    def _judged(self, saved: RuleSet) -> tuple[RuleSet | None, list[Diagnostic]]:
        """An error that the rules in play have too, as they may from the start, is no reason to keep them."""
        edited = edited_packs(self.rule_set, saved)
        found = _findings(saved, edited)
        if _errors_in(found) and _errors_in(found) - _errors_in(_findings(self.rule_set, edited)):
            return None, found
        return saved, _as_warnings(found)

    def _diagnostics_of(self, error: Exception) -> list[Diagnostic]:
        if not os.path.exists(self.folder):  # noqa: PTH110 - never raises
            message, advice = (
                f"The folder {self.folder} was moved or deleted.",
                "Put it back, or open it where it is now.",
            )
            error = HousebookError("unknown-pack", message, suggestion=advice)
        if isinstance(error, DiagnosticError):
            return list(error.diagnostics)
        if not isinstance(error, HousebookError):
            _log.error("Housebook itself failed on these rules. Please report this:", exc_info=error)
            error = HousebookError("internal", "Housebook itself failed on these rules.")
        return [at_manifest(self.rule_set, error)]


def _findings(rule_set: RuleSet, also: Collection[str] = ()) -> list[Diagnostic]:
    try:
        return findings(rule_set, also)
    except Exception:
        _log.exception("Housebook itself failed to review these rules. Please report this:")
        return warnings_of(rule_set)


def _errors_in(diagnostics: list[Diagnostic]) -> Counter[tuple[str, str]]:
    return Counter((each.code, each.message) for each in diagnostics if each.severity == "error")


def _as_warnings(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    return [replace(each, severity="warning") for each in diagnostics]
