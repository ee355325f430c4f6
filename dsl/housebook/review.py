"""Everything that `rulecheck` finds in a pack."""

from pathlib import Path

from msgspec import Struct

from housebook.check.checker import check_packs
from housebook.diagnostics import Diagnostic, Problems
from housebook.engine.examples import run_example
from housebook.engine.program import Programs
from housebook.model.rules import Rules
from housebook.packs.reading import read_packs


class Review(Struct, frozen=True):
    diagnostics: list[Diagnostic]
    rules: Rules | None
    """None if the pack does not load."""


def review(folder: Path) -> Review:
    problems = Problems()
    packs = read_packs(folder, problems)
    rules = check_packs(packs, problems) if packs else None
    if rules:
        programs = Programs(rules)
        for example in rules.examples:
            problems.add(*run_example(programs, example).failures)
    return Review(problems.in_order(), rules)
