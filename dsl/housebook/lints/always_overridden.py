"""A `set` that loses to another rule every time."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.subject import Subject, conditions_of, winners_over
from housebook.model.rules import Adjustment, Node
from housebook.source import Span
from housebook.words import listing

_MOST_NOTES = 3


def always_overridden(subject: Subject) -> Iterator[Diagnostic]:
    # A rule that serves several actions must lose in all of them.
    losses: dict[Span, list[Diagnostic]] = {}
    for action, node in subject.contested():
        reasoner = subject.reasoners[action]
        beaten = frozenset[str]().union(*(each.beats for each in node.sets))
        for each in node.sets:
            if each.rule.key not in beaten or not subject.owns(each.span):
                continue
            winners, applies = winners_over(node, each), [node.guard, each.rule.condition]
            if reasoner.rules_out(applies, conditions_of(winners)) and not reasoner.rules_out(applies):
                losses.setdefault(each.span, []).append(_warning(node, each, winners))
                if len(losses[each.span]) == len(subject.own_rules[each.rule.key]):
                    yield losses[each.span][0]


def _warning(node: Node, loser: Adjustment, winners: list[Adjustment]) -> Diagnostic:
    names = listing(f"`{each.rule.key}`" for each in winners[:_MOST_NOTES])
    return Diagnostic(
        "always-overridden",
        f"`{loser.rule.key}` never gets to set `{node.key}`: whenever it applies, {names} wins.",
        loser.span,
        "The narrower rule should override the wider one. Turn the `overrides` round, or remove this.",
        tuple(Note(each.span, "this wins") for each in winners[:_MOST_NOTES]),
        "warning",
    )
