"""A record as a readable account: what happened, then why."""

from typing import Any

from housebook.cli.layout import accent, bold, dim, fields_of, plain, say_pairs, say_wrapped, width
from housebook.cli.output import say
from housebook.explain.reason import Reason
from housebook.explain.working import Line, Row, working_in_record
from housebook.model.paths import split_place
from housebook.model.rules import Action
from housebook.model.values import spell

Json = dict[str, Any]
_WIDEST_VALUE = 8
_SHORT_SUM = 24


def say_account(record: Json, action: Action | None = None, working: list[Row] | None = None) -> None:
    """`action` picks out the results. Without `working`, the reasons are those in the record's trace."""
    say_outcome(record, action)
    rows = working_in_record(record) if working is None else working
    for place in sorted({row.place or 0 for row in rows}):
        say(f"\nWhy, for {_target(record, action, place)}" if place else "\nWhy", bold=True)
        _say_rows([row for row in rows if (row.place or 0) == place])


def say_outcome(record: Json, action: Action | None) -> None:
    say_wrapped("", bold(record["action"]), dim(f"({record['rules']['packs'][-1]}, seed {record['seed']})"))
    if action:
        _say_results(record, action)
    if record["messages"] and action and action.results:
        say()
    for each in record["messages"]:
        say_wrapped("  ", plain(each["text"]), dim(_aside(each)), hang=2)
    if record["changes"]:
        say("\nChanges", bold=True)
        say_pairs([(each["path"], [plain(_change(each))]) for each in record["changes"]])
    if record["follow_ups"]:
        say("\nFollow-ups", bold=True)
        say_pairs(
            [(each["action"], [plain(each["label"]), dim(_aside(each))]) for each in record["follow_ups"]]
        )


def say_reason(reason: Reason, depth: int = 0) -> None:
    place = f"  {reason.file}:{reason.line}" if reason.file and (reason.rule or not depth) else ""
    say_wrapped("  " * depth, (plain if depth else bold)(reason.text), dim(place), hang=4)
    for each in reason.because:
        say_reason(each, depth + 1)


def _say_results(record: Json, action: Action) -> None:
    by_place: dict[int, Json] = {}
    for key in action.results:
        for name, value in record["facts"].items():
            plain_name, place = split_place(name)
            if plain_name == key:
                by_place.setdefault(place or 0, {})[key] = value
    for place, results in sorted(by_place.items()):
        whose = plain(f"{_target(record, action, place)}:" if place else "")
        records = {key: value for key, value in results.items() if isinstance(value, dict)}
        if others := {key: value for key, value in results.items() if key not in records}:
            say_wrapped("  ", whose, bold(fields_of(others)), hang=2)
        for key, fields in records.items():
            say_wrapped("  ", whose, bold(f"{key}:"), plain(fields_of(fields)), hang=2)


def _target(record: Json, action: Action | None, place: int) -> str:
    key = action.several if action else None
    given = record["inputs"].get(key)
    target = given[place - 1] if isinstance(given, list) and place <= len(given) else None
    name = target.get("name") if isinstance(target, dict) else None
    return f"{name} ({key}@{place})" if name else f"{key or 'target'}@{place}"


def _change(change: Json) -> str:
    return f"{spell(change['before'])} -> {spell(change['after'])}"


def _aside(effect: Json) -> str:
    return "(GM only)" if effect["to"] == "gm" else ""


def _say_rows(rows: list[Row]) -> None:
    names = max(len(row.name) for row in rows)
    values = max((len(row.value) for row in rows if len(row.value) <= _WIDEST_VALUE), default=0)
    for row in rows:
        lead = f"  {row.name:<{names}} {row.value:>{values}}  "
        if len(row.value) > values:
            say_wrapped(f"  {row.name:<{names}} ", plain(row.value))
            lead = " " * (names + values + 5)
        for line in row.lines:
            _say_line(lead, line)
            lead = " " * len(lead)


def _say_line(lead: str, line: Line) -> None:
    """A rule's sentence goes beside its sum, unless the sum is long and they would not share a line."""
    words = [plain(f"  {line.sentence}"), dim(f"({line.rule})" if line.rule else "")]
    is_long = len(line.sum) > _SHORT_SUM
    if is_long and line.sentence and len(f"{lead}{line.sum}  {line.sentence} ({line.rule})") > width():
        say_wrapped(lead, accent(line.sum), hang=4)
        say_wrapped(" " * (len(lead) + 2), *words)
    else:
        say_wrapped(lead, accent(line.sum), *words, hang=2)
