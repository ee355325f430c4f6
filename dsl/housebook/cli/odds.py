"""`housebook odds`: how likely each outcome is."""

import click

from housebook.cli.odds_charts import say_answer
from housebook.cli.odds_options import Asking, odds_options
from housebook.cli.requests import RequestStream
from housebook.service.packs import name_of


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
    RequestStream(arguments, rules, action=action, seed=seed).report_each(
        lambda job: asking.ask(job).to_json() if as_json else asking.ask(job),
        lambda job, answer: say_answer(answer, name_of(job.rules)),
        as_json,
    )
