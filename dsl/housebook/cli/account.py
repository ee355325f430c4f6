"""A record as a readable account: what happened, then why."""

from typing import Any

import click

from housebook.cli.output import say
from housebook.cli.wrapping import bold, dim, fields_of, plain, say_pairs, say_wrapped
from housebook.service.resolving import Account, Reason, outline_of
from housebook.service.wording import change_in_words, split_place

Json = dict[str, Any]

full_option = click.option("--full", is_flag=True, help="Follow every number down to its inputs.")


def say_account(record: Json, account: Account, in_full: bool) -> None:
    say_outcome(record, account)
    for place, reasons in outline_of(account, in_full).items():
        say(f"\nWhy, for {account.targets[place - 1]}" if place else "\nWhy", bold=True)
        for reason in reasons:
            say_reason(reason, 1, with_files=False)
    if account.note:
        say_wrapped("  ", dim(account.note))


def say_outcome(record: Json, account: Account) -> None:
    say_wrapped("", bold(record["action"]), dim(f"({record['rules']['packs'][-1]}, seed {record['seed']})"))
    _say_results(account)
    if record["messages"] and account.results:
        say()
    for each in record["messages"]:
        say_wrapped("  ", plain(each["text"]), dim(_aside(each)), hang=2)
    if record["changes"]:
        say("\nChanges", bold=True)
        say_pairs([(each["path"], [plain(change_in_words(each))]) for each in record["changes"]])
    if record["follow_ups"]:
        say("\nFollow-ups", bold=True)
        say_pairs(
            [(each["action"], [plain(each["label"]), dim(_aside(each))]) for each in record["follow_ups"]]
        )


def say_reason(reason: Reason, depth: int = 0, with_files: bool = True) -> None:
    """A rule is followed by its place in the files, or else by its sentence."""
    place = f"{reason.file}:{reason.line}" if reason.file and (reason.rule or not depth) else ""
    style = bold if depth == (0 if with_files else 1) else plain
    say_wrapped("  " * depth, style(reason.text), dim(f"  {place}" if with_files else ""), hang=4)
    if reason.rule and reason.sentence and not with_files:
        say_wrapped("  " * (depth + 2), dim(f'"{reason.sentence}"'))
    for each in reason.because:
        say_reason(each, depth + 1, with_files)


def _say_results(account: Account) -> None:
    by_place: dict[int, Json] = {}
    for figure in map(account.figures.__getitem__, account.results):
        by_place.setdefault(figure.target or 0, {})[split_place(figure.name)[0]] = figure.value
    for place, results in sorted(by_place.items()):
        whose = plain(f"{account.targets[place - 1]}:" if place else "")
        records = {key: value for key, value in results.items() if isinstance(value, dict)}
        if others := {key: value for key, value in results.items() if key not in records}:
            say_wrapped("  ", whose, bold(fields_of(others)), hang=2)
        for key, fields in records.items():
            say_wrapped("  ", whose, bold(f"{key}:"), plain(fields_of(fields)), hang=2)


def _aside(effect: Json) -> str:
    return "(GM only)" if effect["to"] == "gm" else ""
