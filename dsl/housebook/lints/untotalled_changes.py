"""An amount for each target, charged to something that changes only once."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.rewriting import Edits, as_conjunct, as_operand, extent_of, raw, rewritten
from housebook.lints.subject import Subject
from housebook.model.expressions import (
    Expression,
    conjuncts,
    keys_read,
    place_of,
    walk,
)
from housebook.model.operators import MINUS, PLUS, SET
from housebook.model.rules import Action, Adjustment, Node
from housebook.source import Span


def untotalled_changes(subject: Subject) -> Iterator[Diagnostic]:
    for action in subject.actions:
        for field in action.nodes_of("field"):
            if field.per_target and field.type.is_numeric and not action.nodes[_owner(field)].per_target:
                is_crowded = _has_a_steady_change(action, field)
                for node, change in _causes(subject, action, field, is_crowded):
                    if edits := _totalled(subject, action, node, change, is_crowded):
                        yield _warning(subject, field, change, edits)


def _owner(field: Node) -> str:
    return field.key.partition(".")[0]


def _causes(
    subject: Subject, action: Action, field: Node, is_crowded: bool
) -> Iterator[tuple[Node, Adjustment]]:
    """The pack's changes to the field, and to the amounts that the packs beneath charge to it."""
    for node in (pending := [field]):
        sources = [] if node is field or subject.owns(node.span) else [node.start]
        for each in node.adjustments():
            if not subject.owns(each.span):
                sources.append(each.value)
            elif action.varies(each.value) or (
                # Alone, a fixed change is made once if any target calls for it.
                action.varies(each.rule.condition) and (node is not field or is_crowded)
            ):
                yield node, each
        reads = (action.nodes.get(key) for key in sorted(keys_read(*sources)))
        pending += [x for x in reads if x and x.kind == "fact" and x.per_target and x not in pending]


def _has_a_steady_change(action: Action, field: Node) -> bool:
    return any(not (x.verb.is_bound or action.varies(x.rule.condition)) for x in field.adjustments())


def _totalled(subject: Subject, action: Action, node: Node, change: Adjustment, is_crowded: bool) -> Edits:
    if change.verb is SET:
        parts = _amounts_in(action, change.value, tuple(node.key.split(".")))
        is_cumulative = node.kind == "field" and parts != [change.value]
        return {each.span: f"total of {as_operand(each)}" for each in parts if is_cumulative}
    rule = subject.rule_at(change.span)
    if rule is None or change.verb.operator not in (PLUS, MINUS) or not change.value.type.is_numeric:
        return {}
    tests = conjuncts(action.rules[change.rule.key].condition)
    if rule.condition is None or not any(action.varies(each) for each in tests):
        return {change.value.span: f"total of {as_operand(change.value)}"}
    when = rule.condition.span
    edits = {change.value.span: f"total of (if {raw(when)} then {raw(change.value.span)} else 0)"}
    if node.kind == "field" and not is_crowded:
        return edits
    steady = " and ".join(as_conjunct(each) for each in tests if not action.varies(each))
    if len(rule.effects) == 1:
        keyword = when.file.text.casefold().rfind("when", 0, when.start)
        return edits | ({when: steady} if steady else {Span(when.file, keyword, when.end): ""})
    # The other effects keep their condition, so this one moves to a rule of its own.
    text, value = change.span.file.text, change.value.span
    moved = text[change.span.start : value.start] + edits[value] + text[value.end : change.span.end]
    end = Span(when.file, extent_of(rule).end, extent_of(rule).end)
    heading = f"\nrule {rule.name.text}_in_all\n  " + (f"when {steady}\n  " if steady else "")
    return {change.span: "", end: heading + moved}


def _amounts_in(action: Action, value: Expression, field: tuple[str, ...]) -> list[Expression]:
    """The parts that differ by target, in a sum that starts from the field."""
    if field not in map(place_of, walk(value)):
        return [value] if action.varies(value) and value.type.is_numeric else []
    return [part for each in value.operands for part in _amounts_in(action, each, field)]


def _warning(subject: Subject, field: Node, change: Adjustment, edits: Edits) -> Diagnostic:
    return Diagnostic(
        "missing-total",
        f"This is worked out for each target, but `{field.key}` changes only once. With several targets, "
        "equal amounts count once, and unequal ones stop the action.",
        change.span,
        f"To count every target, write:{rewritten(subject, edits)}",
        tuple(
            Note(x.span, "it is charged here")
            for x in field.adjustments()[:1]
            if change not in field.adjustments()
        ),
        "warning",
    )
