"""Opening the workbench, paired. The browser is handed a code that works once, and never the token."""

import os
import sys
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path


class Browser:
    def __init__(self) -> None:
        self._note: Path | None = None

    def open(self, address: str, code: str) -> None:
        # What follows # is sent to no server.
        link = f"{address}/#code={code}"
        if sys.platform not in ("win32", "darwin"):
            try:
                link = self._by_private_file(link)
            except OSError:
                link = address
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    def close(self) -> None:
        """For when the code is spent."""
        if self._note:
            with suppress(OSError):
                self._note.unlink()
        self._note = None

    def _by_private_file(self, link: str) -> str:
        """Here every user can read a command line. A sandboxed browser reads only the home folder."""
        handle, name = tempfile.mkstemp(".html", "housebook-", Path.home())
        self._note = Path(name)
        with os.fdopen(handle, "w") as stream:
            stream.write(f'<!doctype html><meta http-equiv="refresh" content="0; url={link}">')
        return self._note.as_uri()
