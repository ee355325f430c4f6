"""`housebook format`: lay out a pack's rule files."""

import sys

import click

from housebook.cli.output import say, say_error
from housebook.errors import HousebookError
from housebook.service.formatting import format_file, rule_files
from housebook.words import listing


@click.command()
@click.argument("pack", default=".")
@click.option("--check", is_flag=True, help="Change nothing, and fail if any file would change.")
def format(pack: str, check: bool) -> None:
    """Lay out rule files, keeping their comments and meaning.

    PACK is a folder, a name, or one rule file; the default is this folder. A file with a syntax error is
    left alone, and the exit status is then 1.

    \b
    Example:
      housebook format my-table
    """
    folder, paths = rule_files(pack)
    changed = failed = 0
    for path in paths:
        try:
            if format_file(folder, path, write=not check):
                changed += 1
                name = path.relative_to(folder) if len(paths) > 1 else path.name
                say(f"{'Would lay out' if check else 'Laid out'} {name}")
        except HousebookError as error:
            failed += 1
            say_error(error)
    counts = {
        "to lay out" if check else "laid out": changed,
        "already in order": len(paths) - changed - failed,
        "left alone": failed,
    }
    parts = [f"{count} file{'s' * (count != 1)} {what}" for what, count in counts.items() if count]
    say(f"{folder.name}: {listing(parts or ['no rule files'], 'and')}.", bold=True)
    sys.exit(int(bool(failed or (check and changed))))
