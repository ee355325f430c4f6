"""A request as the list of values that someone would type."""

import json
from collections.abc import Iterator
from typing import Any

from housebook.engine.request import Request


def identity(request: Request) -> str:
    return json.dumps([request.action, request.inputs, request.options, request.seed], sort_keys=True)


def size_of(request: Request) -> int:
    """How much there is to type."""
    return len(list(settings_in(request.inputs))) + 2 * len(request.options)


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
