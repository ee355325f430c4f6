"""Writing a user's file so that it is always either the old one or the new one."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from housebook.errors import HousebookError


def write_whole(path: Path, content: bytes) -> None:
    """Takes the place of a link, and does not write through it."""
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(0, "it is read-only")
        with staged(path, content) as spare:
            spare.replace(path)
    except OSError as error:
        message = f"{path} cannot be written: {error.strerror}."
        raise HousebookError("unwritable-file", message, suggestion="Nothing in it was changed.") from None


@contextmanager
def staged(path: Path, content: bytes) -> Iterator[Path]:
    """A hidden file beside `path`, safely on the disk, that a rename can put in its place."""
    spare = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with spare.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, spare)
        yield spare
    finally:
        with suppress(OSError):
            spare.unlink()
