"""The options that `odds` and `compare` share, and asking a question as they say."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import click
from msgspec import Struct

from housebook.cli.output import say
from housebook.cli.requests import Job
from housebook.service.odds import ESTIMATE_TRIALS, MOST_REPEATS, MOST_SAMPLES, Answer, odds_of

_Command = TypeVar("_Command", bound=Callable[..., Any])
_PROGRESS_LINES = 5

_PARAMETERS = (
    click.argument("arguments", nargs=-1, metavar="[FILE] [NAME=VALUE]..."),
    click.option(
        "--of",
        multiple=True,
        metavar="NAME",
        help="A fact, a roll, a field afterwards or a formula; may be repeated. Otherwise the results.",
    ),
    click.option(
        "--repeat",
        type=click.IntRange(1, MOST_REPEATS),
        default=1,
        metavar="N",
        help="Take the action N times, carrying its changes forward.",
    ),
    click.option(
        "--sample",
        type=click.IntRange(1, MOST_SAMPLES),
        metavar="N",
        help="Estimate from N trials, for a question too large to work out.",
    ),
    click.option("--seed", type=int, help="For an estimate, run the same trials as an earlier run."),
    click.option("--rules", metavar="PACK", help="The pack to use, whatever the request says."),
    click.option("--action", metavar="NAME", help="The action, whatever the request says."),
    click.option(
        "--json", "as_json", is_flag=True, help="Print fractions as JSON, one line for each request."
    ),
)


def odds_options(command: _Command) -> _Command:
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command


def _between_commas(text: str) -> Iterator[str]:
    """Those inside brackets or quotes belong to a formula."""
    start = depth = 0
    for sign in re.finditer(r'"(?:\\.|[^"\\])*"|[(),]', text):
        depth += (sign[0] == "(") - (sign[0] == ")")
        if sign[0] == "," and not depth:
            yield text[start : sign.start()]
            start = sign.end()
    yield text[start:]


class Asking(Struct, frozen=True):
    of: tuple[str, ...]
    repeat: int
    sample: int | None

    def names(self) -> list[str]:
        return [name.strip() for each in self.of for name in _between_commas(each) if name.strip()]

    def ask(self, job: Job) -> Answer:
        return odds_of(job.rules, job.request, self.names(), self.repeat, self.sample, self.progress)

    def progress(self, before: int, done: int) -> None:
        trials = self.sample or ESTIMATE_TRIALS
        if done * _PROGRESS_LINES // trials > before * _PROGRESS_LINES // trials:
            say(f"Sampling: {done:,} of {trials:,} trials", err=True, dim=True)
