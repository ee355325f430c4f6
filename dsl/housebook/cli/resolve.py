"""`housebook resolve`: what happens, and why."""

from typing import Any

import click
from msgspec import to_builtins

from housebook.cli.account import full_option, say_account, say_outcome, say_reason
from housebook.cli.output import say
from housebook.cli.requests import Job, RequestStream
from housebook.service.resolving import Resolved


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
@full_option
@click.option("--json", "as_json", is_flag=True, help="Print the record, one line for each request.")
def resolve(
    arguments: tuple[str, ...],
    rules: str | None,
    action: str | None,
    seed: int | None,
    questions: tuple[str, ...],
    full: bool,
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
        lambda _, report: report.say(full),
        as_json,
    )


class _Report:
    def __init__(self, job: Job, questions: tuple[str, ...]) -> None:
        self._resolved = Resolved(job.rules, job.request)
        self._reasons = self._resolved.why(questions) if questions else []

    def to_json(self) -> dict[str, Any]:
        record = self._resolved.record
        return record | {"why": to_builtins(self._reasons)} if self._reasons else record

    def say(self, full: bool) -> None:
        record, account = self._resolved.record, self._resolved.account()
        if not self._reasons:
            say_account(record, account, full)
            return
        say_outcome(record, account)
        for reason in self._reasons:
            say()
            say_reason(reason)
