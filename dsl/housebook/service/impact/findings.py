"""The differences of many trials, gathered by what changes and in which direction."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from msgspec import Struct, field

from housebook.model.paths import split_place
from housebook.model.values import spell
from housebook.service.differences import Difference
from housebook.service.impact.runs import Run
from housebook.service.impact.trials import Trial

Json = dict[str, Any]
_KINDS = ("error", "refusal", "field", "result", "messages", "follow_ups")
_OWN_DIRECTION = ("rises", "falls")
_OUT_OF_PROPORTION = 10
_PLACE_OF_WHO_ACTS = re.compile(r"@\d+(?= acts$)")


class Case(Struct, frozen=True):
    request: Json
    then: Any
    now: Any


class Finding(Struct, kw_only=True):
    action: str
    kind: str
    name: str
    """A result, a field, an error's code, or the rule that refuses, says or offers."""
    direction: str
    """rises, falls or changes; or of a failure or an effect, gained, lost or changes."""
    count: int = 0
    simplest: Case
    widest: Case
    """For a number, the case in which it moves furthest. A tenfold change comes before any other."""
    by: list[Fraction] = field(default_factory=list)
    """For a number, the least and the most that it moves."""
    moves: Counter[tuple[str, str]] = field(default_factory=Counter)
    """For other values, how often each becomes each other."""

    chance: Fraction | None = None
    """For a failure, how often its simplest case fails, in trials of that case alone."""

    def is_failure(self) -> bool:
        return (self.kind, self.direction) == ("error", "gained")

    def to_json(self) -> Json:
        data = {key: getattr(self, key) for key in ("kind", "name", "count", "action", "direction")}
        data |= _case_to_json(self.simplest)
        if self.chance:
            data["chance"] = str(self.chance)
        if self.by:
            data |= {"by": list(map(str, self.by)), "widest": _case_to_json(self.widest)}
        if self.moves:
            data["moves"] = [
                {"then": a, "now": b, "count": count} for (a, b), count in self.moves.most_common()
            ]
        return data


def _case_to_json(case: Case) -> Json:
    return {"request": case.request, "then": case.then, "now": case.now}


class Findings:
    def __init__(self) -> None:
        self._found: dict[tuple[str, str, str, str, str], Finding] = {}
        self._sizes: dict[int, tuple[int, int]] = {}

    def add(self, trial: Trial) -> None:
        if not (differing := trial.differences):
            return
        asked, request = trial.request, trial.to_request()
        # Of two cases with as much to type, the one in which less else happens is the clearer.
        size = (trial.size, len(differing))
        counted = set()
        for difference in differing:
            for name, direction, then, now in _parts(difference, trial):
                if difference.kind == "follow_ups" and then == now and _only_carries(trial):
                    continue  # An offer carries the fields along, and their change has its own finding.
                key = (asked.action, difference.kind, name, direction, _cause(difference))
                case = Case(request, then, now)
                if (finding := self._found.get(key)) is None:
                    finding = self._found[key] = Finding(
                        action=key[0], kind=key[1], name=name, direction=direction, simplest=case, widest=case
                    )
                if size <= self._sizes.setdefault(id(finding), size):
                    finding.simplest, self._sizes[id(finding)] = case, size
                _measure(finding, case, trial.weight)
                finding.count += trial.weight * (key not in counted)
                counted.add(key)

    def in_order(self) -> list[Finding]:
        """Failures first, then the commonest of each kind, with a value's rises and falls together."""
        totals = Counter[tuple[str, str, str]]()
        for key, each in self._found.items():
            totals[key[:3]] += each.count
        return sorted(
            self._found.values(),
            key=lambda each: (
                _KINDS.index(each.kind),
                -totals[each.action, each.kind, each.name],
                each.name,
                -each.count,
            ),
        )


def _only_carries(trial: Trial) -> bool:
    """Whether offers may differ just by passing on another difference, or a field that one side lacks."""
    then, now = (
        [
            (
                offer["action"],
                offer["to"],
                {k: v for k, v in offer["inputs"].items() if k not in offer["carried"]},
            )
            for offer in (run.record["follow_ups"] if run else ())
        ]
        for run in (trial.then, trial.now)
    )
    return len(trial.differences) > 1 or then == now


def _cause(difference: Difference) -> str:
    """What tells apart two errors with one code."""
    if difference.kind != "error":
        return ""
    error = difference.now or difference.then
    return f"{split_place(error.get('path', ''))[0]} {error.get('file')} {error.get('line')}"


def _parts(difference: Difference, trial: Trial) -> Iterator[tuple[str, str, Any, Any]]:
    """A name, a direction and the two values for each thing that differs."""
    kind, then, now = difference.kind, difference.then, difference.now
    if kind == "error":
        was, is_now = (bool(each) and each["code"] != "refused" for each in (then, now))
        yield difference.name, _presence(was, is_now), then, now
    elif kind == "refusal":
        yield from _by_rule(*((each or {}).get("reasons", []) for each in (then, now)))
    elif kind in ("messages", "follow_ups"):
        yield from _by_rule(_spoken(trial.then, kind, now), _spoken(trial.now, kind, then))
    else:
        move = _move(then, now)
        yield split_place(difference.name)[0], _OWN_DIRECTION[move < 0] if move else "changes", then, now


def _presence(was: bool, is_now: bool) -> str:
    return "changes" if was and is_now else "gained" if is_now else "lost"


def _spoken(run: Run | None, kind: str, others: list[Json]) -> list[Json]:
    """The messages or offers of a run that the other side does not match."""
    unmatched, own = list(others), []
    for effect in run.record[kind] if run else ():
        match = next((each for each in unmatched if all(effect[key] == each[key] for key in each)), None)
        unmatched.remove(match) if match else own.append(effect)
    return own


def _by_rule(then: list[Json], now: list[Json]) -> Iterator[tuple[str, str, Any, Any]]:
    old, new = ({each["rule"]: each.get("text", each.get("label")) for each in side} for side in (then, now))
    for rule in old | new:
        if [x for x in then if x["rule"] == rule] != [x for x in now if x["rule"] == rule]:
            yield rule, _presence(rule in old, rule in new), old.get(rule), new.get(rule)


def _move(then: Any, now: Any) -> Fraction | None:
    """A record spells a fraction as text."""
    if type(then) not in (int, str) or type(now) not in (int, str):
        return None
    try:
        return Fraction(now) - Fraction(then)
    except (ValueError, ZeroDivisionError):
        return None


def _width(case: Case) -> tuple[bool, Fraction]:
    low, high = sorted(map(Fraction, (case.then, case.now)))
    return 0 < low * _OUT_OF_PROPORTION <= high, high - low


def _measure(finding: Finding, case: Case, weight: int) -> None:
    if finding.direction in _OWN_DIRECTION:
        move = abs(_move(case.then, case.now) or Fraction())
        least, most = finding.by or (move, move)
        finding.by = [min(least, move), max(most, move)]
        if _width(case) > _width(finding.widest):
            finding.widest = case
    elif finding.kind in ("result", "field"):
        then, now = (_PLACE_OF_WHO_ACTS.sub("", spell(each)) for each in (case.then, case.now))
        finding.moves[then, now] += weight
