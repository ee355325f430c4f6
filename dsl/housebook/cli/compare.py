"""`housebook compare`: the same odds under two sets of rules, or over the values of an input."""

import re
import sys
from collections.abc import Iterator
from itertools import product
from math import prod
from pathlib import Path
from secrets import randbelow
from typing import Any

import click
from msgspec.structs import replace

from housebook.cli.compare_tables import say_comparisons
from housebook.cli.compare_varied import say_varied
from housebook.cli.odds_options import Asking, odds_options
from housebook.cli.output import say, say_error, say_json
from housebook.cli.progress import Progress
from housebook.cli.requests import Job, RequestStream
from housebook.errors import HousebookError
from housebook.service.comparison import Comparison, Setup, sides_of
from housebook.service.odds import MOST_VARIED
from housebook.service.packs import RuleSet, extends, folders_of, name_of
from housebook.service.requests import with_change
from housebook.words import fold_name, shorten

_SEEDS = 10**6
_FEW_VALUES = 10
_RANGE = re.compile(r"([-+]?\d{1,15})\s*(?:\.\.|to)\s*([-+]?\d{1,15})")


@click.command()
@click.option(
    "--against",
    multiple=True,
    metavar="PACK|NAME=VALUE",
    help="What the other side has instead: a pack, an option's value or an input. May be repeated.",
)
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME=1..9",
    help="A row for each value of an input or option; or NAME=a,b,c. A second gives a grid.",
)
@odds_options
def compare(
    arguments: tuple[str, ...],
    against: tuple[str, ...],
    vary: tuple[str, ...],
    of: tuple[str, ...],
    repeat: int,
    sample: int | None,
    seed: int | None,
    rules: str | None,
    action: str | None,
    as_json: bool,
) -> None:
    """Set two packs or settings side by side.

    Without --of, it covers the results, every field that either side can change, and what is said.

    FILE and NAME=VALUE are as for `resolve`, and serve both sides.

    \b
    Example:
      housebook compare attacks.yaml --against my-table
      housebook compare attack.yaml --against options.NAME=3 --vary target.level=1..9
    """
    if not against and not vary:
        raise click.UsageError(
            "Say what to compare: --against PACK, --against NAME=VALUE or --vary NAME=1..9."
        )
    stream = RequestStream(arguments, rules, action=action, seed=seed)
    sides = _Sides(stream, against, Asking(of, repeat, sample))
    settings = _varied_settings(vary)
    tables, unread, progress = [], [], Progress("values")
    for number, job in enumerate(stream, 1):
        try:
            if isinstance(job, HousebookError):
                raise job
            table = []
            for each in settings:
                table.append(sides.compare(number, job, each))
                if len(settings) > _FEW_VALUES:
                    progress(len(table), len(settings))
            tables.append(table)
        except HousebookError as error:
            unread.append((number, error))
    if against:
        tables.sort(key=lambda table: -max(each.size() for each in table))
    (_say_lines if as_json else _say_tables)(tables, unread)
    if unread or any(map(_has_failed, tables)):
        sys.exit(1)


def _varied_settings(vary: tuple[str, ...]) -> list[dict[str, str]]:
    """Every combination, with the last name changing fastest."""
    axes = dict(map(_varied_values, vary))
    if len(set(map(fold_name, axes))) < len(vary):
        raise click.BadParameter("Give each name once, with all its values.", param_hint="--vary")
    if prod(map(len, axes.values())) > MOST_VARIED:
        raise click.BadParameter(f"That is over {MOST_VARIED} combinations.", param_hint="--vary")
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def _varied_values(written: str) -> tuple[str, list[str]]:
    """`a.b=1..3` and `a.b=1,2,3` both give three values."""
    path, _, text = written.partition("=")
    values: list[Any] | range = [each.strip() for each in text.split(",") if each.strip()]
    if ends := _RANGE.fullmatch(text.strip()):
        first, last = map(int, ends.groups())
        values = range(first, last + 1) if first <= last else range(first, last - 1, -1)
    if not (path.strip() and 1 <= len(values) <= MOST_VARIED):
        message = f"Write NAME=1..9 or NAME=one,two,three, with at most {MOST_VARIED} values."
        raise click.BadParameter(message, param_hint="--vary")
    return path.strip(), list(dict.fromkeys(map(str, values)))


class _Sides:
    def __init__(self, stream: RequestStream, against: tuple[str, ...], asking: Asking) -> None:
        packs = [each for each in against if "=" not in each or Path(each).is_dir()]
        if len(packs) > 1:
            raise click.UsageError("Give --against one pack. The first side's pack is set with --rules.")
        self._rules = stream.rules_of(packs[0]) if packs else None
        self._changes = [each for each in against if each not in packs]
        self._asking = asking
        self._seed = randbelow(_SEEDS)

    def compare(self, number: int, job: Job, varied: dict[str, str]) -> Comparison:
        title = ", ".join([job.request.action, *_names_in(job.request.inputs)])
        request = replace(job.request, seed=self._seed) if job.request.seed is None else job.request
        other, asking = self._rules or job.rules, self._asking
        for path, value in varied.items():
            request = with_change([job.rules, other], request, path, value)
        setups = [Setup(name_of(job.rules), job.rules, request)]
        for change in self._changes:
            request = with_change([other], request, *change.split("=", 1))
        if self._rules or self._changes:
            label = ", ".join([name_of(other)] * bool(self._rules) + self._changes)
            setups.append(Setup(label, other, request))
        sides = sides_of(setups, asking.names(), asking.repeat, asking.sample, asking.progress)
        caution = _caution(job.rules, other) if self._rules and not self._changes else ""
        return Comparison(number, shorten(title), sides, varied, not asking.names(), caution)


def _caution(first: RuleSet, second: RuleSet) -> str:
    if folders_of(first) == folders_of(second):
        return f"Both sides are {name_of(first)}. Name the first side's pack with --rules."
    if extends(first, second):
        return f"The change is from {name_of(first)} back to {name_of(second)}: what dropping it would do."
    return ""


def _names_in(inputs: object) -> Iterator[str]:
    """The words that tell one request from another."""
    for value in inputs.values() if isinstance(inputs, dict) else ():
        name = value.get("name", value.get("from")) if isinstance(value, dict) else value
        if isinstance(name, str) and any(map(str.isalpha, name)):
            yield name


def _has_failed(table: list[Comparison]) -> bool:
    """A refusal is a finding, as long as something else was answered."""
    is_faulty = any(error.code != "refused" for each in table for error in each.failures())
    return is_faulty or not any(each.answers() for each in table)


def _say_lines(tables: list[list[Comparison]], unread: list[tuple[int, HousebookError]]) -> None:
    for table in tables:
        for each in table:
            say_json(each.to_json())
    for number, error in unread:
        say_json({"request": number, "error": error.to_json()})


def _say_tables(tables: list[list[Comparison]], unread: list[tuple[int, HousebookError]]) -> None:
    is_numbered = len(tables) + len(unread) > 1
    if tables and tables[0][0].varied:
        say_varied(tables, is_numbered)
    elif tables:
        say_comparisons([table[0] for table in tables], is_numbered)
    for number, error in unread:
        if is_numbered:
            say(f"\nRequest {number}", err=True, bold=True)
        say_error(error)
