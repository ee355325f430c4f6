"""What each name was taken to mean. An editor reads this, even where the pack has mistakes."""

from collections.abc import Iterable

from housebook.source import Span
from housebook.syntax.tree import Name

Owner = tuple[str, str]
"""What holds names that are no declarations themselves: `("choice", "size")`, `("parameter", "bonus")`."""


class Uses:
    def __init__(self, is_all_that_is_wanted: bool = False) -> None:
        self.is_all_that_is_wanted = is_all_that_is_wanted
        """If so, checking may stop at the names that the topmost pack uses, and gives no rules."""
        self.found: list[tuple[Name, Name]] = []
        """Each use, with the name in its declaration."""
        self.unknown: dict[Span, list[str]] = {}
        """Where a name meant nothing, those that would have."""
        self._parts: dict[tuple[Owner, str], Name] = {}

    def add(self, use: Name, declared: Name) -> None:
        self.found.append((use, declared))

    def declare_parts(self, owner: Owner, names: Iterable[Name]) -> None:
        for name in names:
            self._parts.setdefault((owner, name.text), name)

    def add_part(self, owner: Owner, use: Name) -> None:
        if declared := self._parts.get((owner, use.text)):
            self.add(use, declared)
