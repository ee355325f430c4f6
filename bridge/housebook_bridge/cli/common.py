"""What the bridge's commands have in common."""

from datetime import datetime
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from housebook_bridge.journal import Entry

data_option = click.option(
    "--data",
    metavar="DIR",
    type=click.Path(path_type=Path),
    default=lambda: user_data_path("housebook", appauthor=False),
    help="The folder of the journal and the token; your own data folder if left out.",
)


def heading(entry: Entry) -> str:
    return f"#{entry.id}  {datetime.fromisoformat(entry.time).astimezone():%Y-%m-%d %H:%M}"


def title(record: dict[str, Any]) -> str:
    """The action, and whatever took part in it that has a name."""
    given = [
        each for value in record["inputs"].values() for each in (value if type(value) is list else [value])
    ]
    names = [str(each["name"]) for each in given if isinstance(each, dict) and "name" in each]
    return f"{record['action']}: {', '.join(names)}" if names else str(record["action"])
