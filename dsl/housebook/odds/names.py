"""From the names that a user asks about to what they mean in an action."""

from collections.abc import Sequence
from typing import Any, TypeGuard

from msgspec import Struct

from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.model.expressions import Expression, FieldRead, Read
from housebook.model.paths import at_place, split_place
from housebook.model.reader import known_key
from housebook.model.rules import Node
from housebook.model.schema import Schema
from housebook.words import advice, fold_name, shorten


class Subject(Struct, eq=False):
    name: str
    """As a record would spell it."""
    path: str
    place: int | None
    read: Expression
    """For a field, its value before the action."""
    is_field: bool


def subjects_of(resolution: Resolution, of: Any) -> list[Subject]:
    """With several targets, a name without `@` stands for that of each. Subjects stand for themselves."""
    if are_subjects(of):
        return of
    names = names_in(of) or resolution.program.action.results
    if not names:
        raise HousebookError(
            "bad-request",
            f"The action `{resolution.program.action.key}` declares no results.",
            path="of",
            suggestion="Name a fact or a field with --of.",
        )
    return list({each.name: each for name in names for each in _subjects(resolution, name)}.values())


def are_subjects(of: Any) -> TypeGuard[list[Subject]]:
    return isinstance(of, list) and bool(of) and all(isinstance(each, Subject) for each in of)


def names_in(of: Any) -> Sequence[str]:
    names = [of] if isinstance(of, str) else () if of is None else of
    if not isinstance(names, list | tuple) or not all(isinstance(each, str) for each in names):
        raise HousebookError("wrong-type", "`of` must be a list of names.", path="of")
    return names


def _subjects(resolution: Resolution, written: str) -> list[Subject]:
    plain, place = split_place(written.strip())
    first, *rest = plain.split(".")
    node = _node(resolution, first)
    path, read = _field(resolution.program.rules.schema, node, rest)
    is_field = node.kind == "input" and bool(rest)
    if node.kind == "input" and read.type.kind == "record":
        message = f"{path} is a whole record."
        raise HousebookError("wrong-type", message, path="of", suggestion=f"Name a field, as in {path}.NAME.")
    is_own = resolution.is_per_target(node.key) if is_field else node.per_target
    count = resolution.targets if is_own else None
    if place is not None and place > (count or 0):
        remedy = f"Write {at_place(path, 1)} to {at_place(path, count)}." if count else f"Write {path}."
        message = f"This request has no {at_place(path, place)}."
        raise HousebookError("bad-request", message, path="of", suggestion=remedy)
    places = [place] if place or not count else list(range(1, count + 1))
    return [Subject(at_place(path, each), path, each, read, is_field) for each in places]


def _node(resolution: Resolution, written: str) -> Node:
    action, schema = resolution.program.action, resolution.program.rules.schema
    name = fold_name(written)
    if node := next((each for key, each in action.nodes.items() if fold_name(key) == name), None):
        return node
    paths = [node.key for node in action.nodes_of("field") if node.key.endswith(f".{name}")] or [
        f"{node.key}.{name}"
        for node in action.nodes_of("input")
        if node.type.kind == "record" and name in schema.records[node.type.name].fields
    ]
    raise HousebookError(
        "unknown-name",
        f"The action `{action.key}` has no fact, roll or field called `{shorten(written)}`.",
        path="of",
        suggestion=f"Did you mean `{min(paths, key=len)}`?"
        if paths
        else advice(name, (key for key, each in action.nodes.items() if not each.private)),
    )


def _field(schema: Schema, node: Node, keys: list[str]) -> tuple[str, Expression]:
    path = node.key
    read: Expression = Read(node.type, node.span, (), node.key)
    for written in keys:
        fields = schema.records[read.type.name].fields if read.type.kind == "record" else {}
        key = known_key(written, fields, "field", path)
        path, read = f"{path}.{key}", FieldRead(fields[key].type, node.span, (read,), key)
    return path, read
