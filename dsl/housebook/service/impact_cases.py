"""The requests that `impact` tries: those of the examples, with what they leave out borrowed from others."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import ceil
from typing import Any

from msgspec.structs import replace

from housebook.engine.examples import request_of
from housebook.engine.request import Request
from housebook.model.expressions import And, Constant, Expression, Is, as_written, place_of
from housebook.model.paths import split_place, with_value
from housebook.model.rules import Action, Rule
from housebook.ruleset import RuleSet, programs_of
from housebook.service.layers import every_example
from housebook.service.packs import name_of
from housebook.service.samples import as_json

_REQUESTS_OF_A_SWITCH, _MOST_SWITCHED = 20, 200


class Cases:
    def __init__(self, rules: RuleSet, other: RuleSet | None, played: Iterable[Request]) -> None:
        actions = programs_of(rules).rules.actions
        found = [*map(request_of, every_example(rules, other)), *played, *map(Request, actions)]
        plain = (
            Request(each.action, as_json(dict(each.inputs)), as_json(dict(each.options))) for each in found
        )
        self.requests = list({identity(each): each for each in plain}.values())
        self._given = defaultdict[tuple[str | None, str], Counter[Any]](Counter)
        for request in self.requests:
            for path, value in settings_in(request.inputs):
                if value is not None and not isinstance(value, dict | list):
                    for action in (request.action, None):
                        self._given[action, split_place(path)[0].removesuffix(".from")][value] += 1
        self.requests += self._switched_on(actions.values(), packs_on_trial(rules, other)) if other else []

    def _switched_on(self, actions: Iterable[Action], own: set[str]) -> list[Request]:
        """Copies of some requests, for each rule that waits for a yes or a choice that none gives."""
        wanted = dict.fromkeys(
            (action.key, switches)
            for action in actions
            for rule in action.rules.values()
            if rule.pack in own
            and (switches := tuple(_switches(rule, action)))
            and any(value not in self._given.get((action.key, path), ()) for path, value in switches)
        )
        copies = []
        for key, switches in wanted:
            usual = [each for each in self.requests if each.action == key]
            count = max(1, min(_REQUESTS_OF_A_SWITCH, _MOST_SWITCHED // len(wanted)))
            for request in usual[:: ceil(len(usual) / count)]:
                inputs = dict(request.inputs)
                for path, value in switches:
                    inputs = with_value(inputs, path, value)
                copies.append(replace(request, inputs=inputs))
        return copies

    def completed(self, request: Request, missing: str) -> Request | None:
        """With the value that the others most often give. An example gives only what its own dice need."""
        path = split_place(missing)[0]
        if not (given := self._given.get((request.action, path)) or self._given.get((None, path))):
            # Records that are only ever given field by field: one field is a start.
            inside = (each for action, each in self._given if action == request.action)
            first = next((each for each in inside if each.startswith(f"{path}.")), None)
            return None if first is None else self.completed(request, missing + first.removeprefix(path))
        inputs = with_value(dict(request.inputs), missing, given.most_common(1)[0][0])
        return None if inputs == request.inputs else replace(request, inputs=inputs)


def packs_on_trial(rules: RuleSet, other: RuleSet | None) -> set[str]:
    added = set(programs_of(rules).rules.packs) - set(programs_of(other).rules.packs) if other else ()
    return {name_of(rules), *added}


def conjuncts(condition: Expression | None) -> list[Expression]:
    if condition is None:
        return []
    whole = as_written(condition)
    return [part for each in whole.operands for part in conjuncts(each)] if type(whole) is And else [whole]


def _switches(rule: Rule, action: Action) -> Iterator[tuple[str, Any]]:
    """The inputs and fields that its condition needs to be yes, or some choice, each with that value."""
    for part in conjuncts(rule.condition):
        subject, value = part, True
        if type(part) is Is:
            subject, choice = map(as_written, part.operands[:2])
            if type(choice) is not Constant or not (choice.value is True or choice.type.kind == "choice"):
                continue
            value = choice.value
        if (place := place_of(subject)) and (node := action.nodes.get(place[0])) and node.kind == "input":
            yield ".".join(place), value


def identity(request: Request) -> str:
    return json.dumps([request.action, request.inputs, request.options], sort_keys=True)


def settings_in(data: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each value of some inputs, by its path."""
    if isinstance(data, dict) and (data or not path):
        for key, each in data.items():
            yield from settings_in(each, f"{path}.{key}" if path else key)
    elif isinstance(data, list) and "." not in path and "@" not in path:
        for place, each in enumerate(data, 1):
            yield from settings_in(each, f"{path}@{place}")
    else:
        yield path, data
