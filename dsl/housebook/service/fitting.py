"""One request for two sets of rules, of which only one may know a field, an input, an option or a choice."""

from typing import Any

from msgspec.structs import replace

from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.model.paths import split_place
from housebook.model.values import spell
from housebook.ruleset import RuleSet, programs_of
from housebook.words import fold_name

_UNKNOWN = {f"unknown-{noun}" for noun in ("input", "field", "option", "choice", "entry", "roll")}


def misreading(rules: RuleSet, request: Request) -> HousebookError | None:
    """What stops the rules from reading the request."""
    try:
        Resolution(programs_of(rules).named(request.action), request)
    except HousebookError as error:
        return error
    return None


def fitted(rules: RuleSet, request: Request, other: RuleSet) -> tuple[Request, list[str]]:
    """The request without what only the other rules know, and those settings, each as `name=value`.

    What neither knows stays in, so that a misspelling is still an error.
    """
    left_out = []
    while (error := misreading(rules, request)) and _is_unknown(error):
        smaller, value = _without(request, error.path or "")
        if smaller == request or not _knows(other, request, error):
            break
        request = smaller
        left_out.append(f"{error.path}={spell(value)}")
    return request, left_out


def _is_unknown(error: HousebookError) -> bool:
    return error.code in _UNKNOWN and error.path is not None


def _knows(rules: RuleSet, request: Request, unknown: HousebookError) -> bool:
    while (error := misreading(rules, request)) and _is_unknown(error) and error.path != unknown.path:
        smaller, _ = _without(request, error.path or "")
        if smaller == request:
            break
        request = smaller
    return error is None or (error.path != unknown.path and error.code != "unknown-action")


def _without(request: Request, path: str) -> tuple[Request, Any]:
    plain, place = split_place(path)
    keys = plain.split(".")
    part = keys.pop(0) if keys[0] in ("options", "dice") and len(keys) > 1 else "inputs"
    removed: list[Any] = [None]

    def pruned(data: Any, keys: list[str]) -> Any:
        if isinstance(data, list) and place:
            return [pruned(each, keys) if index == place else each for index, each in enumerate(data, 1)]
        if not keys:
            removed.append(data)
            return None
        if not isinstance(data, dict):
            return data
        kept = dict(data)
        for key in data:
            if fold_name(str(key).partition("@")[0]) == fold_name(keys[0]):
                kept[key] = pruned(data[key], keys[1:])
                if kept[key] is None:
                    del kept[key]
        return kept

    return replace(request, **{part: pruned(dict(getattr(request, part)), keys)}), removed[-1]
