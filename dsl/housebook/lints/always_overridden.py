"""A change that loses to another rule's `set` every time."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.subject import Subject, conditions_of, winners_over
from housebook.model.operators import SET
from housebook.model.rules import Action, Adjustment, Node
from housebook.source import Span
from housebook.words import listing

_MOST_NOTES = 3


def always_overridden(subject: Subject) -> Iterator[Diagnostic]:
    # One that serves several actions, or several members of a field, must lose in all of them.
    places: dict[Span, list[tuple[Action, Node, Adjustment]]] = {}
    for place in subject.own_adjustments:
        places.setdefault(place[2].span, []).append(place)
    for found in places.values():
        if all(_always_loses(subject, *each) for each in found):
            action, node, loser = found[0]
            yield _warning(node, loser, _winners(action, node, loser))


def _winners(action: Action, node: Node, loser: Adjustment) -> list[Adjustment]:
    last_words = action.nodes[node.known_as].sets if node.stands_for else []
    return (winners_over(node, loser) if loser.verb is SET else []) + last_words


def _always_loses(subject: Subject, action: Action, node: Node, loser: Adjustment) -> bool:
    if not (subject.effort.afford(len(node.sets) // 20) and (winners := _winners(action, node, loser))):
        return False
    reasoner, applies = subject.reasoners[action], [node.guard, loser.rule.condition]
    return reasoner.rules_out(applies, conditions_of(winners)) and not reasoner.rules_out(applies)


def _warning(node: Node, loser: Adjustment, winners: list[Adjustment]) -> Diagnostic:
    names = listing(f"`{each.rule.key}`" for each in winners[:_MOST_NOTES])
    verb = "set" if loser.verb is SET else "change"
    return Diagnostic(
        "always-overridden",
        f"`{loser.rule.key}` never gets to {verb} `{node.known_as}`: whenever it applies, {names} wins.",
        loser.span,
        "A `finally set` is the last word. Narrow its `when`, or remove this."
        if winners[0].is_final and not loser.is_final
        else "The narrower rule should override the wider one. Turn the `overrides` round, or remove this.",
        tuple(Note(each.span, "this wins") for each in winners[:_MOST_NOTES]),
        "warning",
    )
