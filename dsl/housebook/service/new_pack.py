"""Starting a house pack, with a first rule that is known to work over the packs beneath it."""

import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Template

from housebook.errors import HousebookError
from housebook.packs.finding import find_pack, find_parent, manifest_in
from housebook.packs.reading import LANGUAGE, Pack
from housebook.review import review
from housebook.ruleset import load_folder, packs_of
from housebook.service.launcher import launcher_for
from housebook.source import read_source

STARTER = "starter.rules.in"
"""A pack may hold a file of this name, which becomes the first rules of the packs made over it."""
_FOR_A_TERMINAL = "\n# In a terminal"
"""From here on, a starter's text is left out for the workbench."""


def start_pack(folder: Path, extends: Sequence[str], for_workbench: bool = False) -> list[Path]:
    """Write the manifest, the rules and the launcher, and give their paths. On failure, leave nothing."""
    folder = Path(os.path.abspath(folder))  # noqa: PTH100 - neighbours are found without following links
    parents = dict(_parent(each, folder) for each in extends)
    beneath = [pack for parent in parents.values() for pack in packs_of(load_folder(parent))]
    launcher = launcher_for(sys.platform, sys.executable)
    texts = {
        folder / "pack.yaml": _manifest(_name(folder, beneath), list(parents)),
        folder / "house.rules": "",
        folder / launcher.name: launcher.text,
    }
    _, rules, script = texts
    is_new = not os.path.lexists(folder)
    _check_is_free(folder, list(texts))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in texts.items():
            path.write_bytes(text.encode(errors="surrogateescape"))
        script.chmod(script.stat().st_mode | 0o111)
        _write_starter(rules, beneath, for_workbench)
    except (OSError, HousebookError) as error:
        _take_back(list(texts), folder if is_new else None)
        if isinstance(error, HousebookError):
            raise
        raise HousebookError("unwritable-file", f"{folder} cannot be written: {error.strerror}.") from None
    return list(texts)


def _parent(wanted: str, folder: Path) -> tuple[str, Path]:
    """A pack given by name or by path, as the name that the manifest can reach it by, and its folder."""
    try:
        return Path(wanted).name, find_parent(wanted, folder)
    except HousebookError:
        if not os.path.exists(wanted):  # noqa: PTH110 - never raises
            raise
    parent = find_pack(wanted)
    if parent.parent != folder.parent or parent == folder:
        raise HousebookError(
            "unknown-pack",
            f"A pack can extend one in the folder beside it, and {parent} is not beside {folder}.",
            suggestion=f"Make the new pack in {parent.parent}, or move that one.",
        )
    return parent.name, parent


def _name(folder: Path, beneath: list[Pack]) -> str:
    name = re.sub(r"[\\:@\n]", "-", folder.name.encode(errors="replace").decode()).strip() or "house"
    is_taken = any(pack.name.casefold() == name.casefold() for pack in beneath)
    return f"my-{name}" if is_taken else name


def _manifest(name: str, parents: list[str]) -> str:
    lines = [f"name: {_in_yaml(name)}", "description: Our house rules.", f"language: {LANGUAGE}"]
    if parents:
        lines += [
            f"extends: [{', '.join(map(_in_yaml, parents))}]",
            "",
            "# To set an option, press Options in the workbench. Or remove the # from the two lines below,",
            "# and put in its name and your value. `housebook explain` lists them.",
            "#options:",  # With a space, removing the # would leave the line indented.
            "#  name_of_the_option: 3",
        ]
    return "\n".join(lines) + "\n"


def _in_yaml(name: str) -> str:
    is_plain = re.fullmatch(r"[^\W\d][\w-]*", name) and name.casefold() not in ("null", "true", "false")
    return name if is_plain else json.dumps(name, ensure_ascii=False)


def _check_is_free(folder: Path, paths: list[Path]) -> None:
    if taken := manifest_in(folder) or next(filter(os.path.lexists, paths), None):
        raise HousebookError(
            "already-exists", f"{taken} is already there.", suggestion="Choose another folder."
        )


def _write_starter(path: Path, beneath: list[Pack], for_workbench: bool) -> None:
    """A pack in between may have taken a starter's names or changed its figures, so each is tried."""
    for text in _starters(beneath):
        path.write_text(text.partition(_FOR_A_TERMINAL)[0] if for_workbench else text, encoding="utf-8")
        found = review(path.parent)
        if all(each.span.file.path != path for each in found.diagnostics):
            break
    if found.rules is None:
        load_folder(path.parent)  # Raises with every mistake, as when two packs beneath disagree.


def _starters(beneath: list[Pack]) -> Iterator[str]:
    for pack in reversed(beneath):
        own = pack.folder / STARTER
        if own.is_file() and not own.is_symlink():
            yield read_source(own, f"{pack.name}/{STARTER}").text
    generic = Template(Path(__file__).with_name(STARTER).read_text(encoding="utf-8"))
    for number in range(1, len(beneath) + 2):
        yield generic.substitute(n=f"_{number}" if number > 1 else "")


def _take_back(files: list[Path], folder: Path | None) -> None:
    for path in filter(os.path.isfile, files):
        path.unlink()
    if folder and os.path.isdir(folder):  # noqa: PTH112 - never raises
        folder.rmdir()
