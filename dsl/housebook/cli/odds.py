"""`housebook odds`: how likely each outcome is."""

from typing import Any

import click

from housebook.cli.odds_charts import say_answer
from housebook.cli.odds_options import Asking, odds_options
from housebook.cli.odds_tables import say_fault
from housebook.cli.requests import Job, RequestStream
from housebook.service.packs import name_of
from housebook.service.whole_action import fault_in, fault_to_json


@click.command()
@odds_options
def odds(
    arguments: tuple[str, ...],
    of: tuple[str, ...],
    repeat: int,
    sample: int | None,
    seed: int | None,
    rules: str | None,
    action: str | None,
    as_json: bool,
) -> None:
    """Work out the exact odds of an action's outcomes.

    FILE and NAME=VALUE are as for `resolve`. Dice that the request gives stay as given.

    \b
    Example:
      housebook odds attack.yaml --of hit --of target.condition --repeat 3
    """
    asking = Asking(of, repeat, sample)

    def ask(job: Job) -> Any:
        answer, fault = asking.ask(job), fault_in(job.rules, job.request, repeat)
        return answer.to_json() | fault_to_json(fault) if as_json else (answer, fault)

    def present(job: Job, found: Any) -> None:
        answer, fault = found
        say_answer(answer, name_of(job.rules))
        say_fault(fault)

    RequestStream(arguments, rules, action=action, seed=seed).report_each(ask, present, as_json)
