"""The durations that are already running when a fight begins."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from housebook.errors import HousebookError
from housebook.fights.plan import Lasts
from housebook.fights.steps import Path
from housebook.model.paths import dotted
from housebook.model.reader import known_key
from housebook.model.schema import RecordType, Schema
from housebook.words import advice, fold_name, shorten

Holding = int | None
"""A place in a combatant's gear, or None for its stats."""


class Running(Struct, frozen=True):
    holding: Holding
    path: Path
    owner: RecordType
    """The record that has the field itself."""
    rounds: int
    awaited: list[int]
    """The places of those whose turn it waits for."""

    @property
    def default(self) -> Any:
        return self.owner.defaults[self.path[-1]]


def read_running(
    schema: Schema,
    written: str,
    lasts: Lasts,
    record: str,
    gear: Mapping[str, tuple[int, str]],
    places: Mapping[str, list[int]],
) -> Running:
    """`gear` has each piece's place and record, by its input. `places` is by combatants' names."""
    names, holding, owner = dotted(written).split("."), None, schema.records[record]
    if names[1:] and fold_name(names[0]) in gear.keys() - owner.fields.keys():
        holding, record = gear[fold_name(names.pop(0))]
        owner = schema.records[record]
    path = [known_key(names.pop(0), owner.fields, "field")]
    while names and owner.fields[path[-1]].type.kind == "record":
        owner = schema.records[owner.fields[path[-1]].type.name]
        path.append(known_key(names.pop(0), owner.fields, "field"))
    if (
        names
        or owner.fields[path[-1]].type.kind not in ("yes_no", "choice")
        or path[-1] not in owner.defaults
    ):
        message = f"Only a yes/no or a choice, with a default, can run out. `{shorten(written)}` cannot."
        raise HousebookError("wrong-type", message, path=written)
    for name in lasts.until:
        if name not in places:
            message, help = f"Nobody in this fight is called `{shorten(name)}`.", advice(name, places)
            raise HousebookError("unknown-name", message, path=f"{written}.until", suggestion=help)
    return Running(
        holding, tuple(path), owner, lasts.rounds, [x for name in lasts.until for x in places[name]]
    )
