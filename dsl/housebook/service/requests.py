"""Requests, read from data and changed by `name=value` settings."""

import re
from pathlib import Path
from typing import Any, BinaryIO

from msgspec.structs import replace

from housebook import limits
from housebook.engine.request import Request, read_request
from housebook.model.paths import with_value
from housebook.packs.request_reading import read_requests
from housebook.packs.sections import text_at
from housebook.ruleset import RuleSet, programs_of
from housebook.source import decode_source, read_source
from housebook.words import fold_name

__all__ = ["Request", "read_request"]


def documents_in(file: Path | BinaryIO, label: str) -> list[Any]:
    """The data of each request in a file or a stream, or a HousebookError in its place."""
    most = limits.REQUEST_FILE_BYTES
    if isinstance(file, Path):
        return list(read_requests(read_source(file, label, most)))
    return list(read_requests(decode_source(file.read(most + 1), label, most=most)))


def pack_named_by(extra: dict[str, Any]) -> str:
    return text_at(extra, "rules", "A request")


def with_setting(request: Request, path: str, value: Any) -> Request:
    """Set an input by its path; or with `options.NAME` or `dice.NAME`, an option or a roll."""
    part, _, name = path.strip().partition(".")
    if fold_name(part) not in ("options", "dice") or not name:
        return replace(request, inputs=with_value(dict(request.inputs), path.strip(), value))
    part = fold_name(part)
    if part == "dice" and isinstance(value, str) and re.search(r"[,\[]|\d\s+\d", value):
        value = re.split(r"\s*,\s*|\s+", value.strip("[] "))
    others = {key: each for key, each in getattr(request, part).items() if fold_name(key) != fold_name(name)}
    return replace(request, **{part: others | {name: value}})


def with_change(sides: list[RuleSet], request: Request, path: str, value: str) -> Request:
    """As `with_setting`, but an option's name needs no `options.` before it."""
    name, known = fold_name(path), list(map(programs_of, sides))
    if any(
        name in each.rules.schema.options and name not in each.named(request.action).inputs for each in known
    ):
        path = f"options.{name}"
    return with_setting(request, path, value)
