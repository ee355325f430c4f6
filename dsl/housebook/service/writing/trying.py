"""Trying text at the end of a drafted file, as `rulecheck` would find it there."""

import re
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from housebook.diagnostics import Diagnostic, DiagnosticError, Problems
from housebook.engine.program import Programs
from housebook.engine.record import record_of
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.model.rules import Rules
from housebook.packs.reading import Draft, read_packs
from housebook.review import Review, review_packs
from housebook.ruleset import load_folder, packs_of, programs_of
from housebook.service.formatting import formatted


class Tried(NamedTuple):
    text: str
    """Laid out, and with its `in` line if the file needs one."""
    rules: Rules | None
    problems: list[Diagnostic]
    """Only those that the text brings."""


class Workpiece:
    """A pack with its draft, the rule file to add to, and the roll on the screen."""

    def __init__(self, folder: Path, draft: Draft, file: str, request: Request) -> None:
        self._folder, self._draft, self._file = folder, draft, file
        try:
            rule_set = load_folder(folder, draft)
        except DiagnosticError:
            advice = "Mend them first, or discard the draft."
            raise HousebookError("has-mistakes", "The draft has mistakes.", suggestion=advice) from None
        self.packs, self.rules = packs_of(rule_set), programs_of(rule_set).rules
        self.resolution = Resolution(programs_of(rule_set).named(request.action), request)
        self.record = record_of(self.resolution)
        self.request = replace(request, seed=self.resolution.seed)
        self.resolution.roller.may_roll = False
        self.action = self.resolution.program.action
        saved = (each.text for each in self.packs[-1].sources if each.path == folder / file)
        self._above = draft[file] if file in draft else next(saved, "")

    def attempt(self, text: str, actions: list[str]) -> Tried:
        """`actions` are those that the text belongs to, if any."""
        opening = f"in {', '.join(actions)}"
        sections = re.findall(r"(?im)^[ \t]*((?:in|action)\s.*?)\s*$", self._above)
        if actions and sections[-1:] != [opening]:
            text = f"{opening}\n\n{text}"
        try:
            text = formatted(text)
        except DiagnosticError as error:
            return Tried(text, None, list(error.diagnostics))
        found = self._review({**self._draft, self._file: f"{self._above}\n\n{text}"})
        known = self._known.copy() if found.diagnostics else Counter()
        problems = []
        for each in found.diagnostics:
            known[each.code, each.message] -= 1
            problems += [each] if known[each.code, each.message] < 0 else []
        return Tried(text, found.rules, problems)

    def again(self, rules: Rules) -> Resolution:
        """The same request on the same dice."""
        return Resolution(Programs(rules).named(self.request.action), self.request)

    @cached_property
    def _known(self) -> Counter[tuple[str, str]]:
        return Counter((each.code, each.message) for each in self._review(self._draft).diagnostics)

    def _review(self, draft: Draft) -> Review:
        packs = read_packs(self._folder, problems := Problems(), draft)
        return review_packs(packs, problems) if packs else Review(problems.in_order(), None)


def refusal(problem: Diagnostic) -> HousebookError:
    return HousebookError("has-mistakes", problem.message, suggestion=problem.help)
