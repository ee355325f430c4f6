"""What is wrong with a pack, and what each kind of problem means."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from housebook.diagnostics import Diagnostic, Problems
from housebook.errors import HousebookError
from housebook.review import Review, review, review_checked, review_packs
from housebook.ruleset import RuleSet, packs_of, programs_of, warnings_of

if TYPE_CHECKING:
    from housebook.lints.codes import Code

__all__ = ["Review", "review", "warnings_of"]


def findings(rules: RuleSet, also: Collection[str] = ()) -> list[Diagnostic]:
    """What `review` finds in a pack that has loaded, and its errors in those beneath that `also` names."""
    packs, problems = packs_of(rules), Problems()
    problems.add(*warnings_of(rules))
    found = review_checked(programs_of(rules).rules, packs, problems).diagnostics
    for pack in packs[:-1]:
        if pack.name in also:
            beneath = review_packs(list(filter(pack.sees, packs)), Problems()).diagnostics
            found += [each for each in beneath if each.severity == "error" and each not in found]
    return found


def at_manifest(rules: RuleSet, error: HousebookError) -> Diagnostic:
    """For an error that has no place of its own."""
    return Diagnostic(error.code, error.message, packs_of(rules)[-1].span, error.suggestion)


def explained(code: str) -> "Code":
    from housebook.lints.codes import find_code  # A check starts sooner without it.

    return find_code(code)
