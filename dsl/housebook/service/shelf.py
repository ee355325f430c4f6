"""The packs that a GM can choose from at the start, and making another without a terminal."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from housebook.errors import HousebookError
from housebook.packs.finding import SHIPPED, manifest_in
from housebook.service.new_pack import start_pack
from housebook.words import advice, fold_name

Json = dict[str, Any]

# What every system takes as the name of one folder.
_FOLDER_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[^\W_][\w '’&(),!-]{0,59}", re.IGNORECASE)


def games() -> list[Json]:
    """The shipped packs. Those that others only build on come last."""
    # Only the manifests: on a first start, reading the rules too would take seconds.
    found = [msgspec.yaml.decode((x / "pack.yaml").read_bytes()) for x in _packs_among(_inside(SHIPPED))]
    bases = {name for manifest in found for name in manifest.get("extends", ())}
    found.sort(key=lambda manifest: manifest["name"] in bases)
    return [{key: manifest[key] for key in ("name", "description")} for manifest in found]


def own_packs(shelves: Iterable[Path], also: Iterable[Path]) -> list[Json]:
    """Those of `also` that are packs, then the packs directly inside each shelf."""
    folders = dict.fromkeys([*also, *(each for shelf in shelves for each in _inside(shelf))])
    return [{"name": x.name, "folder": str(x)} for x in _packs_among(folders) if x.parent != SHIPPED]


def make_pack(shelf: Path, name: str, game: str) -> Path:
    name, shipped = name.strip(), [each.name for each in _packs_among(_inside(SHIPPED))]
    if game not in shipped:
        raise HousebookError("unknown-pack", "That is not a shipped game.", suggestion=advice(game, shipped))
    if not _FOLDER_NAME.fullmatch(name):
        how = "Use up to 60 letters, digits, spaces and hyphens, such as Friday table."
        raise HousebookError("bad-params", "That cannot be the name of a folder.", suggestion=how)
    # Packs find each other by folded name, and a neighbour before a shipped pack.
    if fold_name(name) in map(fold_name, [*shipped, *(each.name for each in _inside(shelf))]):
        message = f"The name `{name}` is taken."
        raise HousebookError("already-exists", message, suggestion="Choose another.")
    start_pack(shelf / name, [game], for_workbench=True)
    return shelf / name


def _inside(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def _packs_among(folders: Iterable[Path]) -> list[Path]:
    found = []
    for folder in folders:
        with suppress(HousebookError):
            found += [folder] if manifest_in(folder) else []
    return found
