"""What the GM is told of a save, beside its mistakes."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from housebook import RuleSet
from housebook.service.saves import lost_files, rules_only_in
from housebook.words import listing
from housebook_bridge import limits

_NAMED_IN_A_MESSAGE = 8


class News(Struct, frozen=True):
    code: Literal["held-back", "files-removed", "rules-removed", "rules-added"]
    message: str
    names: list[str]


def held_back(files: list[str]) -> News:
    message = (
        f"That save is held back, as it leaves nothing of {_named(files)}. "
        f"It comes into play if it stays so for {limits.HOLD_SECONDS} seconds."
    )
    return News("held-back", message, files)


def changes(before: RuleSet, now: RuleSet) -> list[News]:
    files, removed, added = lost_files(before, now), rules_only_in(before, now), rules_only_in(now, before)
    possible = (
        News("files-removed", f"Files no longer in play: {_named(files)}.", files),
        News("rules-removed", f"Rules no longer in play: {_named(removed)}.", removed),
        News("rules-added", f"Rules now in play: {_named(added)}.", added),
    )
    return [each for each in possible if each.names]


def _named(names: Collection[str]) -> str:
    shown = [f"`{name}`" for name in names][:_NAMED_IN_A_MESSAGE]
    rest = len(names) - len(shown)
    return listing([*shown, f"{rest:,} more"] if rest else shown, "and") if names else ""
