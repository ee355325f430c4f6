"""What the GM is told of a save, beside its mistakes."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from housebook import RuleSet
from housebook.ruleset import packs_of, programs_of
from housebook.words import listing
from housebook_bridge import limits

_NAMED_IN_A_MESSAGE = 8


class News(Struct, frozen=True):
    code: Literal["held-back", "files-removed", "rules-removed", "rules-added"]
    message: str
    names: list[str]


def lost_files(before: RuleSet, now: RuleSet) -> list[str]:
    """Those that are now missing or blank. One that was only renamed is not lost."""
    old, new = (
        [file for pack in packs_of(each) for file in pack.sources if file.text.strip()]
        for each in (before, now)
    )
    paths, texts = {file.path for file in new}, {file.text for file in new}
    return [file.label for file in old if file.path not in paths and file.text not in texts]


def held_back(files: list[str]) -> News:
    message = (
        f"That save is held back, as it leaves nothing of {_named(files)}. "
        f"It comes into play if it stays so for {limits.HOLD_SECONDS} seconds."
    )
    return News("held-back", message, files)


def changes(before: RuleSet, now: RuleSet) -> list[News]:
    old, new = _rule_names(before), _rule_names(now)
    files, removed, added = lost_files(before, now), sorted(old - new), sorted(new - old)
    possible = (
        News("files-removed", f"Files no longer in play: {_named(files)}.", files),
        News("rules-removed", f"Rules no longer in play: {_named(removed)}.", removed),
        News("rules-added", f"Rules now in play: {_named(added)}.", added),
    )
    return [each for each in possible if each.names]


def _rule_names(rule_set: RuleSet) -> set[str]:
    return {key for action in programs_of(rule_set).rules.actions.values() for key in action.rules}


def _named(names: Collection[str]) -> str:
    shown = [f"`{name}`" for name in names][:_NAMED_IN_A_MESSAGE]
    rest = len(names) - len(shown)
    return listing([*shown, f"{rest:,} more"] if rest else shown, "and") if names else ""
