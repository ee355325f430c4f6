"""The spreadsheet that a catalogue file names as its `rows`."""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from housebook.errors import HousebookError
from housebook.packs import finding
from housebook.packs.sections import mapping_at, text_at
from housebook.packs.spreadsheets import Grid, Table, find_table
from housebook.words import advice, fold_name, fold_title, listing, shorten


def keys_of(catalog: Any) -> dict[str, Any]:
    """The checker reports what is wrong with them."""
    return {fold_name(key): value for key, value in catalog.items()} if isinstance(catalog, dict) else {}


def named_file(keys: dict[str, Any], beside: Path, files: Collection[Path]) -> Path:
    """One of `files`, so nothing outside the pack. Letter case is forgiven, as Windows forgives it."""
    name = text_at(keys, "rows", "")
    wanted = Path(os.path.normpath(beside / name.replace("\\", "/")))
    if not finding.is_spreadsheet(wanted):
        message = f"`{shorten(name)}` is not a {listing(finding.SHEETS)} file."
        raise HousebookError("unreadable-file", message, path="rows", suggestion="Save it as one of those.")
    alike = [each for each in files if str(each).casefold() == str(wanted).casefold()]
    if wanted in alike or len(alike) == 1:
        return wanted if wanted in alike else alike[0]
    known = [Path(os.path.relpath(each, beside)).as_posix() for each in files if finding.is_spreadsheet(each)]
    help = advice(name, known) or "Put it beside this file."
    raise HousebookError(
        "unreadable-file", f"This pack has no `{shorten(name)}`.", path="rows", suggestion=help
    )


def named_table(keys: dict[str, Any], grids: list[Grid]) -> Table:
    columns = mapping_at(keys, "columns")
    names = [header for header, field in columns.items() if fold_name(str(field)) == "name"] or ["Name"]
    return find_table(grids, text_at(keys, "sheet", "", ""), _holds(names), f"a column `{shorten(names[0])}`")


def _holds(names: list[str]) -> Callable[[list[str]], bool]:
    titles = set(map(fold_title, names))
    return lambda cells: not titles.isdisjoint(map(fold_title, cells))
