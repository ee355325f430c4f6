"""Why a rule did or did not apply."""

from contextlib import suppress

from housebook.errors import HousebookError
from housebook.explain.formulas import Formulas
from housebook.explain.hindsight import Hindsight
from housebook.explain.reason import Reason
from housebook.explain.steps import steps_of
from housebook.explain.why_value import ValueTree
from housebook.explain.wording import written
from housebook.model.operators import SET
from housebook.model.rules import Adjustment, Node, Rule
from housebook.model.values import spell

_VERDICTS = {"applied": "applied", "no-difference": "changed nothing"}


def why_rule(past: Hindsight, rule: Rule) -> Reason:
    effects = _effects(past, rule)
    applied = any(each.status == "applied" for each in effects)
    holds, condition = _condition(past, rule)
    if holds is False or (not applied and not effects):
        status, because = "condition-failed", condition
    elif applied:
        status, because = "applied", effects + condition
    else:
        status, because = str(effects[0].status), effects + [Reason(text=each.text) for each in condition]
    text = f"{rule.key} {_VERDICTS.get(status, 'did not apply')}"
    return Reason(text=text, rule=rule.key, status=status, because=because).at(rule.span)


def passed_over(past: Hindsight, node: Node) -> list[Reason]:
    """The rules that might have changed the value and did not, each with its reason in one line."""
    applied = {each.adjustment for each in steps_of(past, node) if not each.is_idle}
    reasons = []
    for each in node.sets + node.modifiers:
        if each not in applied:
            found = _failure(past, each.rule) or _adjustment(past, node, each)
            text = f"{each.rule.key}: {found.text}"
            reasons.append(Reason(text=text, rule=each.rule.key, status=found.status).at(each.span))
    return reasons


def _failure(past: Hindsight, rule: Rule) -> Reason | None:
    with suppress(HousebookError):
        if rule.condition and not past.value(rule.condition):
            return Reason(text=Formulas(past).statement(rule.condition).text, status="condition-failed")
    return None


def _condition(past: Hindsight, rule: Rule) -> tuple[bool | None, list[Reason]]:
    """Whether it holds, or None if that cannot be known; and the reason, if it has a condition."""
    if rule.condition is None:
        return True, []
    try:
        holds = bool(past.value(rule.condition))
    except HousebookError as error:
        needs = f"it needs {error.path.removeprefix('dice.')}" if error.path else error.message
        return None, [Reason(text=f"its condition was not tested, and {needs}")]
    found = Formulas(past).statement(rule.condition)
    text = f"its condition {'holds' if holds else 'fails'}: {found.text}"
    return holds, [Reason(text=text, because=ValueTree(past).beneath(found.terms))]


def _effects(past: Hindsight, rule: Rule) -> list[Reason]:
    changes = [
        _adjustment(past, node, each)
        for node in past.action.nodes.values()
        for each in node.sets + node.modifiers
        if each.rule is rule
    ]
    spoken = [
        Reason(text=written(each.span), status="applied")
        for each in past.action.effects
        if each.rule is rule and past.took_effect(each, each.per_target)
    ]
    return changes + spoken


def _adjustment(past: Hindsight, node: Node, adjustment: Adjustment) -> Reason:
    name = past.name_of(node)
    if not past.was_needed(node):
        return Reason(text=f"{name} was never needed", status="not-needed")
    steps, value = steps_of(past, node), spell(past.frame[node.key])
    if any(each.adjustment is adjustment and not each.is_idle for each in steps):
        return Reason(text=f"{written(adjustment.span)}, and {name} ended as {value}", status="applied")
    if node.guard and steps[0].effect == "guard":
        failed = Formulas(past).statement(node.guard).text
        text = f"no rule touches {name}, which stays {value} as its `only when` fails: {failed}"
        return Reason(text=text, status="guarded").at(node.span)
    if adjustment.verb is SET and (winner := steps[0].adjustment):
        text = f"overridden by {winner.rule.key}, which set {name} to {spell(steps[0].value)}"
        return Reason(text=text, status="overridden").at(winner.rule.span)
    if past.frame[node.key] is None:
        return Reason(text=f"{name} is nothing, which only `set` can change", status="no-difference")
    return Reason(text=f"`{written(adjustment.span)}` made no difference", status="no-difference")
