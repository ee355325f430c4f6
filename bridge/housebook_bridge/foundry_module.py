"""Copies the Foundry module out of this installation."""

import json
import secrets
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from housebook import HousebookError

_ID = "housebook"
_MANIFEST = "module.json"
_SHIPPED = {".mjs", ".json", ".css", ".svg"}


def install(data_folder: Path) -> Path:
    """Puts the module among Foundry's, in place of an older copy, and gives its folder."""
    home = _modules_in(data_folder) / _ID
    with _writing(home):
        if home.exists() and not _is_replaceable(home):
            raise _in_the_way(home)
        home.parent.mkdir(exist_ok=True)
        # Built beside its place and then renamed, so that a full disk leaves the old copy whole.
        with _scratch_in(home.parent) as scratch:
            draft = scratch / "new"
            for name, source in _module_files():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, draft / name)
            if home.exists():
                home.rename(scratch / "old")
            draft.rename(home)
    return home


@contextmanager
def _scratch_in(parent: Path) -> Iterator[Path]:
    """Not one of tempfile's: on Windows, what is made in those stays closed to the user that runs Foundry."""
    scratch = parent / f".{_ID}-{secrets.token_hex(4)}"
    scratch.mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def pack(file: Path) -> None:
    """Writes a zip that unpacks to the module's folder."""
    with _writing(file):
        if file.exists() and not _is_our_zip(file):
            raise _in_the_way(file)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name, source in _module_files():
                archive.write(source, f"{_ID}/{name.as_posix()}")


def _module_files() -> list[tuple[Path, Path]]:
    root = Path(str(files("housebook_foundry")))
    return [(file.relative_to(root), file) for file in sorted(root.rglob("*")) if file.suffix in _SHIPPED]


def _modules_in(folder: Path) -> Path:
    """People give the user data folder, its Data, or the modules in that."""
    folder = folder.expanduser().resolve()
    if folder.name == "modules" and folder.is_dir():
        return folder
    for data in (folder / "Data", folder):
        if any((data / name).is_dir() for name in ("modules", "systems", "worlds")):
            return data / "modules"
    raise HousebookError(
        "not-foundry",
        f"{folder} is not Foundry's user data folder: there is no Data/modules in it.",
        suggestion="Foundry shows that folder as User Data Path, under Configure on its Setup screen.",
    )


def _is_replaceable(folder: Path) -> bool:
    try:
        return not any(folder.iterdir()) or json.loads((folder / _MANIFEST).read_bytes())["id"] == _ID
    except (FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError):
        return False


def _is_our_zip(file: Path) -> bool:
    if not zipfile.is_zipfile(file):
        return False
    with zipfile.ZipFile(file) as archive:
        return f"{_ID}/{_MANIFEST}" in archive.namelist()


def _in_the_way(path: Path) -> HousebookError:
    problem = f"{path} is already there, and is not the Housebook module."
    return HousebookError("already-exists", problem, suggestion="Move it out of the way first.")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HousebookError("unwritable-file", f"{path} cannot be written: {error.strerror}.") from error
