"""`housebook book`: the table's rules as a page to print."""

import re
from pathlib import Path

import click

from housebook.cli.output import say
from housebook.service.book import book_of
from housebook.service.book.saving import save_page
from housebook.service.packs import load, name_of
from housebook.words import listing


@click.command()
@click.argument("pack", default=".")
@click.option("--gm", is_flag=True, help="Include secrets, formulas and your own catalogue, foes and all.")
@click.option(
    "--output", metavar="FILE", help="Where to write it; - prints it. The default is named after the pack."
)
def book(pack: str, gm: bool, output: str | None) -> None:
    """Write the table's rules as one page, to print or to send to the players.

    PACK is a folder or a name; the default is this folder.

    \b
    Example:
      housebook book my-table --output rules.html
    """
    rules = load(pack)
    made = book_of(rules, gm)
    if output == "-":
        click.echo(made.page().encode(), nl=False)
    else:
        stem = re.sub(r"[^\w-]+", "-", name_of(rules))
        save_page(made, path := Path(output or f"{stem}{'-gm' * gm}.html"))
        reader = "the GM only" if gm else "the players"
        say(f"Wrote {path}, for {reader}. Open it in a browser to read or print it.")
    if made.left_out:
        say(f"Kept from the players: {listing(made.left_out, 'and')}. Add --gm for your own copy.", err=True)
        say(
            "Each is secret or names a foe, serves something that is, "
            "or has no sentence to show in place of a formula with a secret figure.",
            err=True,
        )
