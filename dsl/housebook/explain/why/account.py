"""The account of why, as data. The journal keeps it, and every screen only draws it.

docs/protocol.md describes each key.
"""

from typing import Any, Literal

from msgspec import Struct

ACCOUNT_VERSION = 1

Kind = Literal["fact", "field", "roll", "input", "option", "table", "function", "rule"]


class Step(Struct, omit_defaults=True, gc=False):
    effect: str
    """start, round, passed (a rule that did not apply), or the verb of a rule."""
    value: Any
    """The value from here on; for a sum, a factor or a bound, its amount."""
    text: str = ""
    condition: str = ""
    """What was so, that made this the step taken."""
    uses: tuple[int, ...] = ()
    """The figures that `text` and `condition` name."""
    fact: str | None = None
    rule: str | None = None
    sentence: str = ""
    source: str | None = None
    file: str | None = None
    line: int | None = None
    overrode: tuple[str, ...] = ()


class Figure(Struct, omit_defaults=True):
    """A value, and the steps that give it when taken in order."""

    kind: Kind
    name: str
    value: Any
    steps: list[Step]
    target: int | None = None


class Account(Struct):
    """Each figure is listed once, and referred to by its index."""

    version: int
    figures: list[Figure]
    results: list[int]
    others: list[int]
    """The changes, the rules that spoke, and the dice that led to none of these."""
    targets: list[str]
    """What to call each, if there are several."""
    note: str = ""
