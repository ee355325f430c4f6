"""Files and folders that seem meant as part of a pack, but are not read. Each is told where it belongs."""

import os
import re
from contextlib import suppress
from pathlib import Path

from housebook.packs import finding

_SET_ASIDE = re.compile(r"(~|\.(bak|backup|old|orig|off|disabled|tmp|swp|in)\d*)$|^(readme|license|notes)\b")
_NOT_TYPED = re.compile(r"\.(md|html?|pdf|png|jpe?g|gif|webp|svg|py|m?js|db|sqlite[\w-]*|ini)$")
_RULES_NAME = re.compile(r"\.rules?\b|\.(rul|ruls|ruels|rlues)$")
_CATALOG_NAME = re.compile(r"catalog(ue)?s?\b")
_RULES_TEXT = re.compile(
    rb"(?im)^(\xef\xbb\xbf)?((replace |disable )?rule \w+\s*$|(replace )?fact \w+ *=|extend (record|table) )"
)
_CATALOG_TEXT = re.compile(rb'(?im)^entries *:|"entries" *:')
_SAMPLE_BYTES = 20_000
_HIDDEN_ENDING = "Windows may be hiding the end of its name."


def advice_on(path: Path, folder: Path) -> str | None:
    """What to do about something in a pack's folder that is not read. None if it is not meant to be."""
    name, parts = path.name.casefold(), path.relative_to(folder).as_posix().casefold().split("/")
    if os.path.islink(path) and (os.path.isdir(path) or _CATALOG_NAME.fullmatch(name)):  # noqa: PTH112, PTH114
        return "Links to folders are not followed. Copy the folder itself into the pack."
    if name.endswith(".icloud"):
        return "It is only in iCloud. Download it to this computer."
    if name.startswith(finding.SKIPPED):
        is_meant = name.endswith((".rules", *finding.YAML)) or os.path.isdir(path)  # noqa: PTH112
        return "Rename it to start with a letter or a digit." if is_meant else None
    if os.path.isdir(path):  # noqa: PTH112 - never raises
        return "This folder cannot be opened. Give your account the right to read it."
    if _SET_ASIDE.search(name) or _NOT_TYPED.search(name):
        return None
    stem, sample = path.name.split(".")[0], _start_of(path)
    if _RULES_NAME.search(name) or _RULES_TEXT.search(sample):
        return f"Rules belong in plain text, in a file named {stem}.rules. {_HIDDEN_ENDING}"
    if len(parts) == 1 and name.startswith("pack."):
        is_manifest = path == finding.manifest_in(folder)
        return None if is_manifest else "A pack's settings belong in its pack.yaml. Move these there."
    if any(map(_CATALOG_NAME.match, parts)) and finding.is_spreadsheet(path):
        return (
            f"No catalogue names it. `housebook import` writes catalog/{stem}.yaml, with `rows: {path.name}`."
        )
    if any(map(_CATALOG_NAME.match, parts)) and name.endswith((".xls", ".xlsm", ".numbers")):
        return "Save it as xlsx, ods or CSV, and give that to `housebook import`."
    if any(map(_CATALOG_NAME.match, parts)) or _CATALOG_TEXT.search(sample):
        hint = f" {_HIDDEN_ENDING}" if name.endswith(".txt") else ""
        return f"A catalogue belongs in YAML, in a file named catalog/{stem}.yaml.{hint}"
    if re.search(r"\.ya?ml\.txt$", name):
        return f"Rename it to end in .yaml. {_HIDDEN_ENDING}"
    return None


def _start_of(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                return file.read(_SAMPLE_BYTES)
    return b""
