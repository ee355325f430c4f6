"""How one fact or field came by its value, step by step."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from housebook.engine.facts import VERBS
from housebook.engine.operations import ROUNDINGS
from housebook.explain.hindsight import Hindsight
from housebook.model.expressions import Expression
from housebook.model.rules import Adjustment, Node


class Step(Struct, frozen=True):
    effect: str
    """guard, default, round, or the verb of a rule."""
    value: Any
    """The value given; for a sum or a factor, its amount; for a rounding, the value before it."""
    expression: Expression | None = None
    adjustment: Adjustment | None = None
    is_idle: bool = False
    """Whether it left the value as it was, like adding 0."""


def steps_of(past: Hindsight, node: Node) -> list[Step]:
    if past.is_guarded(node):
        return [Step("guard", past.frame[node.key], node.guard)]
    applied = past.applied_to(node)
    if applied and applied[0][0].verb == "set":
        winner, value = applied.pop(0)
        first = Step("set", value, winner.value, winner)
    else:
        assert node.default is not None
        first = Step("default", past.value(node.default), node.default)
    return [first, *_modified(first.value, node, applied)]


def _modified(value: Any, node: Node, applied: list[tuple[Adjustment, Any]]) -> Iterator[Step]:
    for are_bounds in (False, True):
        if are_bounds and node.rounding and value is not None and value != int(value):
            yield Step("round", value)
            value = ROUNDINGS[node.rounding](value)
        for each, amount in applied:
            if each.verb.startswith("at_") is are_bounds:
                before, value = value, VERBS[each.verb](value, amount)
                yield Step(each.verb, amount, each.value, each, is_idle=value == before)
