"""The roll on the screen as an example: what was given, its dice, and what came of it."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from housebook.model.paths import at_place, split_place
from housebook.model.rules import Rules
from housebook.model.types import TEXT, Type
from housebook.model.values import PerTarget, Record
from housebook.service.writing.spelling import can_be_named, literal, path_text, quoted
from housebook.service.writing.trying import Workpiece, refusal
from housebook.words import fold_name

_WIDTH = 62  # What the editor shows without wrapping.


def example_for(work: Workpiece, title: str = "") -> dict[str, Any]:
    options = work.rules.schema.options
    using = [f"{key} = {literal(x, options[key].type)}" for key, x in work.resolution.options.items()]
    lines = [
        f"example {quoted(title.strip() or _title(work))}",
        *_filled("given", ", ", _givens(work)),
        *_filled("using", ", ", iter(using)),
        *_filled("dice", ", ", _dice(work)),
        *_filled("expect", " and ", _expectations(work)),
    ]
    tried = work.attempt("\n  ".join(lines), [work.action.key])
    if tried.problems:
        raise refusal(tried.problems[0])
    return {"text": tried.text}


def _title(work: Workpiece) -> str:
    own = {x.key for x in work.action.rules.values() if x.pack == work.rules.packs[-1]}
    applied = [each["rule"] for each in work.record["trace"] if each["rule"] in own]
    stem = (f"A roll with {applied[0]}" if applied else f"A roll of {work.action.key}").replace("_", " ")
    taken = {each.title for each in work.rules.examples}
    return next(title for n in count(1) if (title := stem + f" ({n})" * (n > 1)) not in taken)


def _filled(keyword: str, joint: str, parts: Iterator[str]) -> list[str]:
    lines: list[str] = []
    for part in parts:
        if lines and len(lines[-1] + joint + part) <= _WIDTH:
            lines[-1] += joint + part
        else:
            lines.append(f"{keyword} {part}")
    return lines


def _givens(work: Workpiece) -> Iterator[str]:
    typed = _by_name(work.request.inputs)
    for key, value in work.resolution.inputs.items():
        kind, raw = work.action.nodes[key].type, typed.get(key)
        if isinstance(value, PerTarget):
            for place, (each, its_raw) in enumerate(zip(value, raw or value, strict=True), 1):
                if work.resolution.is_given(key, place):
                    yield from _given(work, key, place, kind, each, its_raw)
        else:
            yield from _given(work, key, None, kind, value, raw)


def _given(work: Workpiece, path: str, place: int | None, kind: Type, value: Any, raw: Any) -> Iterator[str]:
    """`raw` is as the form sent it, so an entry goes by its name, with only the fields that were typed."""
    name = path_text(work.rules, work.action, path, place)
    if not isinstance(value, Record):
        yield f"{name} = {literal(value, kind)}"
        return
    record = work.rules.schema.records[kind.name]
    typed = _by_name(raw) if isinstance(raw, dict) else {"from": raw}
    entry = None if record.each else typed.get("from")
    if isinstance(entry, str):
        yield f"{name} = {literal(entry, TEXT)}"
    keys = [key for key in value.given if key in typed or not isinstance(entry, str)]
    if not (keys or isinstance(entry, str)):  # Only a field can say that it is there.
        keys = list(value)[:1]
    for key in keys:
        yield from _given(work, f"{path}.{key}", place, record.fields[key].type, value[key], typed.get(key))


def _by_name(data: Any) -> dict[str, Any]:
    return {fold_name(str(key)): value for key, value in data.items()}


def _dice(work: Workpiece) -> Iterator[str]:
    for roll in work.record["rolls"]:
        node = work.action.nodes[split_place(roll["name"])[0]]
        by_faces = roll["faces"] and (node.has_dice_read or roll.get("extra"))
        yield f"{roll['name']} = {roll['faces'] if by_faces else roll['total']}"


def _expectations(work: Workpiece) -> Iterator[str]:
    """The results, whatever the pack's own rules changed on the way, and the changes."""
    action, rules, frames = work.action, work.rules, work.resolution.frames
    found: dict[str, None] = {}
    for frame in frames:
        touched = [x.known_as for cause, x, _ in frame.trace if x and cause.rule.pack == rules.packs[-1]]
        for node in map(action.nodes.__getitem__, [*action.results, *touched]):
            if node.kind != "field" and can_be_named(rules, node) and node.key in frame:
                name = at_place(node.key, frame.place if node.per_target else None)
                found |= dict.fromkeys(_is(rules, name, frame[node.key], node.type))
    for change in work.record["changes"]:
        key, place = split_place(change["path"])
        name = f"{path_text(rules, action, key, place)} afterwards"
        found |= dict.fromkeys(_is(rules, name, frames[(place or 1) - 1][key], action.nodes[key].type))
    return iter(found)


def _is(rules: Rules, name: str, value: Any, kind: Type) -> Iterator[str]:
    if isinstance(value, bool) and not kind.optional:
        yield name if value else f"not {name}"
    elif isinstance(value, Record):
        fields = rules.schema.records[kind.name].fields
        if kind.optional or name.endswith(" afterwards") or rules.schema.records[kind.name].each:
            yield from [f"{name} exists"] * kind.optional
        else:
            yield from (
                x for key in value.given for x in _is(rules, f"{name}.{key}", value[key], fields[key].type)
            )
    else:
        yield f"{name} is {literal(value, kind)}"
