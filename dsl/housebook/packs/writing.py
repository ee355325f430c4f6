"""Writing a user's file so that it is always either the old one or the new one."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from housebook.errors import HousebookError


def write_whole(path: Path, content: bytes) -> None:
    """Takes the place of a link, and does not write through it."""
    spare = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(0, "it is read-only")
        with spare.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, spare)
        spare.replace(path)
    except OSError as error:
        message = f"{path} cannot be written: {error.strerror}."
        raise HousebookError("unwritable-file", message, suggestion="Nothing in it was changed.") from None
    finally:
        with suppress(OSError):
            spare.unlink()
