"""The rule language has no square root, so this is a job for Python."""

from math import isqrt


def straight_line(across: int, up: int) -> int:
    """The distance to a point so far across and so far up or down, rounded down."""
    if across < 0:
        raise ValueError(f"a distance across cannot be {across}")
    return isqrt(across**2 + up**2)
