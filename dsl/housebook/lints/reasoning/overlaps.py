"""Finding the boxes that meet, without comparing every pair."""

from collections.abc import Iterator

from housebook.lints.reasoning.effort import Effort
from housebook.lints.reasoning.ranges import EVERYTHING, Ranges

Box = dict[int, Ranges]
"""The values allowed along each axis. An axis that is left out allows any."""


def overlaps(boxes: list[Box], effort: Effort) -> Iterator[tuple[int, int]]:
    """The places of each two boxes that share a point, lower first."""
    variety: dict[int, set[Ranges]] = {}
    for box in boxes:
        for axis, allowed in box.items():
            variety.setdefault(axis, set()).add(allowed)
    best = max(variety, key=lambda axis: len(variety[axis]), default=0)
    extents = [box.get(best, EVERYTHING).cuts for box in boxes]
    passing: list[int] = []
    for start, index in sorted((cuts[0], index) for index, cuts in enumerate(extents) if cuts):
        passing = [other for other in passing if extents[other][-1] > start]
        if not effort.afford(len(passing)):
            return
        for other in passing:
            if all(allowed & boxes[other].get(axis, EVERYTHING) for axis, allowed in boxes[index].items()):
                yield min(index, other), max(index, other)
        passing.append(index)
