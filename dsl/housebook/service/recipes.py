"""Short rules that tables ask for, as starting points."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from housebook.packs.finding import SHIPPED
from housebook.ruleset import RuleSet, packs_of


class Recipe(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    wish: str
    """What the GM wants, in their words."""
    topic: str
    games: tuple[str, ...]
    note: str
    text: str
    """A whole rule file, with its examples."""


@cache
def all_recipes() -> tuple[Recipe, ...]:
    """Those of a topic together."""
    found = msgspec.yaml.decode((SHIPPED / "recipes.yaml").read_bytes(), type=list[Recipe])
    topics = [each.topic for each in found]
    return tuple(sorted(found, key=lambda each: topics.index(each.topic)))


def recipes(rules: RuleSet) -> list[dict[str, Any]]:
    """Those for the topmost shipped game beneath the pack."""
    shipped = [pack for pack in packs_of(rules) if pack.folder.parent == SHIPPED]
    games = {pack.name for pack in shipped}.difference(*(pack.beneath for pack in shipped))
    return [
        {key: getattr(each, key) for key in ("name", "wish", "topic", "note", "text")}
        for each in all_recipes()
        if games.intersection(each.games)
    ]
