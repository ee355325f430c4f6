"""`housebook catalog`: search a pack's catalogue."""

from typing import Any

import click

from housebook.cli.layout import bold, dim, fields_of, plain, say_wrapped
from housebook.cli.output import say, say_json
from housebook.model.schema import Entry
from housebook.model.search import entry_to_json, search_catalog
from housebook.ruleset import load, programs_of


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
    checked = programs_of(load(rules)).rules
    entries = search_catalog(checked.schema, " ".join(query), record_type)
    if as_json:
        say_json([entry_to_json(checked.reader, entry) for entry in entries])
        return
    for entry in entries:
        _say_entry(entry, checked.reader.entry(entry).given)
    if not entries:
        say("Nothing in the catalogue matches.")


def _say_entry(entry: Entry, fields: dict[str, Any]) -> None:
    aliases = f", also {', '.join(entry.aliases)}" if entry.aliases else ""
    say_wrapped("", bold(entry.name), dim(f"({entry.type}{aliases})"), hang=4)
    if figures := {key: value for key, value in fields.items() if key != "name"}:
        say_wrapped("  ", plain(fields_of(figures)))
    if entry.note or entry.source:
        say_wrapped("  ", dim(entry.note or ""), dim(f"({entry.source})" if entry.source else ""))
