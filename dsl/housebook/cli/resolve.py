"""`housebook resolve`: what happens, and why."""

from typing import Any

import click

from housebook.cli.account import say_account
from housebook.cli.requests import Job, RequestStream
from housebook.engine import record


@click.command()
@click.argument("arguments", nargs=-1, metavar="[FILE] [NAME=VALUE]...")
@click.option("--rules", metavar="PACK", help="The pack to use, whatever the request says.")
@click.option("--action", metavar="NAME", help="The action, whatever the request says.")
@click.option("--seed", type=int, help="Roll the same dice as an earlier run.")
@click.option("--json", "as_json", is_flag=True, help="Print the record, one line for each request.")
def resolve(
    arguments: tuple[str, ...], rules: str | None, action: str | None, seed: int | None, as_json: bool
) -> None:
    """Resolve an action, and show the steps.

    FILE holds one or more requests; - is standard input. NAME=VALUE sets an input,
    dice.NAME=VALUE gives a roll, and options.NAME=VALUE sets an option.

    \b
    Example:
      housebook resolve attack.yaml target.name=Grunt dice.strike_roll=12
    """
    RequestStream(arguments, rules, action=action, seed=seed).report_each(_run, _present, as_json)


def _run(job: Job) -> dict[str, Any]:
    return record.resolve(job.programs, job.request)


def _present(job: Job, result: dict[str, Any]) -> None:
    say_account(result, job.programs.rules.actions[result["action"]])
