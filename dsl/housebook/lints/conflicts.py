"""Two rules that can set one value at once, with neither winning."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.reasoning.reasoner import Reasoner, case_in_words
from housebook.lints.subject import Subject, conditions_of, winners_over
from housebook.model.rules import Adjustment, Node
from housebook.source import Span


def conflicts(subject: Subject) -> Iterator[Diagnostic]:
    """A house rule can make two rules beneath it meet, so those that it reaches are searched too."""
    reported: set[Span] = set()
    for action, node in subject.contested():
        reasoner, unsettled = subject.reasoners[action], subject.unsettled
        if not (
            any(unsettled.holds(each.span) for each in node.sets)
            or unsettled.reaches(action, node, *conditions_of(node.sets))
        ):
            continue
        sets = sorted(node.sets, key=lambda each: subject.place_in_order(each.span))
        for earlier, later in reasoner.pairs_that_may_meet(conditions_of(sets)):
            first, second = sets[earlier], sets[later]
            is_settled = first.rule.key in second.beats or second.rule.key in first.beats
            if is_settled or second.span in reported or not subject.effort.afford(len(sets)):
                continue
            is_new = unsettled.holds(first.span) or unsettled.holds(second.span)
            bearing = conditions_of([first, second, *winners_over(node, first, second)])
            if not (is_new or unsettled.reaches(action, node, *bearing)):
                continue
            if when := _meeting(reasoner, node, first, second):
                reported.add(second.span)
                yield _conflict(node, first, second, when)


def _meeting(reasoner: Reasoner, node: Node, first: Adjustment, second: Adjustment) -> str | None:
    both = conditions_of([first, second])
    case = reasoner.case_of([node.guard, *both], conditions_of(winners_over(node, first, second)))
    return case_in_words(case, [*both, node.guard]) if case else None


def _conflict(node: Node, first: Adjustment, second: Adjustment, when: str) -> Diagnostic:
    one, other = first.rule, second.rule
    are_peers = one.layer != other.layer
    return Diagnostic(
        "conflict",
        f"The rules `{one.key}` and `{other.key}` both set `{node.known_as}` {when}.",
        second.span,
        f"Neither of {one.layer} and {other.layer} extends the other. In a pack that extends both, "
        "`disable` one of the rules, or add a rule for this case."
        if are_peers
        else f"Say which wins, by adding `overrides {one.key}` to `{other.key}` or the other way round, "
        "or narrow a `when`.",
        (Note(first.span, f"`{one.key}` sets it here"),),
    )
