"""A bonus put on the fact that holds a bare roll, which other rules read for the face that came up."""

from collections.abc import Iterator
from functools import cache, partial

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.rewriting import rewritten, written_target
from housebook.lints.subject import Subject
from housebook.model.expressions import Constant, Expression, Is, Read, applies, place_of, walk
from housebook.model.operators import MINUS, PLUS, SET
from housebook.model.rules import Action, Node


def shifted_faces(subject: Subject) -> Iterator[Diagnostic]:
    readers = cache(partial(_total_and_test, subject))
    for action, node, change in subject.own_adjustments:
        face = action.nodes[node.known_as]
        if change.verb.operator in (PLUS, MINUS) and (found := readers(action, face)):
            total, test = found
            yield Diagnostic(
                "shifted-face",
                f"`{face.key}` is what the dice show, so this also changes when `{test.span.text}`.",
                change.span,
                "For a bonus or a penalty, write:"
                + rewritten(subject, {written_target(subject, change): total.key}),
                (Note(test.span, "this reads the face"),),
                "warning",
            )


def _total_and_test(subject: Subject, action: Action, face: Node) -> tuple[Node, Expression] | None:
    if not _is_a_bare_roll(subject, action, face):
        return None
    total = next((each for each in action.nodes_of("fact") if _adds_to(each, face)), None)
    return (total, test) if total and (test := next(_tests_of(subject, action, face), None)) else None


def _is_a_bare_roll(subject: Subject, action: Action, fact: Node) -> bool:
    source = action.nodes.get(fact.start.key) if isinstance(fact.start, Read) else None
    is_untouched = all(each.verb is SET for each in subject.beneath(fact))
    return source is not None and source.kind == "roll" and is_untouched and not subject.owns(fact.span)


def _adds_to(total: Node, face: Node) -> bool:
    first = total.start
    while first and applies(first, PLUS, MINUS):
        first = first.operands[0]
    return first is not None and place_of(first) == (face.key,) and not total.private


def _tests_of(subject: Subject, action: Action, face: Node) -> Iterator[Expression]:
    conditions = (x.condition for x in action.rules.values() if x.condition and not subject.owns(x.span))
    for test in (part for each in conditions for part in walk(each) if isinstance(part, Is)):
        if place_of(test.operands[0]) == (face.key,) and isinstance(test.operands[1], Constant):
            yield test
