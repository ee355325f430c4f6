"""`housebook fight`: who wins, before the table finds out."""

import sys
from pathlib import Path

import click

from housebook import limits
from housebook.cli.fight_report import say_blows, say_chances
from housebook.cli.output import say, say_json
from housebook.cli.progress import Progress
from housebook.errors import HousebookError
from housebook.service.fights import USUAL_TRIALS, FightFile, blow_by_blow, chances
from housebook.service.packs import RuleSet, find_pack, load, load_folder, manifest_in, name_of


@click.command()
@click.argument("file")
@click.option("--rules", metavar="PACK", help="The pack to use, whatever the file says.")
@click.option(
    "--trials",
    type=click.IntRange(1, limits.FIGHT_TRIALS),
    metavar="N",
    help=f"How many times to play it. {USUAL_TRIALS:,} unless given.",
)
@click.option("--seed", type=int, help="Roll the same dice as an earlier run.")
@click.option("--against", metavar="PACK", help="Play it under these rules too, on the same dice.")
@click.option("--show", is_flag=True, help="Tell one fight, blow by blow.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def fight(
    file: str,
    rules: str | None,
    trials: int | None,
    seed: int | None,
    against: str | None,
    show: bool,
    as_json: bool,
) -> None:
    """Play a whole fight many times, and say who wins.

    FILE lists the sides, and what each combatant does; - is standard input.

    \b
    Examples:
      housebook fight skirmish.yaml
      housebook fight skirmish.yaml --show --seed 7
      housebook fight skirmish.yaml --rules my-table --against rifts-sdc
    """
    source = sys.stdin.buffer if file == "-" else Path(file)
    written = FightFile(source, "standard input" if file == "-" else file, trials=trials, seed=seed)
    own, other = load(rules) if rules else _named_by(written), load(against) if against else None
    with written.pointing():
        if not show:
            found = chances(own, written.fight, Progress("fights"), other)
        else:
            found = blow_by_blow(own, written.fight, other)
            if other:
                found["against"] = {"rules": name_of(other), **blow_by_blow(other, written.fight, own)}
    if as_json:
        say_json(found)
    elif show:
        say_blows(found, name_of(own))
        if other:
            say()
            say_blows(found["against"], name_of(other))
    else:
        say_chances(found, name_of(own))


def _named_by(written: FightFile) -> RuleSet:
    if written.pack is None and not manifest_in(Path()):
        advice = "Add `rules: PACK` to the fight, or use --rules PACK."
        raise HousebookError(
            "bad-request", "Nothing says which rules to use.", path="rules", suggestion=advice
        )
    with written.pointing("rules"):
        return load_folder(find_pack(written.pack, written.folder)) if written.pack else load(".")
