"""The rules in play, kept up with the files."""

import asyncio
import logging
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from housebook import HousebookError, RuleSet
from housebook.diagnostics import Diagnostic, DiagnosticError, Problems
from housebook.packs import watching
from housebook.review import review_checked
from housebook.ruleset import load_folder, packs_of, programs_of, warnings_of

_log = logging.getLogger(__name__)


class LiveRules:
    """`rule_set` is the last version that loaded, and `diagnostics` are about the files as they are now."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._watcher = watching.Watcher(folder)
        self._put_in_play(load_folder(folder))
        self.diagnostics = _doubts_about(self.rule_set)

    def summary(self) -> dict[str, Any]:
        rules = programs_of(self.rule_set).rules
        diagnostics = [each.to_json() for each in self.diagnostics]
        return {"digest": rules.digest, "packs": rules.packs, "diagnostics": diagnostics}

    async def saves(self) -> AsyncIterator[None]:
        """Yields after each save has been taken up or turned down."""
        while True:
            await asyncio.sleep(watching.POLL_SECONDS)
            if await asyncio.to_thread(self._watcher.has_seen_save):
                await self._reload()
                yield

    async def _reload(self) -> None:
        try:
            rule_set = await asyncio.to_thread(load_folder, self.folder)
        except Exception as error:
            self.diagnostics = self._diagnostics_of(error)
            self._watcher.follow((), self.diagnostics)
        else:
            self._put_in_play(rule_set)
            self.diagnostics = await asyncio.to_thread(_doubts_about, rule_set)

    def _put_in_play(self, rule_set: RuleSet) -> None:
        self.rule_set, self.diagnostics = rule_set, warnings_of(rule_set)
        self._watcher.follow(pack.folder for pack in packs_of(rule_set))

    def _diagnostics_of(self, error: Exception) -> list[Diagnostic]:
        if isinstance(error, DiagnosticError):
            return list(error.diagnostics)
        manifest = packs_of(self.rule_set)[-1].span
        if isinstance(error, HousebookError):
            return [Diagnostic(error.code, error.message, manifest, error.suggestion)]
        _log.error("Housebook itself failed on these rules. Please report this:", exc_info=error)
        return [Diagnostic("internal", "Housebook itself failed on these rules.", manifest)]


def _doubts_about(rule_set: RuleSet) -> list[Diagnostic]:
    """What `rulecheck` finds, as warnings: rules that load are played, whatever a lint or an example says."""
    problems = Problems()
    problems.add(*warnings_of(rule_set))
    try:
        found = review_checked(programs_of(rule_set).rules, packs_of(rule_set), problems).diagnostics
    except Exception:
        _log.exception("Housebook itself failed to review these rules. Please report this:")
        return warnings_of(rule_set)
    return [replace(each, severity="warning") for each in found]
