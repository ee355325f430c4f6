"""`housebook impact`: what a pack's rules change. It lives with the bridge, whose journal it can read."""

import gc
import sys
from pathlib import Path

import click

from housebook.cli.impact_report import say_impact
from housebook.cli.output import say, say_json
from housebook.cli.progress import Progress
from housebook.limits import collecting_later
from housebook.service.impact import MOST_PLAYED, MOST_TRIALS, impact_of, rules_beneath
from housebook.service.packs import load
from housebook.service.requests import Request


@click.command()
@click.argument("pack", default=".")
@click.option("--against", metavar="PACK", help="The other side; the packs beneath PACK if left out.")
@click.option(
    "--data",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help=f"Also try the latest {MOST_PLAYED} requests of the journal in this folder.",
)
@click.option("--trials", type=click.IntRange(1, MOST_TRIALS), metavar="N", help="Try each request N times.")
@click.option("--seed", type=int, default=1, help="Another number gives other dice.")
@click.option("--json", "as_json", is_flag=True, help="Print the differences as JSON.")
def impact(
    pack: str, against: str | None, data: Path | None, trials: int | None, seed: int, as_json: bool
) -> None:
    """Show what the rules of PACK change, and how often.

    The requests of every example are tried on fresh dice, with the pack and without it.
    The exit status is 1 if the pack fails on some dice where the other side does not.

    \b
    Example:
      housebook impact my-table
    """
    with collecting_later():
        rules = load(pack)
        other = load(against) if against else rules_beneath(rules)
        gc.freeze()  # The trials should not have it searched again.
        gc.unfreeze()
    played = _played(data) if data else []
    found = impact_of(rules, other, played=played, trials=trials, seed=seed, progress=Progress("requests"))
    say_json(found.to_json()) if as_json else say_impact(found, pack)
    if found.fails():
        sys.exit(1)


def _played(data: Path) -> list[Request]:
    from housebook_bridge.played import played  # Most runs start sooner without a database.

    return played(data, lambda error: say(error.message, err=True))
