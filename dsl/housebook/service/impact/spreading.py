"""More requests for a rule that few examples set off: what it waits for, given to others."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import Any

from msgspec.structs import replace

from housebook.engine.request import Request
from housebook.model.expressions import Constant, Expression, Is, as_written, conjuncts, place_of
from housebook.model.paths import split_place, with_value
from housebook.model.rules import Action, Rule, Rules
from housebook.service.impact.distinctions import changes_by, paths_in
from housebook.service.impact.settings import settings_in

_Settings = frozenset[tuple[str, Any]]
_ENOUGH_REQUESTS, _REQUESTS_OF_A_RULE, _MOST_COPIES = 10, 20, 200


def spread(
    rules: Rules, own: set[str], examples: list[Request], of_options: list[Request], requests: list[Request]
) -> list[Request]:
    """`examples` are the requests of the pack's own, and `of_options` those that show an option on trial."""
    awaited = [
        (action.key, _awaited(rule, action, own, examples))
        for action in rules.actions.values()
        for rule in action.rules.values()
        if rule.pack in own
    ]
    for request in of_options:
        records = _records(rules.actions[request.action])
        outer = (each for each in _plain_settings(request) if each[0].partition(".")[0] not in records)
        awaited.append((request.action, frozenset(outer)))
    given = [(each.action, _plain_settings(each)) for each in requests]
    wanted = [
        (action, settings)
        for action, settings in dict.fromkeys(awaited)
        if settings and sum(key == action and settings <= each for key, each in given) < _ENOUGH_REQUESTS
    ]
    count = max(1, min(_REQUESTS_OF_A_RULE, _MOST_COPIES // max(1, len(wanted))))
    copies = []
    for key, settings in wanted:
        usual = [each for each in requests if each.action == key]
        copies += [_with_settings(each, settings) for each in usual[:: ceil(len(usual) / count)]]
    return copies


def _plain_settings(request: Request) -> _Settings:
    found = {split_place(path)[0]: value for path, value in settings_in(request.inputs)}
    return frozenset(
        (path, x) for path, x in found.items() if x is not None and not isinstance(x, dict | list)
    )


def _with_settings(request: Request, settings: _Settings) -> Request:
    inputs = dict(request.inputs)
    for path, value in sorted(settings, key=lambda each: each[0]):
        inputs = with_value(inputs, path, value)
    return replace(request, inputs=inputs)


def _awaited(rule: Rule, action: Action, own: set[str], examples: list[Request]) -> _Settings:
    """The yeses and choices that its condition needs, and what one of the examples gives it to read."""
    changes = changes_by(rule, action)
    amounts = (each.value for own_changes in changes.values() for each in own_changes)
    read = _read_through(action, own, [rule.condition, *amounts]).union(changes) - _records(action)
    offered = (
        {path: value for path, value in _plain_settings(each) if path in read or _is_ticked(path, value)}
        for each in examples
        if each.action == action.key
    )
    return frozenset((max(offered, key=len, default={}) | dict(_switches(rule, action))).items())


def _is_ticked(path: str, value: Any) -> bool:
    """An example may need it for a fact that the rule reads."""
    return value is True and "." not in path


def _records(action: Action) -> set[str]:
    return {node.key for node in action.nodes_of("input") if node.type.kind == "record"}


def _read_through(action: Action, own: set[str], expressions: Iterable[Expression | None]) -> set[str]:
    """The paths that these read, directly or by way of the pack's own facts and rolls."""
    found, fresh = set[str](), paths_in(expressions)
    while fresh:
        found |= fresh
        nodes = (action.nodes[key] for key in fresh & action.nodes.keys())
        fresh = paths_in(x for node in nodes if node.pack in own for x in (node.guard, node.start)) - found
    return found


def _switches(rule: Rule, action: Action) -> Iterator[tuple[str, Any]]:
    for part in conjuncts(rule.condition):
        subject, value = part, True
        if type(part) is Is:
            subject, choice = map(as_written, part.operands[:2])
            if type(choice) is not Constant or not (choice.value is True or choice.type.kind == "choice"):
                continue
            value = choice.value
        if (place := place_of(subject)) and (node := action.nodes.get(place[0])) and node.kind == "input":
            yield ".".join(place), value
