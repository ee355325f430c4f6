"""A rule that no request can make apply."""

from collections.abc import Iterator
from functools import cache

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.reasoning.reasoner import Reasoner
from housebook.lints.subject import Subject
from housebook.lints.unreachable_rolls import unreachable_in
from housebook.model.expressions import Expression, keys_read
from housebook.model.rules import Action, Node, Rule
from housebook.source import Span


def never_applies(subject: Subject) -> Iterator[Diagnostic]:
    refusals_in = cache(_refusals_with_sources)
    for key, versions in subject.own_rules.items():
        if key not in subject.applied:
            found = [_why_dead(subject, action, rule, refusals_in(action)) for action, rule in versions]
            if all(found) and found[0]:
                yield found[0]
    yield from _outside_guards(subject)
    yield from _idle_exceptions(subject)


def _refusals_with_sources(action: Action) -> dict[Rule, set[str]]:
    return {each.rule: action.reached_from(keys_read(each.rule.condition)) for each in action.refusals()}


def _why_dead(
    subject: Subject, action: Action, rule: Rule, refusing: dict[Rule, set[str]]
) -> Diagnostic | None:
    condition, reasoner = rule.condition, subject.reasoners[action]
    if condition is None or any(unreachable_in(subject, action, condition)):
        return None
    if rule.exceptions and reasoner.rules_out([condition]) and not reasoner.rules_out([rule.own_condition()]):
        help = "Narrow the exception. To switch the rule off altogether, leave its `when` out."
        return _warning(rule, rule.exceptions[-1], "it is disabled whenever it would", help)
    if reasoner.contradict([condition]):
        help = "Its parts exclude each other, or a value's range. Should an `and` be an `or`?"
        return _warning(rule, condition, "this condition is never true", help)
    if reasoner.rules_out([condition]):
        help = "`housebook explain` shows how the facts that it reads are worked out."
        return _warning(rule, condition, "the facts that it reads never come out this way", help)
    if rule in refusing or not subject.effort.afford(len(refusing) // 20):
        return None
    # A refusal reads no dice, so it is set only against what the condition says without them.
    sure = (action.nodes.get(key) for key in keys_read(condition))
    read = action.reached_from({each.key for each in sure if each and not each.random})
    read |= keys_read(condition) - action.nodes.keys()
    refusals = [each for each, sources in refusing.items() if read & sources]
    if refusals and reasoner.rules_out([condition], [x.condition for x in refusals]):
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
    for action, node, each in subject.own_adjustments:
        rule = action.rules[each.rule.key]
        is_untried = len(subject.own_rules[rule.key]) == 1 and rule.key not in subject.applied
        if node.guard and is_untried and _is_shut_out(subject.reasoners[action], node, rule):
            yield Diagnostic(
                "never-applies",
                f"This never happens: when `{rule.key}` applies, no rule can change `{node.known_as}`.",
                each.span,
                "Change a fact that this condition reads instead, or `replace` the fact.",
                (Note(node.guard.span, f"rules reach `{node.known_as}` only when this holds"),),
                "warning",
            )


def _idle_exceptions(subject: Subject) -> Iterator[Diagnostic]:
    """Each `disable rule ... when` that is never true while any of its rules would apply."""
    idle: dict[Span, list[Rule | None]] = {}
    for action, reasoner in subject.reasoners.items():
        for rule in action.rules.values():
            for each in rule.exceptions:
                if subject.owns(each.span) and not any(unreachable_in(subject, action, each)):
                    own = rule.own_condition()
                    is_idle = reasoner.rules_out([own, each]) and not reasoner.rules_out([own])
                    idle.setdefault(each.span, []).append(rule if is_idle else None)
    for span, rules in idle.items():
        if all(rules) and (first := rules[0]):
            message = (
                f"This exception is never made: whenever it is true, `{first.key}` does not apply anyway."
            )
            notes = (Note((first.own_condition() or first).span, "when the rule applies"),)
            help = "The condition says when the rule is switched off. Is a `not` missing, or one too many?"
            yield Diagnostic("never-applies", message, span, help, notes, "warning")


def _is_shut_out(reasoner: Reasoner, node: Node, rule: Rule) -> bool:
    return reasoner.rules_out([node.guard, rule.condition]) and not reasoner.rules_out([rule.condition])
