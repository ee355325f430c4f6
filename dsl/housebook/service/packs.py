"""Finding and loading packs, and noticing their saves."""

from pathlib import Path
from typing import Any

from housebook.packs.finding import SHIPPED, find_pack, manifest_in
from housebook.packs.watching import POLL_SECONDS, Watcher
from housebook.ruleset import RuleSet, load, load_folder, packs_of, programs_of

__all__ = ["POLL_SECONDS", "RuleSet", "Watcher", "find_pack", "load", "load_folder", "manifest_in"]


def name_of(rules: RuleSet) -> str:
    return packs_of(rules)[-1].name


def extends(rules: RuleSet, other: RuleSet) -> bool:
    return name_of(other) in packs_of(rules)[-1].beneath - {name_of(rules)}


def folders_of(rules: RuleSet) -> list[Path]:
    return [pack.folder for pack in packs_of(rules)]


def version_of(rules: RuleSet) -> dict[str, Any]:
    checked = programs_of(rules).rules
    return {"digest": checked.digest, "packs": checked.packs}


def lasting_name(folder: Path) -> str:
    """What `load` will find it by later. A shipped pack's folder moves with each installation."""
    return folder.name if folder.parent == SHIPPED else str(folder)
