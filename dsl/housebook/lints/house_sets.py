"""A house rule's `set` that does more, or less, than it seems to.

Both warnings show the rule with both mended, since `finally` alone would hide the other for good.
"""

from collections.abc import Iterable, Iterator

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.hidden_exceptions import hidden_exceptions
from housebook.lints.later_changes import later_changes
from housebook.lints.rewriting import (
    Edits,
    as_operand,
    can_be_copied,
    mended_rule,
    raw,
    required,
    rewritten,
)
from housebook.lints.subject import Subject
from housebook.model.operators import SET
from housebook.model.rules import Action, Adjustment, Node
from housebook.source import Span
from housebook.words import listing

Cases = dict[Adjustment, str]


def house_sets(subject: Subject) -> Iterator[Diagnostic]:
    reported: set[Span] = set()
    for action, node, house in subject.own_adjustments:
        if house.verb is not SET or house.span in reported:
            continue
        hidden = hidden_exceptions(subject, action, node, house)
        later = [] if house.is_final else later_changes(subject, action, node, house)
        narrowing = _narrowing(subject, action, house, hidden)
        edits = narrowing | ({house.span: f"finally {raw(house.span)}"} if later else {})
        if hidden:
            yield _hides(subject, node, house, hidden, edits if narrowing else {})
        if later:
            yield _is_changed(subject, node, house, later, edits)
        if hidden or later:
            reported.add(house.span)


def _narrowing(subject: Subject, action: Action, house: Adjustment, hidden: Cases) -> Edits:
    """What leaves the hidden rules their cases, if their conditions can be said in the house rule."""
    tests = [each.rule.condition for each in hidden]
    if any(each.rule.exceptions for each in hidden) or not all(x and can_be_copied(action, x) for x in tests):
        return {}
    unless = " and ".join(dict.fromkeys(f"not {as_operand(each)}" for each in tests if each))
    return required(subject, action, house, unless) if hidden else {}


def _keys(cases: Iterable[Adjustment]) -> list[str]:
    return list(dict.fromkeys(each.rule.key for each in cases))


def _hides(subject: Subject, node: Node, house: Adjustment, hidden: Cases, edits: Edits) -> Diagnostic:
    keys, ending = _keys(hidden), f":{rewritten(subject, edits)}" if edits else "."
    return Diagnostic(
        "hidden-exception",
        f"`{house.rule.key}` also wins over {listing((f'`{key}`' for key in keys), 'and')}, "
        f"which {next(iter(hidden)).rule.pack} has for a special case of `{node.known_as}`.",
        house.span,
        f"To drop the exception, add `overrides {', '.join(keys)}`. "
        f"To keep it, narrow this rule's `when`{ending}",
        tuple(Note(each.span, f"no longer applies {when}") for each, when in hidden.items()),
        "warning",
        mended=mended_rule(subject, edits),
        rivals=tuple(keys),
    )


def _is_changed(
    subject: Subject, node: Node, house: Adjustment, later: list[Adjustment], edits: Edits
) -> Diagnostic:
    names = listing((f"`{key}`" for key in _keys(later)), "and")
    to_spare = "To stop only one of them, use `disable rule ... when`. " * (len(_keys(later)) > 1)
    return Diagnostic(
        "set-then-changed",
        f"`{node.known_as}` may not end as {house.value.span.text}: a `set` comes first, "
        f"and {names} can change it afterwards.",
        house.span,
        f"{to_spare}To have the last word, write:{rewritten(subject, edits)}",
        tuple(Note(each.span, "this comes after") for each in later),
        "warning",
        mended=mended_rule(subject, edits),
    )
