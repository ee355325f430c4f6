"""Rules that no example makes apply. Only `--coverage` asks for these."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic
from housebook.lints.subject import Subject


def uncovered_rules(subject: Subject) -> Iterator[Diagnostic]:
    for key, [(_, rule), *_] in subject.own_rules.items():
        if key not in subject.applied:
            yield Diagnostic(
                "uncovered-rule",
                f"No example makes the rule `{key}` apply.",
                rule.span,
                "Add an `example` in which its condition holds, and `expect` what it does.",
                severity="warning",
            )
