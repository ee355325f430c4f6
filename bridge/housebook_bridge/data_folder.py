"""Where the bridge keeps its token and its journal."""

import os
import secrets
import tempfile
from pathlib import Path

from housebook import HousebookError


def journal_in(folder: Path) -> Path:
    return folder / "journal.sqlite"


def prepare(folder: Path) -> str:
    """Makes the folder if need be, and gives the token."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return os.environ.get("HOUSEBOOK_TOKEN", "").strip() or _kept_token(folder / "token")
    except OSError as error:
        problem = f"The data folder {folder} cannot be used: {error.strerror}. Name another with --data."
        raise HousebookError("data-folder", problem) from error


def _kept_token(file: Path) -> str:
    if not file.exists():
        _write_privately(file, secrets.token_urlsafe(32))
    token = file.read_text("utf-8-sig", errors="replace").strip()
    if not (token and token.isprintable() and token.isascii()):
        problem = f"{file} does not hold a token. Delete it to get a new one, then pair each browser again."
        raise HousebookError("data-folder", problem)
    return token


def _write_privately(file: Path, text: str) -> None:
    # A temporary file is readable by its owner alone, and renaming it leaves no half-written token.
    handle, draft = tempfile.mkstemp(dir=file.parent)
    with os.fdopen(handle, "w") as stream:
        stream.write(text)
    Path(draft).replace(file)
