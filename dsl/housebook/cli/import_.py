"""`housebook import`: bring a spreadsheet into a pack's catalogue."""

import sys
from pathlib import Path
from typing import Any

import click

from housebook.cli.import_report import say_report
from housebook.cli.output import say, say_json
from housebook.service.importing import IGNORED, Choices, import_of_file
from housebook.service.packs import load

_Many = tuple[str, ...]


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--type", "record", metavar="RECORD", required=True, help="What each row is.")
@click.option("--rules", metavar="PACK", default=".", help="The pack to add it to; this folder if left out.")
@click.option("--sheet", metavar="TAB", default="", help="The tab of a workbook.")
@click.option("--column", metavar="HEADER=FIELD", multiple=True, help="What a column holds.")
@click.option("--ignore", metavar="HEADER", multiple=True, help="A column to leave out.")
@click.option("--empty", metavar="FIELD=WORD", multiple=True, help="A word that leaves a field empty.")
@click.option(
    "--means", metavar="FIELD:WORD=VALUE", multiple=True, help="What a word of the list stands for."
)
@click.option("--default", metavar="FIELD=VALUE", multiple=True, help="A value for the rows that give none.")
@click.option("--convert", metavar="NAME", default="", help="One of the conversions that are offered.")
@click.option("--dry-run", is_flag=True, help="Only show how it is understood.")
@click.option("--yes", is_flag=True, help="Write without asking first.")
@click.option("--json", "as_json", is_flag=True, help="Print the report, and the paths written.")
def import_(
    file: Path, record: str, rules: str, dry_run: bool, yes: bool, as_json: bool, **said: Any
) -> None:
    """Show how the rows of FILE are understood, then add a catalogue that reads them.

    FILE is CSV, TSV, xlsx or ods. Nothing is written while a row has a mistake, and never over a file.

    \b
    Example:
      housebook import guns.xlsx --type weapon --rules my-table
    """
    found = import_of_file(load(rules), file, _choices(record, **said))
    report = found.to_json()
    will_write = report["ready"] and not dry_run
    if as_json:
        say_json(report | {"files": list(map(str, found.write())) if will_write else []})
    else:
        say_report(report)
        if will_write and (yes or not sys.stdin.isatty() or click.confirm(f"Write {found.catalog}?")):
            catalog, rows = (_shown(each) for each in found.write())
            copied = "" if Path(rows).resolve() == file.resolve() else f", a copy of {file.name}"
            say(f"Wrote {catalog}.", bold=True)
            say(f"It reads {rows}{copied}. Make your changes there.")
        else:
            say("Nothing was written.", bold=True)
    if not report["ready"]:
        sys.exit(1)


def _choices(
    record: str,
    sheet: str,
    column: _Many,
    ignore: _Many,
    empty: _Many,
    means: _Many,
    default: _Many,
    convert: str,
) -> Choices:
    choices = Choices(record, sheet, convert=convert)
    choices.columns.update(dict.fromkeys(ignore, IGNORED))
    choices.columns.update(_pair(each, "=", "--column") for each in column)
    choices.defaults.update(_pair(each, "=", "--default") for each in default)
    for field, word in (_pair(each, "=", "--empty") for each in empty):
        choices.empty.setdefault(field, []).append(word)
    for field, rest in (_pair(each, ":", "--means") for each in means):
        choices.means.setdefault(field, {}).update([_pair(rest, "=", "--means")])
    return choices


def _pair(text: str, mark: str, flag: str) -> tuple[str, str]:
    left, _, right = map(str.strip, text.partition(mark))
    if not (left and right):
        raise click.BadParameter(f"it needs `{mark}`, with text on both sides.", param_hint=flag)
    return left, right


def _shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
