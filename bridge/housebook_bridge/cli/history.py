"""`housebook history`: what the bridge has resolved."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click

from housebook import HousebookError
from housebook.cli.account import full_option, say_account
from housebook.cli.output import say, say_json, show, styled
from housebook.service.packs import load
from housebook.service.resolving import Account, account_again
from housebook.service.wording import spell
from housebook_bridge.cli.common import data_option, heading, title
from housebook_bridge.data_folder import journal_in
from housebook_bridge.journal import Entry, Journal


@click.command()
@click.argument("number", type=click.IntRange(1, 2**53), required=False)
@click.option(
    "--last", type=click.IntRange(1), default=20, metavar="N", help="How many to list; 20 if left out."
)
@full_option
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print each entry whole, on a line of its own.")
def history(number: int | None, last: int, full: bool, data: Path, as_json: bool) -> None:
    """List the latest records in the journal, or show one in full.

    \b
    Example:
      housebook history --last 5
      housebook history 12
    """
    with closing(Journal.to_read(journal_in(data))) as journal:
        if number is None and not as_json and journal.is_empty():
            say("Nothing has been resolved yet.")
        for entry in [journal.numbered(number)] if number else journal.oldest_first(last):
            if as_json:
                say_json(entry.to_json())
            elif number:
                _say_whole(entry, entry.to_json()["record"], journal.account_of(entry), full)
            else:
                _say_briefly(entry, entry.to_json()["record"])


def _say_briefly(entry: Entry, record: dict[str, Any]) -> None:
    show(styled(heading(entry), dim=True), styled(f"  {title(record)}", bold=True))
    changes = [
        f"{each['path']} {spell(each['before'])} -> {spell(each['after'])}" for each in record["changes"]
    ]
    say(f"    {', '.join(changes) or 'no changes'}")


def _say_whole(entry: Entry, record: dict[str, Any], account: Account | None, full: bool) -> None:
    say(heading(entry), dim=True)
    rules = None
    with suppress(HousebookError):
        rules = None if account else load(entry.pack)
    say_account(record, account or account_again(rules, record), full)
