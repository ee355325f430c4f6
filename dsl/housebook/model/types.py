"""The types of values."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Number = int | Fraction
Kind = Literal["whole", "number", "yes_no", "text", "dice", "choice", "record", "nothing", "unknown"]

_WORDS = {
    "whole": "a whole number",
    "number": "a number",
    "yes_no": "yes or no",
    "text": "text",
    "dice": "dice",
    "nothing": "nothing",
    "unknown": "unknown",
}


class Type(Struct, frozen=True):
    kind: Kind
    name: str = ""
    """For a choice or a record, its key in the schema."""
    optional: bool = False
    low: Number | None = None
    high: Number | None = None
    unit: str = ""
    """What a number is measured in: a key of `Schema.measures`."""

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("whole", "number")

    @property
    def has_range(self) -> bool:
        return self.low is not None or self.high is not None

    def allows(self, number: Number) -> bool:
        return (self.low is None or number >= self.low) and (self.high is None or number <= self.high)

    def present(self) -> Type:
        return replace(self, optional=False) if self.optional and self.kind != "nothing" else self

    def or_nothing(self) -> Type:
        return self if self.kind == "unknown" else replace(self, optional=True)

    def unbounded(self) -> Type:
        return replace(self, low=None, high=None, unit="") if self.has_range or self.unit else self

    def range_in_words(self) -> str:
        if self.high is None:
            return f"{self.low} or more"
        return f"{self.high} or less" if self.low is None else f"from {self.low} to {self.high}"

    def __str__(self) -> str:
        if self.kind == "choice":
            return f"a choice of `{self.name}`"
        return f"a `{self.name}` record" if self.kind == "record" else _WORDS[self.kind]


WHOLE = Type("whole")
NUMBER = Type("number")
YES_NO = Type("yes_no")
TEXT = Type("text")
DICE = Type("dice")
NOTHING = Type("nothing", optional=True)
UNIT = Type("choice", "unit")
UNKNOWN = Type("unknown")
"""The type of a mistake already reported. It fits anywhere, so the mistake is reported once."""
