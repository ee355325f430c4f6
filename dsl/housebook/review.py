"""Everything that `rulecheck` finds in a pack."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from housebook.check.checker import check_packs
from housebook.check.silencing import Silencer
from housebook.diagnostics import Diagnostic, Problems
from housebook.engine.examples import run_example
from housebook.engine.program import Programs
from housebook.lints.always_overridden import always_overridden
from housebook.lints.and_or import and_or
from housebook.lints.backward_bounds import backward_bounds
from housebook.lints.conflicts import conflicts
from housebook.lints.counted_twice import counted_twice
from housebook.lints.coverage import uncovered_rules
from housebook.lints.house_sets import house_sets
from housebook.lints.idle_dice_clauses import idle_dice_clauses
from housebook.lints.idle_overrides import idle_overrides
from housebook.lints.lasting_changes import lasting_changes
from housebook.lints.misspelt_entries import misspelt_entries
from housebook.lints.never_applies import never_applies
from housebook.lints.overlapping_rows import overlapping_rows
from housebook.lints.past_the_range import past_the_range
from housebook.lints.shifted_faces import shifted_faces
from housebook.lints.stray_figures import stray_figures
from housebook.lints.stuck_turns import stuck_turns
from housebook.lints.subject import Subject
from housebook.lints.sure_failures import sure_failures
from housebook.lints.table_gaps import table_gaps
from housebook.lints.unearned_changes import unearned_changes
from housebook.lints.unreachable_rolls import unreachable_rolls
from housebook.lints.untotalled_changes import untotalled_changes
from housebook.lints.unusable_entries import unusable_entries
from housebook.lints.unused import unused
from housebook.lints.whole_dice import whole_dice
from housebook.model.rules import Rules
from housebook.packs.reading import Pack, read_packs

# They share one bound on effort, so the cheap ones and those that find errors go first.
_LINTS = (
    overlapping_rows,
    table_gaps,
    sure_failures,
    unused,
    and_or,
    stuck_turns,
    whole_dice,
    shifted_faces,
    unearned_changes,
    idle_dice_clauses,
    untotalled_changes,
    unusable_entries,
    stray_figures,
    lasting_changes,
    misspelt_entries,
    unreachable_rolls,
    conflicts,
    idle_overrides,
    always_overridden,
    house_sets,
    counted_twice,
    backward_bounds,
    past_the_range,
    never_applies,
)


class Review(Struct, frozen=True):
    diagnostics: list[Diagnostic]
    rules: Rules | None
    """None if the pack does not load."""
    packs: list[Pack] = []
    """Empty if a manifest is at fault."""
    own_rules: int = 0
    covered_rules: int = 0
    examples_passed: int = 0


def review(folder: Path, coverage: bool = False) -> Review:
    """With `coverage`, each rule that no example makes apply is a warning."""
    problems = Problems()
    packs = read_packs(folder, problems)
    return review_packs(packs, problems, coverage) if packs else Review(_helped(problems.in_order()), None)


def review_packs(packs: list[Pack], problems: Problems, coverage: bool = False) -> Review:
    return review_checked(check_packs(packs, problems), packs, problems, coverage)


def review_checked(
    rules: Rules | None, packs: list[Pack], problems: Problems, coverage: bool = False
) -> Review:
    """`rules` and `problems` are what checking the packs gave."""
    silencer = Silencer(packs[-1])
    problems.add(*silencer.mistakes)
    if rules is None:
        return Review(_helped(silencer.shown(problems.in_order())), None, packs)
    programs = Programs(rules)
    outcomes = [run_example(programs, example) for example in rules.examples]
    subject = Subject(programs, packs, frozenset[str]().union(*(each.applied for each in outcomes)))
    for lint in (*_LINTS, uncovered_rules) if coverage else _LINTS:
        with suppress(RecursionError):  # Too deep to reason about is one more way of not knowing.
            problems.add(*lint(subject))
    problems.add(*(failure for each in outcomes for failure in each.failures))
    return Review(
        _helped(silencer.shown(problems.in_order())),
        rules,
        packs,
        own_rules=len(subject.own_rules),
        covered_rules=len(subject.own_rules.keys() & subject.applied),
        examples_passed=sum(not each.failures for each in outcomes),
    )


def _helped(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Errors that are shared with requests may come without advice."""
    advice = "Change it. `rulecheck --explain {}` has an example."
    return [each if each.help else replace(each, help=advice.format(each.code)) for each in diagnostics]
