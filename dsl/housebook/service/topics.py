"""What a name stands for, once all the packs are layered."""

from housebook.explain.lookup import Lookup
from housebook.explain.topic import Item, Topic
from housebook.ruleset import RuleSet

__all__ = ["Item", "Topic"]


def topics(rules: RuleSet, name: str, action: str | None = None) -> list[Topic]:
    """Everything called `name`. Without a name, the action; without either, the pack."""
    lookup, name = Lookup(rules, action), name or action or ""
    return lookup.topics(name) if name else [lookup.overview()]
