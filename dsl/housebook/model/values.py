"""Values while rules run, and their spellings in JSON and in messages.

A value is an int, a Fraction, a bool, a str (text or a choice), Dice, a Record, or None for `nothing`.
"""

from fractions import Fraction
from typing import Any

from housebook import limits
from housebook.dice.value import Dice
from housebook.errors import HousebookError


class Record(dict[str, Any]):
    """Never changed once made. A field that has no default and was not given is not in it."""

    __slots__ = ("_hash", "given", "size")
    _hash: int

    def __init__(self, defaults: dict[str, Any], given: dict[str, Any]) -> None:
        dict.__init__(self, defaults, **given)
        self.given = given
        # Records that hold each other twice over would otherwise grow without bound when written out.
        self.size = 1
        for value in given.values():
            if type(value) is Record:
                self.size += value.size
        if self.size > limits.NESTED_RECORDS:
            raise HousebookError("limit", f"A record can hold {limits.NESTED_RECORDS} others at most.")

    def changed(self, key: str, value: Any) -> "Record":
        """A copy with one other value. Fights make many, so this skips what it can of making one anew."""
        if type(value) is Record:
            return Record(self, self.given | {key: value})
        copy = Record.__new__(Record)
        dict.update(copy, self)
        copy[key], copy.given, copy.size = value, {**self.given, key: value}, self.size
        return copy

    def __hash__(self) -> int:  # type: ignore[override]
        """Kept, as the odds ask for it in every state."""
        try:
            return self._hash
        except AttributeError:
            self._hash = hash(frozenset(self.items()))
            return self._hash


class PerTarget(tuple[Any, ...]):
    """An input that was given a value for each target. None leaves one to its default."""

    __slots__ = ()

    def at(self, place: int | None) -> Any:
        return self[(place or 1) - 1]


def to_json(value: Any) -> Any:
    """The value as a request would give it."""
    kind = type(value)
    if kind in _PLAIN:
        return value
    if kind is Record:
        return {key: each if type(each) in _PLAIN else to_json(each) for key, each in value.given.items()}
    if kind is Fraction:
        return value.numerator if value.denominator == 1 else str(value)
    if kind is PerTarget:
        return list(map(to_json, value))
    return str(value) if kind is Dice else value


_PLAIN = frozenset({int, bool, str, type(None)})


def spell(value: Any) -> str:
    """A value, or its JSON form, as a rule file would write it."""
    if value is None:
        return "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return (
            f"({', '.join(f'{key} = {spell(each)}' for key, each in getattr(value, 'given', value).items())})"
        )
    return str(value)
