"""A house rule that wins over an exception beneath it, without saying so."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.reasoning.reasoner import Reasoner, case_in_words
from housebook.lints.subject import Subject, conditions_of, winners_over
from housebook.model.expressions import Constant, Is
from housebook.model.rules import Adjustment, Node
from housebook.model.types import YES_NO
from housebook.source import Span
from housebook.words import listing

_MOST_NAMED = 5


def hidden_exceptions(subject: Subject) -> Iterator[Diagnostic]:
    reported: set[Span] = set()
    for action, node in subject.contested():
        beneath = [each for each in node.sets if not subject.owns(each.span)]
        for house in node.sets:
            if not subject.owns(house.span) or house.span in reported:
                continue
            hidden = {
                lower: when
                for lower in beneath
                if subject.effort.afford() and _wins_unsaid(house, lower)
                if (when := _hiding(subject.reasoners[action], node, house, lower))
            }
            if hidden:
                reported.add(house.span)
                yield _warning(node, house, hidden)


def _wins_unsaid(house: Adjustment, lower: Adjustment) -> bool:
    is_named = lower.rule.key in house.rule.overrides
    return lower.rule.key in house.beats and house.rule.layer != lower.rule.layer and not is_named


def _is_exception(reasoner: Reasoner, node: Node, house: Adjustment, lower: Adjustment) -> bool:
    """It overrides another rule, forces a yes or a no, or is narrower than the house rule."""

    def covers(wide: Adjustment, narrow: Adjustment) -> bool:
        return reasoner.rules_out([node.guard, narrow.rule.condition], [wide.rule.condition])

    overrules = not lower.beats.isdisjoint(lower.rule.overrides)
    forces = node.type.kind == "yes_no" and isinstance(lower.value, Constant)
    # A house rule that is narrower still is an exception to the exception.
    return (overrules or forces or covers(house, lower)) and not covers(lower, house)


def _hiding(reasoner: Reasoner, node: Node, house: Adjustment, lower: Adjustment) -> str | None:
    if not _is_exception(reasoner, node, house, lower):
        return None
    both = conditions_of([house, lower])
    others = [each for each in winners_over(node, lower) if each is not house]
    agree = Is(YES_NO, house.span, (house.value, lower.value))
    case = reasoner.case_of([node.guard, *both], [*conditions_of(others), agree])
    return case_in_words(case, both) if case else None


def _warning(node: Node, house: Adjustment, hidden: dict[Adjustment, str]) -> Diagnostic:
    named = sorted(hidden, key=lambda each: each.rule.key)[:_MOST_NAMED]
    keys = [each.rule.key for each in named]
    return Diagnostic(
        "hidden-exception",
        f"`{house.rule.key}` also wins over {listing((f'`{key}`' for key in keys), 'and')}, "
        f"which {named[0].rule.pack} has for a special case of `{node.key}`.",
        house.span,
        f"To keep the exception, narrow this rule's `when`. To drop it, add `overrides {', '.join(keys)}`.",
        tuple(Note(each.span, f"no longer applies {hidden[each]}") for each in named),
        "warning",
    )
