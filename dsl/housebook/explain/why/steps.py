"""How one fact or field came by its value, step by step."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from housebook.errors import HousebookError
from housebook.explain.why.account import Step
from housebook.explain.why.hindsight import Hindsight
from housebook.explain.why.phrases import Telling
from housebook.explain.wording import rounding_in_words, rounds_in_words
from housebook.model.operators import BUILT_INS, SET
from housebook.model.rules import Adjustment, Node, Rule
from housebook.model.values import spell, to_json
from housebook.source import Span

Told = tuple[Step, Telling]
"""A step, and what it leaned on."""


def told(effect: str, value: Any, text: str, telling: Telling, span: Span, rule: Rule | None = None) -> Told:
    step = Step(effect, to_json(value), text, telling.condition, file=span.file.label, line=span.line)
    if rule:
        step.rule, step.sentence, step.source = rule.key, rule.description, rule.source
    return step, telling


def passed(past: Hindsight, rule: Rule, failure: Telling) -> Told:
    return told("passed", None, "", failure, (past.exception_to(rule) or rule).span, rule)


def steps_of(past: Hindsight, node: Node) -> list[Told]:
    value, telling = past.frame[node.key], Telling(past.frame)
    if node.guard and node.otherwise and past.is_guarded(node):
        telling.state(past.phrase(node.guard))
        return [told("start", value, telling.origin(past.phrase(node.otherwise)), telling, node.span)]
    steps = _adjustments(past, node) or _untouched(past, node)
    shown = {step.rule for step, _ in steps}
    for rule in {each.rule.key: each.rule for each in node.adjustments() if each.rule.exceptions}.values():
        if rule.key not in shown and past.exception_to(rule) and (failure := past.failure(rule)):
            steps.append(passed(past, rule, failure))
    return steps


def _adjustments(past: Hindsight, node: Node) -> list[Told]:
    """Both passes as one list. Empty if neither did anything."""
    applied, first = past.applied_to(node), node.first_pass
    if not (applied or first or node.rounding):
        return []
    steps = list(_worked(past, node, applied))
    if first and not steps[0][0].rule:
        steps[:1] = _worked(past, first, past.applied_to(first))
    return steps if len(steps) > 1 or steps[0][0].rule else []


def _untouched(past: Hindsight, node: Node) -> list[Told]:
    assert node.start is not None
    value, telling = past.frame[node.key], Telling(past.frame)
    text = "unchanged" if node.kind == "field" else telling.origin(past.phrase(node.start))
    if text or telling.terms:
        return [told("start", value, text, telling, node.span)]
    if node.guard:
        telling.state(past.phrase(node.guard))
    return [told("start", value, "by default", telling, node.span), *_near_misses(past, node)]


def _worked(past: Hindsight, node: Node, applied: list[tuple[Adjustment, Any]]) -> Iterator[Told]:
    """In the engine's order. What leaves the value as it was, like adding 0, is left out."""
    assert node.default is not None
    if applied and applied[0][0].verb is SET:
        (winner, value), *applied = applied
        yield _adjusted(past, node, winner, value, is_alone=not applied)
    else:
        default, telling = past.phrase(node.default), Telling(past.frame)
        value = default.value(past.frame)
        text = (
            f"was {spell(value)}" if node.kind == "field" else f"starts as {telling.amount(default, value)}"
        )
        yield told("start", value, text, telling, node.span)
    for are_bounds in (False, True):
        if are_bounds and node.rounding and value is not None and value != int(value):
            text = f"{value} is {rounding_in_words(node.rounding)}"
            value = BUILT_INS[node.rounding].apply(value)
            yield told("round", value, text, Telling(past.frame), node.span)
        for each, amount in applied:
            if each.verb.is_bound is are_bounds:
                before, value = value, each.verb.operator.apply(value, amount)
                if value != before:
                    yield _adjusted(past, node, each, amount)


def _adjusted(
    past: Hindsight, node: Node, adjustment: Adjustment, amount: Any, is_alone: bool = False
) -> Told:
    verb, rule, telling = adjustment.verb, adjustment.rule, Telling(past.frame)
    phrase = past.phrase(adjustment.value)
    text = (
        f"set {telling.origin(phrase)}".strip()
        if is_alone
        else f"{verb.words} {telling.amount(phrase, amount)}"
    )
    text = "finally " * adjustment.is_final + text + _duration(past, adjustment, telling)
    if reason := rule.condition or (node.guard if verb is SET and not telling.terms else None):
        telling.state(past.phrase(reason))
    return told(verb.name, amount, text, telling, adjustment.span, rule)


def _duration(past: Hindsight, adjustment: Adjustment, telling: Telling) -> str:
    if isinstance(lasts := adjustment.lasts, str):
        return f" until {past.resolution.path_at(lasts, past.frame.place)} acts"
    # The engine leaves the rounds alone where nothing lasts, and they may need a roll.
    with suppress(HousebookError):
        if lasts:
            rounds = past.phrase(lasts)
            return f" {rounds_in_words(telling.amount(rounds, rounds.value(past.frame)))}"
    return ""


def _near_misses(past: Hindsight, node: Node) -> Iterator[Told]:
    """A bare default is no reason. Dice kept some rules from changing it; for a result, name them all."""
    is_result, nodes = node.key in past.action.results, past.action.nodes
    rules = {each.rule.key: each.rule for each in node.adjustments() if is_result or node.random}
    for rule in rules.values():
        if failure := past.failure(rule):
            keys = (key for term in failure.terms for key in term.keys)
            if is_result or any(nodes[key].random for key in keys if key in nodes):
                yield passed(past, rule, failure)
