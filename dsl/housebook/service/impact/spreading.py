"""More requests for a rule that few examples set off: what it waits for, given to others."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import Any

from msgspec.structs import replace

from housebook.engine.request import Request
from housebook.model.expressions import (
    TARGET_COUNT,
    And,
    Constant,
    Expression,
    Is,
    Or,
    Order,
    as_written,
    conjuncts,
    place_of,
)
from housebook.model.paths import split_place, with_value
from housebook.model.rules import Action, Adjustment, Rule, Rules
from housebook.service.impact.distinctions import changes_by, paths_in
from housebook.service.impact.settings import settings_in

_Settings = frozenset[tuple[str, Any]]
_MOST_TARGETS = 10
_ENOUGH_REQUESTS, _REQUESTS_OF_A_RULE, _MOST_COPIES = 10, 20, 200


def spread(
    rules: Rules, own: set[str], examples: list[Request], of_options: list[Request], requests: list[Request]
) -> tuple[list[Request], list[Request]]:
    """Copies without numbers supplied, and copies with them.

    `examples` are the requests of the pack's own, and `of_options` those that show an option on trial.
    """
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
    plain, numbered = list[Request](), list[Request]()
    for key, settings in wanted:
        usual = [each for each in requests if each.action == key]
        copies = numbered if any(type(value) is int for _, value in settings) else plain
        copies += [
            _with_settings(each, settings, rules.actions[key].several)
            for each in usual[:: ceil(len(usual) / count)]
        ]
    return plain, numbered


def _plain_settings(request: Request) -> _Settings:
    found = {split_place(path)[0]: value for path, value in settings_in(request.inputs)}
    return frozenset(
        (path, x) for path, x in found.items() if x is not None and not isinstance(x, dict | list)
    )


def _with_settings(request: Request, settings: _Settings, several: str | None) -> Request:
    inputs = dict(request.inputs)
    for path, value in sorted(settings, key=lambda each: each[0]):
        if path != TARGET_COUNT:
            inputs = with_value(inputs, path, value)
        elif several and several in inputs and not isinstance(inputs[several], list):
            inputs[several] = [inputs[several]] * min(value, _MOST_TARGETS)
    return replace(request, inputs=inputs)


def _awaited(rule: Rule, action: Action, own: set[str], examples: list[Request]) -> _Settings:
    """What its condition needs of the inputs, and what one of the examples gives it to read."""
    changes = changes_by(rule, action)
    amounts = (each.value for own_changes in changes.values() for each in own_changes)
    read = _read_through(action, own, [rule.condition, *amounts]).union(changes) - _records(action)
    offered = (
        {path: value for path, value in _plain_settings(each) if path in read or _is_ticked(path, value)}
        for each in examples
        if each.action == action.key
    )
    given = {node.key for node in action.nodes_of("input")} | ({TARGET_COUNT} if action.several else set())
    needed = {
        path: x for path, x in (*_cleared(changes), *_switches(rule)) if path.partition(".")[0] in given
    }
    # The example's own number is the likelier one.
    numbers = {path: x for path, x in needed.items() if type(x) is int}
    others = {path: x for path, x in needed.items() if path not in numbers}
    return frozenset((numbers | max(offered, key=len, default={}) | others).items())


def _is_ticked(path: str, value: Any) -> bool:
    """An example may need it for a fact that the rule reads."""
    return value is True and "." not in path


def _records(action: Action) -> set[str]:
    return {node.key for node in action.nodes_of("input") if node.type.kind == "record"}


def _read_through(action: Action, own: set[str], expressions: Iterable[Expression | None]) -> set[str]:
    """The paths that these read, directly or by way of the pack's own facts and rolls."""
    return action.reached_from(
        paths_in(expressions), lambda node: paths_in([node.guard, node.start] if node.pack in own else [])
    )


def _switches(rule: Rule) -> Iterator[tuple[str, Any]]:
    for part in conjuncts(rule.condition):
        while type(part) in (Or, And):
            part = part.operands[0]
        subject = as_written(part.operands[0]) if type(part) in (Is, Order) else part
        place, value = place_of(subject), _passing(part)
        if place and value is not None and (type(value) is not int or subject.type.allows(value)):
            yield ".".join(place), value


def _passing(test: Expression) -> Any:
    """A yes, a choice or a whole number that passes it: the nearest to the one that it names."""
    if type(test) not in (Is, Order):
        return True
    if type(named := as_written(test.operands[1])) is not Constant:
        return None
    if type(value := named.value) is int and type(test) is Order:
        return next(each for each in (value, value + 1, value - 1) if test.relation.holds(each, value))
    is_plain = type(value) is int or value is True or named.type.kind == "choice"
    return value if is_plain and type(test) is Is else None


def _cleared(changes: dict[str, list[Adjustment]]) -> Iterator[tuple[str, bool]]:
    """Setting a field to no shows only where it was yes."""
    for path, own in changes.items():
        if any(type(value := as_written(each.value)) is Constant and value.value is False for each in own):
            yield path, True
