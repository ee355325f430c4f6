"""The requests that `impact` tries: those of the examples, with what they leave out borrowed from others."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from housebook.engine.examples import request_of
from housebook.engine.request import Request
from housebook.model.paths import split_place, with_value
from housebook.ruleset import RuleSet, programs_of
from housebook.service.layers import every_example
from housebook.service.samples import as_json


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
