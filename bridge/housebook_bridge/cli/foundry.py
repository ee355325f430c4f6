"""`housebook foundry`: getting the module into Foundry."""

from pathlib import Path

import click

from housebook.cli.output import say
from housebook_bridge import foundry_module

_THEN = "Then restart Foundry, open your world, and turn on Housebook under Manage Modules."


@click.group()
def foundry() -> None:
    """Install the Foundry VTT module, or pack it for a hosted server.

    \b
    Example:
      housebook foundry install ~/.local/share/FoundryVTT
      housebook foundry zip
    """


@foundry.command()
@click.argument("data_folder", type=click.Path(path_type=Path))
def install(data_folder: Path) -> None:
    """Put the module into Foundry's user data folder, in place of any older copy.

    \b
    Example:
      housebook foundry install ~/.local/share/FoundryVTT
    """
    say(f"Installed the module in {foundry_module.install(data_folder)}")
    say(_THEN)


@foundry.command("zip")
@click.argument("file", type=click.Path(path_type=Path), default="housebook.zip")
def zip_module(file: Path) -> None:
    """Write the module to a zip file, housebook.zip if none is named.

    \b
    Example:
      housebook foundry zip
    """
    foundry_module.pack(file)
    say(f"Wrote {file}. Upload it to your host, or unpack it in the server's Data/modules.")
    say(_THEN)
