"""`housebook catalog`: search a pack's catalogue."""

from typing import Any

import click

from housebook.cli.output import say, say_json
from housebook.cli.wrapping import bold, dim, fields_of, plain, say_wrapped
from housebook.service import catalog as searching
from housebook.service.packs import load


@click.command()
@click.argument("query", nargs=-1)
@click.option("--rules", metavar="PACK", default=".", help="The pack to search; this folder if left out.")
@click.option("--type", "record_type", metavar="RECORD", help="Only entries of this type.")
@click.option("--json", "as_json", is_flag=True, help="Print a list of entries.")
def catalog(query: tuple[str, ...], rules: str, record_type: str | None, as_json: bool) -> None:
    """Search the catalogue by name. With no QUERY, list all of it.

    \b
    Example:
      housebook catalog dead boy --rules rifts-sdc
    """
    asked = load(rules), " ".join(query), record_type
    if as_json:
        say_json(searching.flat_entries(*asked))
        return
    entries = searching.catalog(*asked)["entries"]
    for entry in entries:
        _say_entry(**entry)
    if not entries:
        say("Nothing in the catalogue matches.")


def _say_entry(
    name: str, aliases: list[str], record: str, note: str | None, source: str | None, fields: dict[str, Any]
) -> None:
    also = f", also {', '.join(aliases)}" if aliases else ""
    say_wrapped("", bold(name), dim(f"({record}{also})"), hang=4)
    if figures := {key: value for key, value in fields.items() if key != "name"}:
        say_wrapped("  ", plain(fields_of(figures)))
    if note or source:
        say_wrapped("  ", dim(note or ""), dim(f"({source})" if source else ""))
