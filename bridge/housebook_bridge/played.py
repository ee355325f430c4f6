"""The journal's latest requests, for `impact` to try on fresh dice."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from housebook import HousebookError
from housebook.service.impact import MOST_PLAYED
from housebook.service.requests import Request, read_request
from housebook_bridge.data_folder import journal_in
from housebook_bridge.journal import Journal


def played(data: Path, on_damage: Callable[[HousebookError], None], pack: str | None = None) -> list[Request]:
    """With a `pack`, only those that were made under it."""
    with closing(Journal.to_read(journal_in(data))) as journal:
        entries = journal.latest(MOST_PLAYED, on_damage=on_damage)
    records = [each.to_json()["record"] for each in entries if pack in (None, each.pack)]
    return [read_request({key: each[key] for key in ("action", "inputs", "options")})[0] for each in records]
