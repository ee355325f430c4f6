"""Inputs to start a form with, taken from the examples of the pack, or else of those beneath it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from housebook.check.literals import literal_data
from housebook.engine.record import resolve
from housebook.engine.request import Request
from housebook.errors import HousebookError
from housebook.model.paths import with_value
from housebook.model.rules import Action
from housebook.model.values import to_json
from housebook.ruleset import RuleSet, packs_of, programs_of
from housebook.syntax import tree
from housebook.words import fold_name

_MOST_TRIED = 10
"""Of each kind."""


def sample_for(action: Action, rules: RuleSet) -> dict[str, Any]:
    """The plainest that can be resolved, or nothing."""
    for inputs in _candidates(action, rules):
        try:
            resolve(programs_of(rules), Request(action.key, inputs, seed=0))
        except HousebookError:
            continue
        return {key: as_json(each) for key, each in inputs.items()}
    return {}


def _candidates(action: Action, rules: RuleSet) -> Iterator[dict[str, Any]]:
    yield from _plainest(action, [x.inputs for x in programs_of(rules).rules.examples if x.action is action])
    for pack in packs_of(rules)[-2::-1]:
        given = [each for file in pack.rule_files for each in _given_in(file.declarations, action)]
        yield from _plainest(action, given)


def _given_in(declarations: Iterable[tree.Declaration], action: Action) -> Iterator[dict[str, Any]]:
    """As written: only the topmost pack's examples are checked, and loading another for its own is slow."""
    is_within = False
    for each in declarations:
        if isinstance(each, tree.Action | tree.Section):
            is_within = fold_name(each.name.text) == action.key
        elif is_within and isinstance(each, tree.Example) and not any(x.target.place for x in each.given):
            inputs: dict[str, Any] = {}
            with suppress(HousebookError):  # A mistake in it is for its own pack's check to report.
                for binding in sorted(each.given, key=lambda x: len(x.target.names)):
                    path = ".".join(fold_name(name.text) for name in binding.target.names)
                    inputs = with_value(inputs, path, literal_data(binding.value))
                yield inputs


def _plainest(action: Action, examples: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """An example's required inputs alone, where each is one word or number. Then whole examples."""
    required = [node.key for node in action.nodes_of("input") if node.default is None]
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
