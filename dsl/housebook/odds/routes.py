"""What a walk needs, to reach some variables of a plan."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from housebook.odds.plan import Plan, Step


class Route(Struct, frozen=True):
    """Variables that one walk answers, with the steps and the carried fields that they need."""

    wanted: list[str]
    steps: list[Step]
    carried: dict[str, str]
    start: dict[str, Any]


def route_to(wanted: list[str], plan: Plan, start: Mapping[str, Any], fields: Mapping[str, str]) -> Route:
    """`fields` has the variable that holds each changing field afterwards, and `start` its first value."""
    carried: dict[str, str] = {}
    while True:
        steps = plan.steps_for([*wanted, *carried.values()])
        read = {name: fields[name] for step in steps for name in step.reads if name in fields}
        if len(read) == len(carried):
            return Route(wanted, steps, carried, {name: start[name] for name in carried})
        carried = read
