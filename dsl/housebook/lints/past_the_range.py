"""A house rule's cost or gain that can take a field out of the range that a pack beneath gave it."""

from collections.abc import Iterator
from fractions import Fraction

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.reasoning.reasoner import Reasoner, case_in_words
from housebook.lints.reasoning.trial import Trial
from housebook.lints.rewriting import mended_rule, raw, rewritten, written_target
from housebook.lints.subject import Subject, conditions_of
from housebook.model.expressions import Constant, Operation, Order
from housebook.model.operators import MINUS, PLUS, RELATIONS, VERBS
from housebook.model.rules import Adjustment, Node
from housebook.model.types import NUMBER, YES_NO


def past_the_range(subject: Subject) -> Iterator[Diagnostic]:
    for action, node, change in subject.own_adjustments:
        field, operator = action.nodes[node.known_as], change.verb.operator
        if (
            operator not in (PLUS, MINUS)
            or not field.declared_field
            or subject.owns(field.declared_field.span)
        ):
            continue
        edge, bound = (field.type.low, "at_least") if operator is MINUS else (field.type.high, "at_most")
        if edge is None or not subject.effort.afford(len(node.modifiers)):
            continue
        reasoner = subject.reasoners[action]
        bounds = [each for each in (*node.modifiers, *field.modifiers) if each.verb is VERBS[bound]]
        if reasoner.rules_out([change.rule.condition], conditions_of(bounds)):
            continue
        if case := _failing_case(reasoner, field, change, edge):
            yield _warning(subject, field, change, f"{bound.replace('_', ' ')} {edge}", case)


def _failing_case(reasoner: Reasoner, field: Node, change: Adjustment, edge: int | Fraction) -> Trial | None:
    """Where there is too little room for the amount; or just enough, which another rule may use up."""
    assert field.start
    span, is_cost = change.span, change.verb.operator is MINUS
    needed = Operation(
        NUMBER, span, (Constant(NUMBER, span, (), edge), change.value), PLUS if is_cost else MINUS
    )
    is_something = Order(YES_NO, span, (change.value, Constant(NUMBER, span, (), 0)), RELATIONS[">"])
    for sign in ("<", "<=") if is_cost else (">", ">="):
        is_tight = Order(YES_NO, span, (field.start, needed), RELATIONS[sign])
        case = reasoner.case_of([change.rule.condition, is_something, is_tight], [])
        if case and (error := case.failure_of(field.key)) and error.code == "out-of-range":
            return case if error.path == field.key else None
    return None


def _warning(subject: Subject, field: Node, change: Adjustment, limit: str, case: Trial) -> Diagnostic:
    assert field.declared_field
    name = raw(written_target(subject, change))
    edits = {change.span: f"{raw(change.span)}\n  {'finally ' * change.is_final}keep {name} {limit}"}
    return Diagnostic(
        "past-the-range",
        f"`{name}` must stay {limit}, so this stops the action "
        f"{case_in_words(case, [field.start, change.rule.condition])}.",
        change.span,
        f"To stop it at the edge, write:{rewritten(subject, edits)}",
        (Note(field.declared_field.span, "its range is declared here"),),
        "warning",
        mended=mended_rule(subject, edits),
    )
