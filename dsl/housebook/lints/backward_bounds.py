"""A floor that is meant to limit a loss, but lifts a field that starts beneath it; and the like for a cap."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.reasoning.ranges import NUMBERS
from housebook.lints.rewriting import raw, rewritten, written_target
from housebook.lints.subject import Subject
from housebook.model.expressions import FieldRead, Order, OrElse, as_written, place_of, walk
from housebook.model.operators import DIVIDED, MINUS, PLUS, RELATIONS, SET, TIMES, VERBS
from housebook.model.rules import Action, Adjustment, Node
from housebook.model.types import YES_NO


def backward_bounds(subject: Subject) -> Iterator[Diagnostic]:
    for action, node, bound in subject.own_adjustments:
        if node.kind != "field" or not bound.verb.is_bound or _is_relative(node, bound):
            continue
        is_floor, reasoner = bound.verb is VERBS["at_least"], subject.reasoners[action]
        changes = action.nodes[node.known_as].adjustments()
        # A rule that bounds its own change never leaves the field past the bound.
        bounded = {each.rule.key for each in changes if each.verb is bound.verb and each.rule.condition}
        pushes = [each for each in changes if _pushes(subject, action, each, is_floor)]
        if not (cause := next((each for each in pushes if each.rule.key not in bounded), None)):
            continue
        assert node.start
        is_past = Order(YES_NO, bound.span, (node.start, bound.value), RELATIONS["<" if is_floor else ">"])
        if not reasoner.rules_out([bound.rule.condition, is_past], reasoner.refusals):
            yield _warning(subject, node, bound, cause, is_floor)


def _is_relative(node: Node, bound: Adjustment) -> bool:
    """Whether the bound allows for the field's own value, or is one that its record holds for the purpose."""
    place, value = tuple(node.known_as.split(".")), as_written(bound.value)
    value = value.operands[0] if isinstance(value, OrElse) else value
    is_sibling = isinstance(value, FieldRead) and (place_of(value) or ("",))[0] == place[0]
    return is_sibling or place in map(place_of, walk(bound.value))


def _pushes(subject: Subject, action: Action, change: Adjustment, downwards: bool) -> bool:
    operator = change.verb.operator
    if change.verb is SET:
        return any(isinstance(each, FieldRead) for each in walk(change.value))
    amounts = subject.reasoners[action].reach.of(change.value) & NUMBERS
    if not amounts or change.verb.is_bound:
        return False
    is_reversed = bool(amounts.high <= (0 if operator in (PLUS, MINUS) else 1))
    return (operator in ((MINUS, DIVIDED) if downwards else (PLUS, TIMES))) != is_reversed


def _warning(
    subject: Subject, node: Node, bound: Adjustment, cause: Adjustment, is_floor: bool
) -> Diagnostic:
    field, edge = written_target(subject, bound).text, raw(bound.value.span)
    moves, side, function = ("raises", "below", "min") if is_floor else ("lowers", "above", "max")
    own_value = f"{field} or else 0" if node.type.optional else field
    return Diagnostic(
        "backward-bound",
        f"This also {moves} `{field}` when it starts {side} {bound.value.span.text}, "
        "even if the action does nothing else to it.",
        bound.span,
        "To hold back only what this action does, write:"
        + rewritten(subject, {bound.value.span: f"{function}({edge}, {own_value})"}),
        (Note(cause.span, "the change that it holds back"),),
        "warning",
    )
