"""`housebook catalog`: search a pack's catalogue."""

import click

from housebook.cli.output import say, say_json, show, styled
from housebook.model.search import entry_to_json, search_catalog
from housebook.model.values import spell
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
        fields = checked.reader.entry(entry).given
        aliases = f", also {', '.join(entry.aliases)}" if entry.aliases else ""
        show(styled(entry.name, bold=True), styled(f"  ({entry.type}{aliases})", dim=True))
        say("  " + ", ".join(f"{key} {spell(value)}" for key, value in fields.items() if key != "name"))
        if entry.note:
            say(f"  {entry.note}", dim=True)
    if not entries:
        say("Nothing in the catalogue matches.")
