"""How one fact or field came by its value, step by step."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from housebook.explain.hindsight import Hindsight
from housebook.model.expressions import Expression
from housebook.model.operators import BUILT_INS, SET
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
    if applied and applied[0][0].verb is SET:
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
            value = BUILT_INS[node.rounding].apply(value)
        for each, amount in applied:
            if each.verb.is_bound is are_bounds:
                before, value = value, each.verb.operator.apply(value, amount)
                yield Step(each.verb.name, amount, each.value, each, is_idle=value == before)
