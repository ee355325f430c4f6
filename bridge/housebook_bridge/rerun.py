"""A journalled action under other rules, and how its outcome differs."""

import json
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from housebook import HousebookError
from housebook.engine.program import Programs
from housebook.engine.record import record_of
from housebook.engine.request import read_request
from housebook.engine.resolution import Resolution
from housebook.model.paths import split_place

Json = dict[str, Any]


def rerun(programs: Programs, sent: Json, then: Json) -> Json:
    """`differences` and the new `record`, or else the `error` that the request would now meet."""
    try:
        request = replace(read_request(sent, also=("key",))[0], seed=then["seed"])
        program = programs.named(request.action)
        now = record_of(Resolution(program, request))
    except HousebookError as error:
        return {"same": False, "error": error.to_json()}
    differences = [
        {"kind": kind, "name": name, "then": old, "now": new}
        for kind, name, old, new in _outcomes(then, now, program.action.results)
        if old != new
    ]
    return {"same": not differences, "differences": differences, "record": now}


def _outcomes(then: Json, now: Json, results: list[str]) -> Iterator[tuple[str, str, Any, Any]]:
    for name, value in now["facts"].items():
        if split_place(name)[0] in results and name in then["facts"]:
            yield "result", name, then["facts"][name], value
    for path in dict.fromkeys(change["path"] for change in then["changes"] + now["changes"]):
        yield "field", path, _afterwards(path, then, now), _afterwards(path, now, then)
    for name in ("messages", "follow_ups"):
        yield name, name, _effects(then[name]), _effects(now[name])


def _afterwards(path: str, record: Json, other: Json) -> Any:
    """A field that only the other record changes keeps its value from before."""
    after = [change["after"] for change in record["changes"] if change["path"] == path]
    return (after or [change["before"] for change in other["changes"] if change["path"] == path])[0]


def _effects(effects: list[Json]) -> list[Json]:
    """Without what merely follows from the rules' names: their order, and a follow-up's seed."""
    kept = ("text", "label", "action", "inputs", "to")
    parts = [{key: effect[key] for key in kept if key in effect} for effect in effects]
    return sorted(parts, key=lambda part: json.dumps(part, sort_keys=True))
