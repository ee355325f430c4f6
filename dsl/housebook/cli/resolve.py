"""`housebook resolve`: what happens, and why."""

from typing import Any

import click
from msgspec import to_builtins

from housebook.cli.account import say_account, say_outcome, say_reason
from housebook.cli.output import say
from housebook.cli.requests import Job, RequestStream
from housebook.engine.record import record_of
from housebook.engine.resolution import Resolution
from housebook.explain.hindsight import look_back
from housebook.explain.why import why
from housebook.explain.working import working_of
from housebook.ruleset import programs_of


@click.command()
@click.argument("arguments", nargs=-1, metavar="[FILE] [NAME=VALUE]...")
@click.option("--rules", metavar="PACK", help="The pack to use, whatever the request says.")
@click.option("--action", metavar="NAME", help="The action, whatever the request says.")
@click.option("--seed", type=int, help="Roll the same dice as an earlier run.")
@click.option(
    "--why",
    "questions",
    metavar="NAME",
    multiple=True,
    help="Say why a fact or field got its value, or why a rule did or did not apply.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the record, one line for each request.")
def resolve(
    arguments: tuple[str, ...],
    rules: str | None,
    action: str | None,
    seed: int | None,
    questions: tuple[str, ...],
    as_json: bool,
) -> None:
    """Resolve an action, and show the reason for every number.

    FILE holds one or more requests; - is standard input. NAME=VALUE sets an input,
    dice.NAME=VALUE gives a roll, and options.NAME=VALUE sets an option.

    \b
    Examples:
      housebook resolve attack.yaml target.name=Grunt dice.strike_roll=12
      housebook resolve attack.yaml --seed 7 --why damage
    """
    stream = RequestStream(arguments, rules, action=action, seed=seed)
    stream.report_each(
        lambda job: _Report(job, questions).to_json() if as_json else _Report(job, questions),
        lambda _, report: report.say(),
        as_json,
    )


class _Report:
    def __init__(self, job: Job, questions: tuple[str, ...]) -> None:
        self._resolution = Resolution(programs_of(job.rules).named(job.request.action), job.request)
        self._record = record_of(self._resolution)
        self._targets = look_back(self._resolution)
        self._reasons = [reason for name in questions for reason in why(self._targets, name)]

    def to_json(self) -> dict[str, Any]:
        return self._record | {"why": to_builtins(self._reasons)} if self._reasons else self._record

    def say(self) -> None:
        action = self._resolution.program.action
        if not self._reasons:
            say_account(self._record, action, working_of(self._targets, self._record))
            return
        say_outcome(self._record, action)
        for reason in self._reasons:
            say()
            say_reason(reason)
