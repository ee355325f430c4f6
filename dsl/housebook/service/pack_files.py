"""A pack's own files as an editor reads them, and the one way in which it may write them."""

import codecs
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from msgspec import Struct

from housebook import limits
from housebook.errors import HousebookError
from housebook.packs import finding
from housebook.packs.reading import drafted_files
from housebook.packs.writing import staged
from housebook.source import decode_source
from housebook.words import listing, shorten


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    version: str | None
    """That of the file which the text was made from, or None for a new file."""


def own_files(folder: Path) -> list[dict[str, Any]]:
    """Each that can be edited, with its `text` and `version`. A check says what is wrong with the rest."""
    manifest, found = finding.manifest_in(folder), []
    for path in finding.files_in(folder):
        if (path == manifest or _is_editable(folder, path)) and _is_plain(folder, path):
            with suppress(OSError, HousebookError):
                content, name = _content(path) or b"", path.relative_to(folder).as_posix()
                text = decode_source(content, name).text
                found.append({"file": name, "text": text, "version": _version(content)})
    return found


def is_shipped(folder: Path) -> bool:
    """Whether the pack came with Housebook or another package, whose next release would undo a save."""
    real = Path(os.path.realpath(folder))
    is_installed = bool({"site-packages", "dist-packages"} & set(real.parts))
    return is_installed or real.is_relative_to(finding.SHIPPED.resolve())


def refuse_unwritable(folder: Path, names: Iterable[str]) -> None:
    if is_shipped(folder):
        advice = "Make a pack of your own on it with `housebook new`, and serve that."
        raise HousebookError("shipped-pack", "A shipped pack cannot be changed.", suggestion=advice)
    for name in names:
        [path] = drafted_files(folder, {name: ""})
        is_own = path == finding.manifest_in(folder) or _is_editable(folder, path)
        is_nested = any(map(finding.manifest_in, _folders_between(folder, path)))
        if is_nested or not (is_own and name.isprintable()):
            raise HousebookError("bad-request", f"`{shorten(name)}` is not a file of this pack.")
        if not _is_plain(folder, path):
            message = f"`{shorten(name)}` is not a plain file, or lies behind a link, so nothing was saved."
            raise HousebookError("unwritable-file", message, suggestion="Copy the file itself into the pack.")
        if os.path.exists(path) and not os.access(path, os.W_OK):  # noqa: PTH110 - never raises
            raise HousebookError("unwritable-file", f"`{shorten(name)}` is read-only, so nothing was saved.")


def save_files(
    folder: Path, edits: Mapping[str, Edit], keep: Callable[[dict[str, str]], None] = lambda _: None
) -> None:
    """Writes all the files or none. `keep` is first given what they held, and may stop it with an OSError."""
    refuse_unwritable(folder, edits)
    try:
        old = {name: _content(folder / name) for name in edits}
        new = {name: _saved_like(old[name] or b"", edit.text) for name, edit in edits.items()}
        # A file that already holds its text is no conflict, so a save can be sent twice.
        new = {name: content for name, content in new.items() if content != old[name]}
        versions = {name: edits[name].version for name in new}
        _refuse_changed(folder, versions)
        with ExitStack() as tidying:
            ready = {name: _staged(folder / name, content, tidying) for name, content in new.items()}
            spares = {name: _staged(folder / name, old[name] or b"", tidying) for name in new}
            if new:
                keep({name: decode_source(old[name] or b"", name).text for name in new})
            _refuse_changed(folder, versions)  # Again, as waiting for the disk takes time.
            with ExitStack() as undoing:
                for name, file in ready.items():
                    path = file.replace(folder / name)
                    undoing.callback(path.unlink) if old[name] is None else undoing.callback(
                        spares[name].replace, path
                    )
                undoing.pop_all()
    except OSError as error:
        message, advice = f"Nothing was saved: {error.strerror}.", "Put that right, and save again."
        raise HousebookError("unwritable-file", message, suggestion=advice) from None


def _refuse_changed(folder: Path, versions: dict[str, str | None]) -> None:
    if changed := [
        name for name, version in versions.items() if _version(_content(folder / name)) != version
    ]:
        names = listing((f"`{name}`" for name in changed), "and")
        raise HousebookError(
            "file-changed", f"{names} changed meanwhile, so nothing was saved.", files=changed
        )


def _staged(path: Path, content: bytes, tidying: ExitStack) -> Path:
    for folder in reversed(path.parents):
        if not folder.exists():
            folder.mkdir()
            tidying.callback(_remove_if_empty, folder)
    return tidying.enter_context(staged(path, content))


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _saved_like(old: bytes, text: str) -> bytes:
    """With the line endings and the byte-order mark that the user's other editor gave the file."""
    content = text.encode(errors="replace").replace(b"\r\n", b"\n")
    mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
    return mark + (content.replace(b"\n", b"\r\n") if b"\r\n" in old else content)


def _is_editable(folder: Path, path: Path) -> bool:
    """A spreadsheet counts where it is text, and lies among the catalogues."""
    is_rows = path.suffix.casefold() in finding.TEXT_SHEETS
    return finding.is_read(path.with_suffix(".yaml") if is_rows else path, folder)


def _folders_between(folder: Path, path: Path) -> list[Path]:
    return [each for each in path.parents if folder in each.parents]


def _is_plain(folder: Path, path: Path) -> bool:
    """Whether it is a file or nothing yet, with no link on the way from the pack's folder."""
    is_direct = Path(os.path.realpath(path)) == Path(os.path.realpath(folder), path.relative_to(folder))
    is_file = os.path.isfile(path) or not os.path.lexists(path)  # noqa: PTH113 - never raises
    return is_direct and is_file


def _content(path: Path) -> bytes | None:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(limits.FILE_BYTES + 1)
    return None


def _version(content: bytes | None) -> str | None:
    return None if content is None else sha256(content).hexdigest()[:32]
