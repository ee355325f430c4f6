"""Users' files as text, and places in them."""

import os
import unicodedata
from bisect import bisect_right
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from msgspec import Struct

from housebook import limits
from housebook.errors import HousebookError


class SourceFile:
    def __init__(self, text: str, label: str, path: Path | None = None) -> None:
        self.text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
        self.label = label
        """The name used in records, which leave this machine: `pack/file.rules`."""
        self.path = path

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    @property
    def shown_path(self) -> str:
        """The name by which the user can open the file from here."""
        if self.path is None:
            return self.label
        with suppress(OSError):  # The working folder may have been deleted.
            if self.path.is_relative_to(Path.cwd()):
                return os.path.relpath(self.path)
        return str(self.path)

    def line_text(self, number: int) -> str:
        return self.text[self.line_starts[number - 1] : self.line_starts[number] - 1]


class Span(Struct, frozen=True):
    file: SourceFile
    start: int
    end: int

    @property
    def line(self) -> int:
        return bisect_right(self.file.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.file.line_starts[self.line - 1] + 1

    @property
    def text(self) -> str:
        return " ".join(self.file.text[self.start : self.end].split())

    def through(self, last: "Span") -> "Span":
        return Span(self.file, self.start, last.end)

    def __str__(self) -> str:
        return f"{self.file.label} line {self.line}"


def read_source(path: Path, label: str, most: int = limits.FILE_BYTES) -> SourceFile:
    return decode_source(read_bytes(path, label, most), label, path.absolute(), most)


def read_bytes(path: Path, label: str, most: int = limits.FILE_BYTES) -> bytes:
    """One byte more than `most`, if the file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise HousebookError("unreadable-file", f"{label} cannot be read: {error.strerror}.") from None


def decode_source(
    content: bytes, label: str, path: Path | None = None, most: int = limits.FILE_BYTES
) -> SourceFile:
    if len(content) > most:
        raise HousebookError("limit", f"{label} is over {most:,} bytes.", suggestion="Split it.")
    with suppress(UnicodeDecodeError):
        if b"\0" not in content:
            return SourceFile(content.decode("utf-8-sig"), label, path)
    raise HousebookError(
        "not-utf8",
        f"{label} is not saved as UTF-8 text.",
        suggestion="In your editor, choose Save As and set the encoding to UTF-8.",
    )
