"""Inputs to start a form with, taken from the pack's examples."""

from collections.abc import Iterator
from typing import Any

from housebook.engine.program import Programs
from housebook.engine.record import resolve
from housebook.engine.request import Request
from housebook.errors import HousebookError
from housebook.model.rules import Action
from housebook.model.values import to_json

_MOST_TRIED = 10
"""Of each kind."""


def sample_for(action: Action, programs: Programs) -> dict[str, Any]:
    """The plainest that can be resolved, or nothing."""
    for inputs in _candidates(action, programs):
        try:
            resolve(programs, Request(action.key, inputs, seed=0))
        except HousebookError:
            continue
        return {key: as_json(each) for key, each in inputs.items()}
    return {}


def _candidates(action: Action, programs: Programs) -> Iterator[dict[str, Any]]:
    """An example's required inputs alone, where each is one word or number. Then whole examples."""
    required = [node.key for node in action.nodes_of("input") if node.default is None]
    examples = [each.inputs for each in programs.rules.examples if each.action is action]
    least = [{key: inputs.get(key) for key in required} for inputs in examples]
    yield from [each for each in least if all(isinstance(x, str | int) for x in each.values())][:_MOST_TRIED]
    yield from [each for each in examples if not any(isinstance(x, list) for x in each.values())][
        :_MOST_TRIED
    ]


def as_json(data: Any) -> Any:
    """What an example gives, as a request would."""
    if isinstance(data, list):
        return list(map(as_json, data))
    return {key: as_json(each) for key, each in data.items()} if isinstance(data, dict) else to_json(data)
