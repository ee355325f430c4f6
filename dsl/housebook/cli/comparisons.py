"""One request under each side of a comparison, and how the sides differ."""

import re
from fractions import Fraction
from typing import Any

import click
from msgspec import Struct
from msgspec.structs import replace

from housebook.cli.questions import Asking
from housebook.cli.requests import Job, with_setting
from housebook.errors import HousebookError
from housebook.odds.answer import Answer, Distribution
from housebook.odds.budget import MOST_VARIED
from housebook.odds.comparing import shift
from housebook.words import fold_name

_RANGE = re.compile(r"([-+]?\d{1,15})\s*(?:\.\.|to)\s*([-+]?\d{1,15})")


class Comparison(Struct, frozen=True):
    number: int
    """The request's place in its file, from 1."""
    title: str
    sides: list[str]
    odds: list[Answer | HousebookError]
    varied: dict[str, str]

    def answers(self) -> list[Answer]:
        return [each for each in self.odds if isinstance(each, Answer)]

    def distributions(self, name: str) -> list[Distribution]:
        return [each.rounds[-1].of[name] for each in self.answers()]

    def shifts(self) -> dict[str, Fraction]:
        """For each name that both sides answer, biggest first."""
        if len(answers := self.answers()) < 2:
            return {}
        one, other = (each.rounds[-1].of for each in answers)
        shifts = {name: shift(one[name], other[name]) for name in one if name in other}
        return dict(sorted(shifts.items(), key=lambda pair: -pair[1]))

    def size(self) -> Fraction:
        """Being refused by one side only is the biggest change of all."""
        return Fraction(2) if len(self.answers()) == 1 else max(self.shifts().values(), default=Fraction())

    def failures(self) -> list[HousebookError]:
        return [each for each in self.odds if isinstance(each, HousebookError)]

    def to_json(self) -> dict[str, Any]:
        return {
            "request": self.number,
            **({"varied": self.varied} if self.varied else {}),
            "sides": self.sides,
            "odds": [
                each.to_json() if isinstance(each, Answer) else {"error": each.to_json()}
                for each in self.odds
            ],
            "shift": {name: str(each) for name, each in self.shifts().items()},
        }


def attempt(asking: Asking, job: Job) -> Answer | HousebookError:
    try:
        return asking.ask(job)
    except HousebookError as error:
        return error


def with_change(job: Job, path: str, value: str) -> Job:
    """As `name=value` on the command line, but an option's name needs no `options.` before it."""
    name, rules = fold_name(path), job.programs.rules
    if name in rules.schema.options and name not in job.programs.named(job.request.action).inputs:
        path = f"options.{name}"
    return replace(job, request=with_setting(job.request, path, value))


def varied_values(written: str) -> list[dict[str, str]]:
    """`a.b=1..3` and `a.b=1,2,3` both give three settings."""
    path, _, text = written.partition("=")
    values: list[Any] | range = [each.strip() for each in text.split(",") if each.strip()]
    if ends := _RANGE.fullmatch(text.strip()):
        first, last = map(int, ends.groups())
        values = range(first, last + 1) if first <= last else range(first, last - 1, -1)
    if not (path.strip() and 1 <= len(values) <= MOST_VARIED):
        message = f"Write NAME=1..9 or NAME=one,two,three, with at most {MOST_VARIED} values."
        raise click.BadParameter(message, param_hint="--vary")
    return [{path.strip(): str(each)} for each in values]
