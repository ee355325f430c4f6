"""A change to a target that is made whatever the dice say, where the game makes such changes only by them."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.rewriting import mended_rule, required, rewritten
from housebook.lints.subject import Subject
from housebook.model.expressions import Expression, keys_read
from housebook.model.rules import Action, Adjustment, Node


def unearned_changes(subject: Subject) -> Iterator[Diagnostic]:
    for action, node, change in subject.own_adjustments:
        if node.kind != "field" or change.verb.is_bound or _is_earned(action, change):
            continue
        is_targets = action.nodes[node.key.partition(".")[0]].marks & {"target", "several"}
        alike = [each for each in subject.beneath(action.nodes[node.known_as]) if each.verb is change.verb]
        if is_targets and alike and all(_is_earned(action, each) for each in alike):
            results = (action.nodes[key] for key in action.results)
            if success := next((x for x in results if x.type.kind == "yes_no" and x.random), None):
                yield _warning(subject, action, node, change, alike[0], success)


def _is_earned(action: Action, change: Adjustment) -> bool:
    """Whether it hangs on how the dice fell, or on what the target chose. A rolled amount does not count."""
    if any(each.random or "target_choice" in each.marks for each in _read(action, change.rule.condition)):
        return True
    return any(each.random and each.kind != "roll" for each in _read(action, change.value))


def _read(action: Action, expression: Expression | None) -> list[Node]:
    return [action.nodes[key] for key in keys_read(expression) if key in action.nodes]


def _warning(
    subject: Subject, action: Action, node: Node, change: Adjustment, usual: Adjustment, success: Node
) -> Diagnostic:
    edits = required(subject, action, change, success.key)
    return Diagnostic(
        "unearned-change",
        f"This changes `{node.known_as}` whatever the dice say, even when `{success.key}` is no.",
        change.span,
        "If that is meant, put `# rulecheck: allow unearned-change` above the rule. "
        + (
            f"If not, write:{rewritten(subject, edits)}"
            if edits
            else f"If not, add `{success.key}` to its `when`."
        ),
        (Note(usual.span, "this one waits for the dice"),),
        "warning",
        mended=mended_rule(subject, edits),
    )
