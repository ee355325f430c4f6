"""How two outcomes differ, be they records, odds or failures."""

import json
from collections.abc import Collection
from fractions import Fraction
from itertools import accumulate
from typing import Any

from msgspec import Struct

from housebook.errors import HousebookError
from housebook.model.values import spell
from housebook.odds.answer import Answer, Distribution, is_number

Json = dict[str, Any]
_Parts = dict[tuple[str, str], Any]
"""Values, or distributions of them, by kind and name."""

_FAILURE_SIZE = Fraction(2)
_EFFECTS = ("messages", "follow_ups")
_EFFECT_KEYS = ("text", "label", "action", "inputs", "to")


class Outcome(Struct, frozen=True):
    parts: _Parts
    before: _Parts = {}
    """What the changed fields held at first, and so still hold on a side that leaves them alone."""


class Difference(Struct, frozen=True):
    kind: str
    """result, field, messages or follow_ups; or refusal or error, with None for the side that has none."""
    name: str
    then: Any
    now: Any
    size: Fraction
    """Up to 1, and more for a failure on one side, which is the biggest change of all."""

    def to_json(self) -> Json:
        return {"kind": self.kind, "name": self.name, "then": self.then, "now": self.now}


def differences(then: Outcome | HousebookError, now: Outcome | HousebookError) -> list[Difference]:
    """Of the parts that both have. If either side fails, that is the only difference."""
    if isinstance(then, Outcome) and isinstance(now, Outcome):
        if then.parts == now.parts:
            return []
        old, new = now.before | then.parts, then.before | now.parts
        shared = sorted((key for key in then.parts | now.parts if key in old and key in new), key=_by_kind)
        sizes = {key: _size(old[key], new[key]) for key in shared}
        return [Difference(*key, old[key], new[key], size) for key, size in sizes.items() if size]
    failures = [each for each in (then, now) if isinstance(each, HousebookError)]
    if len(failures) == 2 and _gist(failures[0]) == _gist(failures[1]):
        return []
    failure = next((each for each in failures[::-1] if each.code != "refused"), failures[-1])
    kind = "refusal" if failure.code == "refused" else "error"
    one, other = (each.to_json() if isinstance(each, HousebookError) else None for each in (then, now))
    return [Difference(kind, failure.code, one, other, _FAILURE_SIZE)]


def _gist(failure: HousebookError) -> tuple[str, str | None]:
    """A refusal is its words. An error's words hold lines and numbers, which may move while it stays."""
    return failure.code, failure.message if failure.code == "refused" else failure.path


def outcome_of_record(record: Json, results: Collection[str]) -> Outcome:
    parts: _Parts = {
        ("result", name): each for name, each in record["facts"].items() if name.partition("@")[0] in results
    }
    before: _Parts = {}
    for change in record["changes"]:
        key = ("field", change["path"])
        parts[key], before[key] = _with_duration(change), change["before"]
    return Outcome(parts | {(name, name): _effects(record[name]) for name in _EFFECTS}, before)


def _with_duration(change: Json) -> Any:
    """A value that lasts for a time is not the same as one that stays, or that lasts for another."""
    if not (lasts := change.get("lasts")):
        return change["after"]
    if "until" in lasts:
        return f"{spell(change['after'])} until {lasts['until']} acts"
    return f"{spell(change['after'])} for {lasts['rounds']} round{'s' * (lasts['rounds'] != 1)}"


def outcome_of_odds(odds: Answer | HousebookError) -> Outcome | HousebookError:
    if isinstance(odds, HousebookError):
        return odds
    of = odds.rounds[-1].of
    return Outcome({("field" if "." in name else "result", name): each for name, each in of.items()})


def _by_kind(key: tuple[str, str]) -> int:
    return ("result", "field", *_EFFECTS).index(key[0])


def _effects(effects: list[Json]) -> list[Json]:
    """Without what merely follows from the rules' names: their order, and a follow-up's seed."""
    parts = [{key: effect[key] for key in _EFFECT_KEYS if key in effect} for effect in effects]
    return sorted(parts, key=lambda part: json.dumps(part, sort_keys=True)) if len(parts) > 1 else parts


def _size(then: Any, now: Any) -> Fraction:
    return shift(then, now) if isinstance(then, Distribution) else Fraction(then != now)


def shift(one: Distribution, other: Distribution) -> Fraction:
    """From 0 to 1. For numbers, the most that any chance of "N or less" moves; else the share that moves."""
    values = list(one.chances | other.chances)
    gaps = {each: other.chances.get(each, Fraction()) - one.chances.get(each, Fraction()) for each in values}
    if any(map(is_number, values)):
        in_order = sorted(values, key=lambda each: (each is not None, each))
        moved = max(map(abs, accumulate(gaps[each] for each in in_order)))
    else:
        moved = sum(map(abs, gaps.values()), Fraction()) / 2
    # What open-ended dice leave out could account for a shift this small.
    return moved if moved > one.remainder + other.remainder else Fraction()
