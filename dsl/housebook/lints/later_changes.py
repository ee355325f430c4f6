"""The changes from beneath that land on top of a house rule's `set` of a fixed number."""

from itertools import islice

from housebook.lints.reasoning.reach import VARIES, constant
from housebook.lints.subject import Subject, conditions_of, winners_over
from housebook.model.expressions import Expression, Order, Read, as_written, keys_read
from housebook.model.operators import MINUS, PLUS, RELATIONS, VERBS
from housebook.model.rules import Action, Adjustment, Node
from housebook.model.types import YES_NO

_MOST = 3
_STEPS_TO_SPARE = 100


def later_changes(subject: Subject, action: Action, node: Node, house: Adjustment) -> list[Adjustment]:
    if not node.type.is_numeric or (number := constant(house.value)) in (VARIES, None) or node.start is None:
        return []
    if number and _is_a_starting_point(action, node, house):
        return []
    reasoner, whole = subject.reasoners[action], action.nodes[node.known_as]
    beaten_by = conditions_of(winners_over(node, house) + (whole.sets if whole is not node else []))
    landing = (
        lower
        for lower in node.modifiers
        if not subject.owns(lower.span) and (bites := _bites(action, lower, house.value, bool(number)))
        if subject.effort.afford(_STEPS_TO_SPARE)
        if not reasoner.rules_out([node.guard, *conditions_of([house, lower]), bites], beaten_by)
    )
    return list(islice(landing, _MOST))


def _is_a_starting_point(action: Action, node: Node, house: Adjustment) -> bool:
    """A number that is picked before the dice, or in place of another, is meant to take the usual changes."""
    assert node.start
    read = keys_read(house.rule.condition) & action.nodes.keys()
    follows_dice = any(action.nodes[key].random for key in read)
    return node.kind == "fact" and not (follows_dice and constant(node.start) is VARIES)


def _bites(action: Action, lower: Adjustment, start: Expression, is_something: bool) -> Expression | None:
    """The test of whether it changes the number. None for a change that the rule's author will expect."""
    if lower.verb.is_bound:
        sign = "<" if lower.verb is VERBS["at_least"] else ">"
        return Order(YES_NO, lower.span, (start, lower.value), RELATIONS[sign])
    source = action.nodes.get(value.key) if isinstance(value := as_written(lower.value), Read) else None
    is_by_hand = source is not None and source.kind == "input"
    if lower.verb.operator not in (PLUS, MINUS) or (is_something and is_by_hand):
        return None
    return lower.amount_is_not_nought()
