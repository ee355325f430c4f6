"""What was thrown for one roll, face by face."""

from collections.abc import Callable, Sequence

from msgspec import Struct, field

from housebook.dice.figures import Faces

Draw = Callable[[Sequence[int]], int]
"""Gives one of a die's faces: by chance, or as it fell at the table."""


class Thrown(Struct):
    """One die, or one part of a group."""

    value: int
    faces: Faces
    """What a rule that reads the roll's dice sees of it."""
    places: range
    """Where its throws are among the roll's faces."""


class Throw(Struct):
    total: int = 0
    kept: Faces | None = ()
    """None if only the total was given."""
    faces: list[int] = field(default_factory=list)
    """In the order thrown."""
    sides: list[int] = field(default_factory=list)
    own: dict[int, str] = field(default_factory=dict)
    """By place, the dice that have faces of their own."""
    dropped: set[int] = field(default_factory=set)
    """The places of the faces that were rerolled, or not kept."""
    extra: set[int] = field(default_factory=set)
    """The places of the faces that a reroll or an explosion added."""
