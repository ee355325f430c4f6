"""A house rule that changes a stat for good, where a bonus for one action is the likelier intent."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic
from housebook.lints.subject import Subject
from housebook.model.expressions import FieldRead, place_of, walk
from housebook.model.rules import Action, Adjustment, Node


def lasting_changes(subject: Subject) -> Iterator[Diagnostic]:
    fields = [(action, node) for action in subject.actions for node in action.nodes_of("field")]
    # What a pack beneath changes, such as a pool of points, is meant to last.
    changing = {
        _declaration(node)
        for _, node in fields
        if not all(subject.owns(each.span) for each in node.adjustments())
    }
    for action, node in fields:
        record, key = _declaration(node)
        if (record, key) in changing or subject.owns(subject.rules.schema.records[record].fields[key].span):
            continue
        if fact := _fact_starting_from(subject, action, node):
            yield from (_warning(each, node, fact) for each in node.adjustments() if not each.lasts)


def _declaration(field: Node) -> tuple[str, str]:
    assert isinstance(field.start, FieldRead)
    return field.start.operands[0].type.name, field.start.key


def _fact_starting_from(subject: Subject, action: Action, field: Node) -> Node | None:
    place = tuple(field.key.split("."))
    for fact in action.nodes_of("fact"):
        is_adjustable = fact.type.is_numeric and not fact.private and not subject.owns(fact.span)
        if is_adjustable and fact.start and place in map(place_of, walk(fact.start)):
            return fact
    return None


def _warning(change: Adjustment, field: Node, fact: Node) -> Diagnostic:
    return Diagnostic(
        "lasting-change",
        f"This changes `{field.key}` for good, and only from the next action on.",
        change.span,
        f"For this action alone, change `{fact.key}` instead. "
        "If it is meant to last, put `# rulecheck: allow lasting-change` above the rule.",
        severity="warning",
    )
