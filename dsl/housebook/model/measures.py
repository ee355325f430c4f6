"""Numbers that come with a unit: `1,200 feet (365 m)`, `150'`, `2 miles`."""

import math
import re
from fractions import Fraction

from msgspec import Struct

from housebook.errors import HousebookError
from housebook.model.scalars import read_number, read_text, wrong_type
from housebook.model.types import NUMBER, WHOLE, Number, Type
from housebook.words import listing

_FIGURE = re.compile(r"(?P<figure>[-+−–]?[.,]?\d[\d.,/]*)\s*(?P<unit>[^\d()]*)")
_WITH_REMARK = re.compile(r"(?P<said>[^()]*)\((?P<remark>[^()]*)\)")
_THREE_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def fold_unit(text: str) -> str:
    return re.sub(r"[\s.-]", "", text).casefold()


class Measure(Struct, frozen=True):
    """A unit, with those that convert to it."""

    spelling: str
    worth: dict[str, Fraction]
    """How many of this unit each is, by `fold_unit` of every spelling."""
    kinds: tuple[str, ...]
    """One spelling of each, for messages."""


def parted(text: str) -> tuple[str, str] | None:
    """A figure and whatever follows it, which may be a unit."""
    found = _FIGURE.fullmatch(text.strip())
    return (found["figure"], found["unit"].strip()) if found else None


def read_measured(text: str, wanted: Type, measure: Measure, path: str) -> Number:
    """A whole number that comes from another unit is rounded to the nearest."""
    said = read_text(text, wanted, path).strip()
    if (found := _WITH_REMARK.fullmatch(said)) and _measured(found["remark"], measure):
        said = found["said"]
    if (parts := _measured(said, measure)) is None:
        try:
            return read_number(text, wanted, path)
        except HousebookError as error:
            units = f"Give one figure, alone or followed by {listing(measure.kinds)}"
            help = error.suggestion if re.fullmatch(r"[-+\d.,\s]+", said) else None
            raise wrong_type(text, wanted, path, help or units.removesuffix(".") + ".") from None
    figure, worth = parts
    if _THREE_DECIMALS.fullmatch(figure) and (worth != 1 or wanted.kind == "whole"):
        either = f"Write {figure.replace('.', '')} for thousands, or give fewer or more decimals."
        raise HousebookError(
            "wrong-type", f"{path} is {figure}, which can be read two ways.", path=path, suggestion=either
        )
    if worth == 1:
        return read_number(figure, wanted, path)
    amount = read_number(figure, WHOLE if re.search(r",\d{3}$", figure) else NUMBER, path) * worth
    return read_number(
        math.floor(amount + Fraction(1, 2)) if wanted.kind == "whole" else amount, wanted, path
    )


def _measured(text: str, measure: Measure) -> tuple[str, Fraction] | None:
    if (parts := parted(text)) is None:
        return None
    worth = measure.worth.get(fold_unit(parts[1])) if parts[1] else Fraction(1)
    return (parts[0], worth) if worth else None
