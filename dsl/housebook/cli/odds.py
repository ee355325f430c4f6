"""`housebook odds`: how likely each outcome is."""

from typing import Any

import click

from housebook.cli.odds_charts import say_answer
from housebook.cli.odds_options import Asking, odds_options
from housebook.cli.odds_tables import say_fault
from housebook.cli.odds_until import say_until
from housebook.cli.requests import Job, RequestStream
from housebook.service.odds import MOST_REPEATS, USUAL_TIMES, odds_until
from housebook.service.packs import name_of
from housebook.service.whole_action import fault_in, fault_to_json


@click.command()
@odds_options
@click.option("--until", metavar="CONDITION", help="Count how many times it takes for this to hold.")
@click.option(
    "--times",
    type=click.IntRange(1, MOST_REPEATS),
    metavar="N",
    help=f"With --until, give up after N times. The default is {USUAL_TIMES}.",
)
def odds(
    arguments: tuple[str, ...],
    of: tuple[str, ...],
    repeat: int,
    sample: int | None,
    seed: int | None,
    rules: str | None,
    action: str | None,
    as_json: bool,
    until: str | None,
    times: int | None,
) -> None:
    """Work out the exact odds of an action's outcomes.

    FILE and NAME=VALUE are as for `resolve`. Dice that the request gives stay as given.

    \b
    Example:
      housebook odds attack.yaml --of hit --of target.condition --repeat 3
      housebook odds attack.yaml --until "target.condition is not ok"
    """
    if until is None and times:
        raise click.UsageError("--times goes with --until. To take the action so many times, use --repeat.")
    if until is not None and repeat > 1:
        raise click.UsageError("--until repeats the action by itself. To set a limit, use --times.")
    asking, most = Asking(of, repeat, sample), times or USUAL_TIMES

    def ask(job: Job) -> Any:
        if until is None:
            answer = asking.ask(job)
        else:
            answer = odds_until(job.rules, job.request, until, most, asking.names(), sample, asking.progress)
        fault = fault_in(job.rules, job.request, repeat)
        return answer.to_json() | fault_to_json(fault) if as_json else (answer, fault)

    def present(job: Job, found: Any) -> None:
        answer, fault = found
        if until is None:
            say_answer(answer, name_of(job.rules))
        else:
            say_until(answer, name_of(job.rules), until, most)
        say_fault(fault)

    RequestStream(arguments, rules, action=action, seed=seed).report_each(ask, present, as_json)
