"""A rule that no request can make apply."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.reasoning.reasoner import Reasoner
from housebook.lints.subject import Subject
from housebook.lints.unreachable_rolls import unreachable_in
from housebook.model.expressions import Expression
from housebook.model.rules import Action, Node, Rule


def never_applies(subject: Subject) -> Iterator[Diagnostic]:
    for key, versions in subject.own_rules.items():
        if key not in subject.applied:
            found = [_why_dead(subject.reasoners[action], action, rule) for action, rule in versions]
            if all(found) and found[0]:
                yield found[0]
    yield from _outside_guards(subject)


def _why_dead(reasoner: Reasoner, action: Action, rule: Rule) -> Diagnostic | None:
    condition = rule.condition
    if condition is None or any(unreachable_in(reasoner, action, condition)):
        return None
    if reasoner.contradict([condition]):
        help = "Its parts exclude each other, or a value's range. Should an `and` be an `or`?"
        return _warning(rule, condition, "this condition is never true", help)
    if reasoner.rules_out([condition]):
        help = "`housebook explain` shows how the facts that it reads are worked out."
        return _warning(rule, condition, "the facts that it reads never come out this way", help)
    refusals = [each.rule for each in action.refusals()]
    if rule not in refusals and reasoner.rules_out([condition], reasoner.refusals):
        culprit = next((each for each in refusals if reasoner.rules_out([condition], [each.condition])), None)
        help = "Change the condition, or `disable` the rule that refuses."
        notes = [Note(culprit.span, "refused by this rule")] if culprit else []
        return _warning(rule, condition, "whenever this is true, the action is refused", help, *notes)
    return None


def _warning(rule: Rule, condition: Expression, reason: str, help: str, *notes: Note) -> Diagnostic:
    message = f"The rule `{rule.key}` can never apply: {reason}."
    return Diagnostic("never-applies", message, condition.span, help, notes, "warning")


def _outside_guards(subject: Subject) -> Iterator[Diagnostic]:
    """Changes to a fact that are made only where the fact's `only when` keeps rules out."""
    for action, reasoner in subject.reasoners.items():
        for node in action.nodes.values():
            for each in node.sets + node.modifiers if node.guard else ():
                rule = each.rule
                is_lone = len(subject.own_rules.get(rule.key, ())) == 1
                if is_lone and rule.key not in subject.applied and _is_shut_out(reasoner, node, rule):
                    yield Diagnostic(
                        "never-applies",
                        f"This never happens: when `{rule.key}` applies, no rule can change `{node.key}`.",
                        each.span,
                        "Change a fact that this condition reads instead, or `replace` the fact.",
                        (Note((node.guard or node).span, f"rules reach `{node.key}` only when this holds"),),
                        "warning",
                    )


def _is_shut_out(reasoner: Reasoner, node: Node, rule: Rule) -> bool:
    return reasoner.rules_out([node.guard, rule.condition]) and not reasoner.rules_out([rule.condition])
