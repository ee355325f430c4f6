"""Dotted paths into a request's inputs, such as `target@2.armor.points`."""

import re
from collections.abc import Sequence
from typing import Any

from housebook import limits
from housebook.errors import HousebookError
from housebook.words import fold_name


def at_place(path: str, place: int | None) -> str:
    """`target.health` for the second of several targets is `target@2.health`."""
    if place is None:
        return path
    first, dot, rest = path.partition(".")
    return f"{first}@{place}{dot}{rest}"


def dotted(path: str) -> str:
    """`target.health[head]`, as a rule writes it, is `target.health.head`."""
    return re.sub(r"\[([^][]*)\]", r".\1", path) if "[" in path else path


def split_place(path: str) -> tuple[str, int | None]:
    """The inverse of `at_place`."""
    path = dotted(path)
    first, dot, rest = path.partition(".")
    name, at, digits = first.partition("@")
    if not at:
        return path, None
    if not (digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= limits.TARGETS):
        raise HousebookError(
            "bad-request", f"In {path}, targets are counted from @1 to @{limits.TARGETS}.", path=path
        )
    return f"{name}{dot}{rest}", int(digits)


def with_value(inputs: dict[str, Any], path: str, value: Any) -> dict[str, Any]:
    """A copy of the inputs with one value put in. A catalogue name on the way becomes `from`."""
    plain, place = split_place(path)
    first, *rest = plain.split(".")
    first = _as_written(inputs, first)
    old = inputs.get(first)
    if place is None and not (rest and isinstance(old, list)):
        return {**inputs, first: _put(old, rest, value)}
    if place is None:
        return {**inputs, first: [_put(each, rest, value) for each in old or ()]}
    items = list(old) if isinstance(old, list) else [old]
    items += [None] * (place - len(items))
    items[place - 1] = _put(items[place - 1], rest, value)
    return {**inputs, first: items}


def _put(old: Any, keys: Sequence[str], value: Any) -> Any:
    if not keys:
        # Naming the entry after some of its fields must not wipe them.
        return {**old, "from": value} if isinstance(old, _Patched) and isinstance(value, str) else value
    fields = old if isinstance(old, dict) else _Patched({} if old is None else {"from": old})
    key = _as_written(fields, keys[0])
    kind = _Patched if isinstance(fields, _Patched) else dict
    return kind({**fields, key: _put(fields.get(key), keys[1:], value)})


class _Patched(dict[str, Any]):
    """A record made only of values put in by path."""


def _as_written(data: dict[str, Any], key: str) -> str:
    return next((each for each in data if fold_name(str(each)) == fold_name(key)), key)
