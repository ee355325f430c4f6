"""The fixed keys of manifests, catalogue files and requests."""

from collections.abc import Collection
from typing import Any

from housebook.errors import HousebookError
from housebook.words import advice, fold_name, listing, shorten


def known_keys(data: Any, keys: Collection[str], what: str) -> dict[str, Any]:
    """The mapping with its keys in their usual spelling. Any other key is an error."""
    if not isinstance(data, dict):
        raise HousebookError(
            "wrong-type",
            f"{what} must be lines of `key: value`.",
            suggestion=f"Its keys are {listing(keys, 'and')}.",
        )
    found = {}
    for written, value in data.items():
        key = written if written in keys else fold_name(str(written))
        if key not in keys:
            message = f"{what} has no key `{shorten(str(written))}`."
            raise HousebookError("unknown-key", message, path=key, suggestion=advice(key, keys))
        if key in found:
            raise HousebookError(
                "duplicate-key", f"`{key}` is given twice.", path=key, suggestion="Keep only one."
            )
        found[key] = value
    return found


def text_at(data: dict[str, Any], key: str, what: str, default: str | None = None) -> str:
    value = data.get(key, default)
    if value is None:
        raise HousebookError(
            "missing-value", f"{what} needs `{key}`.", path=key, suggestion=f"Add `{key}: ...`."
        )
    if not isinstance(value, str):
        raise HousebookError("wrong-type", f"`{key}` must be text.", path=key, suggestion="Put it in quotes.")
    return value.strip()


def texts_at(data: dict[str, Any], key: str) -> list[str]:
    """A list of texts, where one alone needs no brackets."""
    value = data.get(key) or []
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) for each in values):
        raise HousebookError(
            "wrong-type", f"`{key}` must be a list of names.", path=key, suggestion="Write [one, two]."
        )
    return [each.strip() for each in values]


def mapping_at(data: dict[str, Any], key: str) -> dict[str, Any]:
    value = data.get(key)
    if value is not None and not isinstance(value, dict):
        raise HousebookError(
            "wrong-type",
            f"`{key}` must hold names with values.",
            path=key,
            suggestion="Write `name: value` under it.",
        )
    return {} if value is None else value
