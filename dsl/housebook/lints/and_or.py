"""`and` beside `or`, with no brackets to say which is meant to come first."""

from collections.abc import Iterator

from msgspec.structs import astuple

from housebook.diagnostics import Diagnostic
from housebook.lints.rewriting import is_bracketed, raw, rewritten
from housebook.lints.subject import Subject
from housebook.source import Span
from housebook.syntax import tree


def and_or(subject: Subject) -> Iterator[Diagnostic]:
    for test in _operations(subject):
        groups = [_joined_by_and(each) for each in test.operands] if test.operator == "or" else []
        if any(len(each) > 1 for each in groups):
            span = test.operands[0].span.through(test.operands[-1].span)
            as_read = " or ".join(_bracketed(each, "and") for each in groups)
            other = " and ".join(_bracketed(each, "or") for each in _regrouped(groups))
            yield Diagnostic(
                "and-or",
                f"`and` joins before `or`, so this is read as `{' '.join(as_read.split())}`.",
                span,
                f"If the `or` is meant to join first, write:{rewritten(subject, {span: other})}\n"
                f"  If it is right as it is read, write:{rewritten(subject, {span: as_read})}",
                severity="warning",
            )


def _operations(subject: Subject) -> Iterator[tree.Operation]:
    pending: list[object] = list(subject.written(tree.Declaration))
    while pending:
        each = pending.pop()
        if isinstance(each, tree.Operation):
            yield each
        if isinstance(each, tuple):
            pending += each
        elif type(each).__module__ == tree.__name__ and not isinstance(each, tree.Name | tree.Literal):
            pending += astuple(each)  # type: ignore[arg-type]


def _joined_by_and(test: tree.Expression) -> list[Span]:
    if isinstance(test, tree.Operation) and test.operator == "and" and not is_bracketed(test):
        return [each.span for each in test.operands]
    return [test.span]


def _regrouped(groups: list[list[Span]]) -> list[list[Span]]:
    """The same tests, parted at each `and` where they were parted at each `or`."""
    regrouped: list[list[Span]] = [[]]
    for first, *rest in groups:
        regrouped[-1].append(first)
        regrouped += ([each] for each in rest)
    return regrouped


def _bracketed(tests: list[Span], word: str) -> str:
    joined = f" {word} ".join(map(raw, tests))
    return f"({joined})" if len(tests) > 1 else joined
