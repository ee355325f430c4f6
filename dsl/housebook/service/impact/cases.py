"""The requests that `impact` tries: those of the examples, with what they leave out borrowed from others."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from housebook.engine.examples import request_of
from housebook.engine.request import Request
from housebook.model.paths import split_place, with_value
from housebook.ruleset import RuleSet, programs_of
from housebook.service.impact.settings import identity, settings_in
from housebook.service.impact.spreading import spread
from housebook.service.layers import every_example, options_changed
from housebook.service.packs import name_of
from housebook.service.samples import as_json


class Cases:
    def __init__(self, rules: RuleSet, other: RuleSet | None, played: Iterable[Request]) -> None:
        checked = programs_of(rules).rules
        found = [
            *map(request_of, every_example(rules, other)),
            *played,
            *map(Request, checked.actions),
        ]
        # An example that gives both sides the option on trial would hide just what it does.
        on_trial = options_changed(rules, other) if other else set()
        plain = (_plain(each, on_trial) for each in found)
        self.requests = list({identity(each): each for each in plain}.values())
        self.supplied: list[Request] = []
        """Copies with the numbers that some rule waits for."""
        self._given = defaultdict[tuple[str | None, str], Counter[Any]](Counter)
        for request in self.requests:
            for path, value in settings_in(request.inputs):
                if value is not None and not isinstance(value, dict | list):
                    for action in (request.action, None):
                        self._given[action, split_place(path)[0].removesuffix(".from")][value] += 1
        if other:
            examples = [_plain(request_of(each), on_trial) for each in checked.examples]
            usable = (each for each in found if each.action in checked.actions)
            of_options = [
                _plain(x, on_trial) for x in usable if any(f"${key}" in on_trial for key in x.options)
            ]
            own = packs_on_trial(rules, other)
            copies, self.supplied = spread(checked, own, examples, of_options, self.requests)
            self.requests += copies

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


def _plain(request: Request, left_out: set[str]) -> Request:
    options = {key: each for key, each in request.options.items() if f"${key}" not in left_out}
    return Request(request.action, as_json(dict(request.inputs)), as_json(options))


def packs_on_trial(rules: RuleSet, other: RuleSet | None) -> set[str]:
    added = set(programs_of(rules).rules.packs) - set(programs_of(other).rules.packs) if other else ()
    return {name_of(rules), *added}
