"""`housebook new`: start a house pack."""

from pathlib import Path

import click

from housebook.cli.output import say, say_json
from housebook.service.new_pack import start_pack


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, readable=False))
@click.option("--extends", metavar="PACK", multiple=True, help="The game or house pack to build on.")
@click.option("--json", "as_json", is_flag=True, help="Print the paths of the files written.")
def new(folder: Path, extends: tuple[str, ...], as_json: bool) -> None:
    """Start a pack of house rules in FOLDER, with a first rule and its example.

    Without --extends, it starts a game of its own. Nothing is ever overwritten.

    \b
    Example:
      housebook new my-table --extends rifts-sdc
    """
    manifest, rules, launcher = files = start_pack(folder, extends)
    if as_json:
        say_json({"files": [str(each) for each in files]})
        return
    say(f"Made {folder}, with:", bold=True)
    say(f"  {rules.name:<13}  your rules, starting with one to learn from")
    say(f"  {manifest.name:<13}  the pack's name, what it extends, and its options")
    say(f"  {launcher.name:<13}  double-click it to open the workbench and serve Foundry")
    argument = folder if all(each.isalnum() or each in "-_./\\:" for each in str(folder)) else f'"{folder}"'
    say(f"\nOpen {rules.name} in a text editor. After each change, run: rulecheck {argument}")
