"""A fight as it was written. Nothing here depends on the rules, so one plan serves two sets of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from housebook import limits
from housebook.errors import HousebookError
from housebook.model.scalars import quoted, read_number, read_text
from housebook.model.types import TEXT, Type
from housebook.packs.sections import known_keys, mapping_at, text_at
from housebook.words import advice, fold_name, shorten

FIGHT_KEYS = ("sides", "max_rounds", "options")
_MEMBER_KEYS = ("stats", "name", "count", "does", "answers", "aims_at", "lasts")
_AIMS = ("first", "random")
_USUAL_ROUNDS = 100


class Line(Struct, frozen=True):
    path: str
    action: str
    inputs: dict[str, Any]


class Lasts(Struct, frozen=True):
    """What is left of a duration as the fight begins."""

    rounds: int
    until: list[str]


class Member(Struct, frozen=True):
    path: str
    """Where it stands in the fight, as `sides.Red@2`."""
    stats: Any
    name: str | None
    count: int
    does: list[Line]
    answers: dict[str, list[Any]]
    aims_at: str
    lasts: dict[str, Lasts]


class Plan(Struct, frozen=True):
    sides: dict[str, list[Member]]
    max_rounds: int
    options: dict[str, Any]


@contextmanager
def within(path: str, lead: str = "") -> Iterator[None]:
    """Have an error's path start from the top of the fight, and its message say whom it is about."""
    try:
        yield
    except HousebookError as error:
        error.path = f"{path}.{error.path}" if error.path else path
        error.message = f"{lead}{error.message}"
        raise


def read_plan(known: dict[str, Any]) -> Plan:
    """From a mapping whose keys are in their usual spelling."""
    written = mapping_at(known, "sides")
    if len(written) < 2:
        help = "Under `sides`, name each side, and list its combatants beneath it."
        raise HousebookError("bad-request", "A fight needs two sides or more.", path="sides", suggestion=help)
    sides = {name: _side(name, members) for name, members in written.items()}
    if sum(each.count for members in sides.values() for each in members) > limits.COMBATANTS:
        raise HousebookError("limit", f"A fight has {limits.COMBATANTS:,} combatants at most.", path="sides")
    rounds = count_at(known, "max_rounds", _USUAL_ROUNDS, limits.FIGHT_ROUNDS)
    return Plan(sides, rounds, mapping_at(known, "options"))


def count_at(known: dict[str, Any], key: str, default: int, most: int) -> int:
    given = known.get(key)
    return default if given is None else int(read_number(given, Type("whole", low=1, high=most), key))


def _listed(data: Any) -> list[Any]:
    """One alone needs no list around it."""
    return [] if data is None else data if isinstance(data, list) else [data]


def _side(name: str, data: Any) -> list[Member]:
    if name in (*_MEMBER_KEYS, *FIGHT_KEYS):
        message = f"`{name}` is indented as if it were the name of a side."
        help = (
            "Line it up with `sides`." if name in FIGHT_KEYS else "Line it up with its combatant's `stats`."
        )
        raise HousebookError("bad-request", message, path=f"sides.{name}", suggestion=help)
    if not (members := _listed(data)):
        message, help = (
            f"{shorten(name)} has nobody on it.",
            "List its combatants, each with `stats` and `does`.",
        )
        raise HousebookError("bad-request", message, path=f"sides.{name}", suggestion=help)
    return [_member(each, f"sides.{name}@{place}", name) for place, each in enumerate(members, 1)]


def _member(data: Any, path: str, side: str) -> Member:
    what = f"A combatant of {shorten(side)}"
    with within(path):
        known = known_keys(data, _MEMBER_KEYS, what)
        if known.get("stats") is None:
            help = "Give a catalogue name, or its fields."
            raise HousebookError("missing-value", f"{what} needs `stats`.", suggestion=help)
        aim = text_at(known, "aims_at", what, _AIMS[0])
        if fold_name(aim) not in _AIMS:
            message = f"aims_at cannot be {quoted(aim)}."
            raise HousebookError("unknown-choice", message, path="aims_at", suggestion=advice(aim, _AIMS))
        if len(lines := _listed(known.get("does"))) > limits.FIGHT_LINES:
            raise HousebookError("limit", f"`does` lists {limits.FIGHT_LINES} actions at most.", path="does")
        return Member(
            path,
            known["stats"],
            None if known.get("name") is None else read_text(known["name"], TEXT, "name").strip(),
            count_at(known, "count", 1, limits.COMBATANTS),
            [_line(each, path, f"does@{place}") for place, each in enumerate(lines, 1)],
            {key: _listed(value) for key, value in mapping_at(known, "answers").items()},
            fold_name(aim),
            {key: _lasts(each, f"lasts.{key}") for key, each in mapping_at(known, "lasts").items()},
        )


def _lasts(data: Any, path: str) -> Lasts:
    with within(path):
        known = known_keys(
            data if isinstance(data, dict) else {"rounds": data}, ("rounds", "until"), "A duration"
        )
        names = [read_text(each, TEXT, "until").strip() for each in _listed(known.get("until"))]
        if not (rounds := count_at(known, "rounds", 0, limits.NUMBER)) and not names:
            raise HousebookError("missing-value", "A duration needs `rounds` or `until`.")
        return Lasts(rounds, names)


def _line(data: Any, member: str, path: str) -> Line:
    what = "A line of `does`"
    with within(path):
        known = {"action": data} if isinstance(data, str) else known_keys(data, ("action", "inputs"), what)
        return Line(f"{member}.{path}", text_at(known, "action", what), mapping_at(known, "inputs"))
