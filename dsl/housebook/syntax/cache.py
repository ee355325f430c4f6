"""The results of slow work, kept between runs in the user's cache folder.

An entry is named after its inputs and the code that made it, and starts with a checksum. One that is missing,
damaged or cannot be written costs only time. Loading one builds plain data, and cannot run code.
"""

import copyreg
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct, defstruct
from platformdirs import user_cache_path

from housebook.source import SourceFile

T = TypeVar("T")

# Entries are spread over 16 folders, so that keeping one within these bounds is quick.
_MOST_BYTES, _MOST_FILES = 4_000_000, 128
_CODE = "diagnostics.py errors.py limits.py source.py words.py dice/*.py syntax/*.* packs/*.py"
_HARMLESS = {
    "fractions.Fraction",
    "lark.lexer.Token",
    "housebook.packs.yaml_reading.Mapping",
    "housebook.syntax.grammar.Version1Words",
}
_MAKE_STRUCT = defstruct("Sample", [("field", int, 0)], kw_only=True)().__reduce__()[0]
"""What msgspec pickles a keyword-only Struct as a call of."""


def cached(key: str, make: Callable[[], T], source: SourceFile | None = None) -> T:
    """What `make` gave when last called with this key and this text. Its spans lead to `source`."""
    name = sha256(_release() + f"{key}\0{source and source.text}".encode(errors="surrogatepass")).hexdigest()
    path = user_cache_path("housebook", appauthor=False) / name[0] / name
    with suppress(Exception):  # Whatever is wrong with an entry, the remedy is to make it again.
        content = path.read_bytes()
        if content[:32] == sha256(name.encode() + content[32:]).digest():
            found: T = _Loader(content[32:], source).load()
            with suppress(OSError):
                os.utime(path)
            return found
    value = make()
    with suppress(OSError, RecursionError):
        content = _pickled(value)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A reader that meets half a file finds its checksum wrong, so there is nothing to lock.
        path.write_bytes(sha256(name.encode() + content).digest() + content)
        _drop_oldest(path.parent)
    return value


@cache
def _release() -> bytes:
    """The code itself stands for the release, so that a checkout is as safe as an install."""
    files = (path for pattern in _CODE.split() for path in sorted(Path(__file__).parents[1].glob(pattern)))
    return sha256(b"".join([sys.version.encode(), *map(Path.read_bytes, files)])).digest()


def _pickled(value: object) -> bytes:
    pickler = pickle.Pickler(content := BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = copyreg.dispatch_table | {SourceFile: lambda file: (SourceFile, (file.text,))}
    pickler.dump(value)
    return content.getvalue()


class _Loader(pickle.Unpickler):
    def __init__(self, content: bytes, source: SourceFile | None) -> None:
        super().__init__(BytesIO(content))
        self._source = source

    def find_class(self, module: str, name: str) -> Any:
        found = getattr(sys.modules[module], name)
        if found is SourceFile and (given := self._source):
            # A catalogue's spans may lead to a tidied copy.
            return lambda text: given if text == given.text else SourceFile(text, given.label, given.path)
        if found is _MAKE_STRUCT or f"{module}.{name}" in _HARMLESS or issubclass(found, Struct):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data.")


def _drop_oldest(folder: Path) -> None:
    room = _MOST_BYTES
    for place, entry in enumerate(sorted(os.scandir(folder), key=lambda each: -each.stat().st_mtime)):
        room -= entry.stat().st_size
        if room < 0 or place >= _MOST_FILES:
            Path(entry).unlink(missing_ok=True)
