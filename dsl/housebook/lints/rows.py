"""Table rows as sets of values, and those sets in words."""

from math import inf

from housebook.lints.reasoning.overlaps import Box
from housebook.lints.reasoning.ranges import NOTHING, Ranges
from housebook.lints.reasoning.scale import Scale
from housebook.model.expressions import Callee, Row
from housebook.model.types import Type
from housebook.model.values import spell
from housebook.words import listing

_MOST_SHOWN = 6


def box_of(scale: Scale, table: Callee, row: Row) -> Box:
    kinds = table.parameters.values()
    return dict(enumerate(map(scale.matched_by, row.keys, kinds) if row.keys else map(scale.every, kinds)))


def box_in_words(scale: Scale, table: Callee, box: Box) -> str:
    """As the keys of a row would be written."""
    kinds = table.parameters.values()
    return ", ".join(_key(scale, box[axis], kind) for axis, kind in enumerate(kinds))


def values_in(scale: Scale, values: Ranges, kind: Type) -> list[str]:
    found = ["nothing"] if values & NOTHING else []
    for piece in (values - NOTHING).pieces():
        if kind.is_numeric:
            found.append(_range(piece))
        elif piece.is_bounded:
            found += (_value(scale, number, kind) for number in range(piece.low, piece.high + 1))
    return found


def _key(scale: Scale, values: Ranges, kind: Type) -> str:
    if values == scale.every(kind) and not kind.has_range:
        return "anything"
    found = values_in(scale, values, kind)
    return listing(found if len(found) <= _MOST_SHOWN else [*found[:_MOST_SHOWN], "..."]).replace(
        ", ", " or "
    )


def _value(scale: Scale, number: int, kind: Type) -> str:
    word = spell(scale.value(number, kind))
    return f'"{word}"' if kind.kind == "text" else word


def _range(piece: Ranges) -> str:
    (low, excludes_low), (high, includes_high) = piece.cuts
    top = f"{'' if includes_high else 'just under '}{high}"
    if low == -inf:
        return f"up to {top}"
    if high == inf:
        return f"over {low}" if excludes_low else f"{low} or more"
    return str(low) if low == high else f"{'over ' * excludes_low}{low} to {top}"
