"""What is wrong with a pack, and what each kind of problem means."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from housebook.diagnostics import Diagnostic, Problems
from housebook.review import Review, review, review_checked
from housebook.ruleset import RuleSet, packs_of, programs_of, warnings_of

if TYPE_CHECKING:
    from housebook.lints.codes import Code

__all__ = ["Review", "review", "warnings_of"]


def doubts_about(rules: RuleSet) -> list[Diagnostic]:
    """What `review` finds, as warnings: rules that load are played, whatever a lint or an example says."""
    problems = Problems()
    problems.add(*warnings_of(rules))
    found = review_checked(programs_of(rules).rules, packs_of(rules), problems).diagnostics
    return [replace(each, severity="warning") for each in found]


def explained(code: str) -> "Code":
    from housebook.lints.codes import find_code  # A check starts sooner without it.

    return find_code(code)
