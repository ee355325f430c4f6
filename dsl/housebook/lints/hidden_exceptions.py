"""A house rule that wins over an exception beneath it, without saying so."""

from housebook.lints.reasoning.reach import VARIES, constant
from housebook.lints.reasoning.reasoner import Reasoner, case_in_words
from housebook.lints.subject import Subject, conditions_of, winners_over
from housebook.model.expressions import Constant, Expression, Is, Read, walk
from housebook.model.operators import SET
from housebook.model.rules import Action, Adjustment, Node
from housebook.model.types import YES_NO

_MOST_NAMED = 5


def hidden_exceptions(
    subject: Subject, action: Action, node: Node, house: Adjustment
) -> dict[Adjustment, str]:
    """Each with a case in which it no longer applies."""
    rivals = (each for each in subject.beneath(node) if each.verb is SET and each.is_final == house.is_final)
    hidden = [
        (lower, when)
        for lower in rivals
        if subject.effort.afford()
        if _wins_unsaid(house, lower) and (when := _hiding(subject, action, node, house, lower))
    ]
    return dict(sorted(hidden, key=lambda each: each[0].rule.key)[:_MOST_NAMED])


def _wins_unsaid(house: Adjustment, lower: Adjustment) -> bool:
    is_named = lower.rule.key in house.rule.overrides
    return lower.rule.key in house.beats and house.rule.layer != lower.rule.layer and not is_named


def _is_exception(reasoner: Reasoner, node: Node, house: Adjustment, lower: Adjustment) -> bool:
    """It overrides another rule, forces a yes or a no, sets a formula aside, or is the narrower rule."""

    def covers(wide: Adjustment, narrow: Adjustment | None) -> bool:
        return reasoner.rules_out(
            [node.guard, narrow.rule.condition if narrow else None], [wide.rule.condition]
        )

    overrules = not lower.beats.isdisjoint(lower.rule.overrides)
    forces = node.type.kind == "yes_no" and isinstance(lower.value, Constant)
    departs = node.start is not None and constant(node.start) is VARIES and not covers(lower, None)
    # A house rule that is narrower still is an exception to the exception.
    return (overrules or forces or departs or covers(house, lower)) and not covers(lower, house)


def _hiding(subject: Subject, action: Action, node: Node, house: Adjustment, lower: Adjustment) -> str | None:
    reasoner = subject.reasoners[action]
    if not _is_exception(reasoner, node, house, lower):
        return None
    both = conditions_of([house, lower])
    others = [each for each in winners_over(node, lower) if each is not house]
    agree = Is(YES_NO, house.span, (house.value, lower.value))
    case = reasoner.case_of(
        [node.guard, *both, *_options_as_set(subject, lower)], [*conditions_of(others), agree]
    )
    return case_in_words(case, both) if case else None


def _options_as_set(subject: Subject, lower: Adjustment) -> list[Expression]:
    """An exception that the table's options switch off has no case to lose."""
    options = subject.rules.schema.option_values()
    reads = walk(lower.rule.condition) if lower.rule.condition else ()
    return [
        Is(YES_NO, each.span, (each, Constant(each.type, each.span, (), options[each.key])))
        for each in reads
        if type(each) is Read and each.key in options and each.type.kind != "record"
    ]
