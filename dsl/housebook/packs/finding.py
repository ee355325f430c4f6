"""From a pack's name or path to its folder, and the files in it."""

import os
import re
from importlib import import_module
from pathlib import Path

from housebook import limits
from housebook.errors import HousebookError
from housebook.packs import plugins
from housebook.words import advice, fold_name, shorten

SHIPPED = Path(import_module("housebook_rules").__path__[0])
YAML = (".yaml", ".yml")
TEXT_SHEETS = (".csv", ".tsv")
SHEETS = (*TEXT_SHEETS, ".xlsx", ".ods")
SKIPPED = (".", "#", "~", "__")
"""Editors and tools start their own files' names with these."""
_HIDDEN = re.compile(r"\.(?!rules$|.*\.(rules|ya?ml)\.icloud$)|~\$|#.*#$|__(pycache|MACOSX)")


def manifest_in(folder: Path) -> Path | None:
    try:
        found = sorted(path for path in folder.iterdir() if path.name.casefold() in ("pack.yaml", "pack.yml"))
    except (OSError, ValueError):
        return None
    if len(found) > 1:
        raise HousebookError(
            "bad-manifest",
            f"{folder} has both {found[0].name} and {found[1].name}.",
            suggestion="Keep only one.",
        )
    return found[0] if found else None


def find_pack(wanted: str | os.PathLike[str], start: Path = Path()) -> Path:
    """The folder of a pack given as a folder, a file in one, or a name. Paths count from `start`."""
    path = Path(os.path.abspath(start / wanted))  # noqa: PTH100 - resolve() would follow links out of the pack
    for folder in path.parents if os.path.isfile(path) else [path]:  # noqa: PTH113 - never raises
        if manifest_in(folder):
            return folder
    if named := _named(str(wanted)):
        return named
    if os.path.exists(path):  # noqa: PTH110 - never raises
        raise HousebookError(
            "unknown-pack",
            f"{path} is not a pack, nor a file in one: there is no pack.yaml.",
            suggestion="Name a pack's folder, or start one with `housebook new`.",
        )
    raise _unknown(str(wanted), path.parent)


def find_parent(name: str, child: Path) -> Path:
    """The folder of a pack that the one in `child` extends. Only its neighbours can be reached by path."""
    name = name.removeprefix("../").removeprefix("..\\").rstrip("/\\")
    beside = _packs_in(child.parent).get(fold_name(name))
    if beside and beside != child:
        return beside
    if named := _named(name):
        return named
    raise _unknown(name, child.parent)


def _named(name: str) -> Path | None:
    if shipped := _packs_in(SHIPPED).get(fold_name(name)):
        return shipped
    if (plugin := plugins.load_plugin(plugins.PACKS, name)) is None:
        return None
    folder, package = plugin
    if not isinstance(folder, str | os.PathLike) or not manifest_in(Path(folder)):
        raise plugins.broken_plugin(package, f"offers `{name}`, which is not a folder with a pack.yaml")
    return Path(folder).absolute()


def _packs_in(parent: Path) -> dict[str, Path]:
    try:
        folders = sorted(parent.iterdir())
    except (OSError, ValueError):
        return {}
    names = [f"{stem}{suffix}" for stem in ("pack", "Pack", "PACK") for suffix in YAML]
    return {
        fold_name(folder.name): folder
        for folder in folders
        if any(os.path.isfile(folder / name) for name in names)  # noqa: PTH113 - never raises
    }


def _unknown(name: str, near: Path) -> HousebookError:
    known = [folder.name for parent in (SHIPPED, near) for folder in _packs_in(parent).values()]
    known += [points[0].name for points in plugins.installed(plugins.PACKS).values()]
    message = f"There is no pack called `{shorten(name)}`."
    return HousebookError("unknown-pack", message, suggestion=advice(name, dict.fromkeys(known)))


def files_in(folder: Path) -> list[Path]:
    """A pack's files and the folders that were not entered, but not hidden things or packs nested in it."""
    found: list[Path] = []

    def not_opened(error: OSError) -> None:
        found.append(Path(error.filename))

    for parent, folders, names in os.walk(folder, onerror=not_opened):
        inner = [Path(parent, name) for name in folders if not _HIDDEN.match(name)]
        inner = [path for path in inner if not manifest_in(path)]
        folders[:] = [x.name for x in inner if not (x.name.startswith(SKIPPED) or os.path.islink(x))]  # noqa: PTH114
        found += (path for path in inner if path.name not in folders)
        found += (Path(parent, name) for name in names if not _HIDDEN.match(name))
        if len(found) > limits.PACK_FILES:
            raise HousebookError(
                "limit",
                f"{folder} holds over {limits.PACK_FILES:,} files.",
                suggestion="Give the pack its own folder.",
            )
    if sum(_size(path) for path in found if is_read(path, folder)) > limits.PACK_BYTES:
        message = f"The rules and catalogues in {folder} are over {limits.PACK_BYTES:,} bytes."
        raise HousebookError("limit", message, suggestion="Remove what the table does not use.")
    return sorted(found)


def _size(path: Path) -> int:
    try:
        return path.lstat().st_size
    except OSError:
        return 0  # Reading it will say what is wrong.


def is_read(path: Path, folder: Path) -> bool:
    return is_rule_file(path) or is_catalog_file(path, folder)


def is_rule_file(path: Path) -> bool:
    return path.suffix.casefold() == ".rules" and not path.name.startswith(SKIPPED)


def is_spreadsheet(path: Path) -> bool:
    """Such a file is read only if a catalogue names it."""
    return path.suffix.casefold() in SHEETS


def is_catalog_file(path: Path, folder: Path) -> bool:
    top = path.parts[len(folder.parts) :][:1]
    is_yaml = path.suffix.casefold() in YAML and not path.name.startswith(SKIPPED)
    return is_yaml and "".join(top).casefold() in ("catalog", "catalogue")
