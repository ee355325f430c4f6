"""Looking back over a finished resolution. Nothing here rolls a die or touches the record."""

from collections.abc import Iterator
from typing import Any

from housebook.engine.resolution import Frame, Resolution
from housebook.model.expressions import Expression
from housebook.model.rules import Adjustment, Node


class Hindsight:
    """What is known for one target. Asking for what was not needed may raise HousebookError."""

    def __init__(self, resolution: Resolution, frame: Frame) -> None:
        self.resolution = resolution
        self.frame = frame
        self.rules = resolution.program.rules
        self.action = resolution.program.action
        self.rolls = dict(resolution.roller.made)
        self._keys = list(frame)
        self._keys_of_others = {key for peer in frame.peers for key in peer}
        self._causes = {cause for cause, _, _ in frame.trace}
        self._causes_of_others = {cause for peer in frame.peers for cause, _, _ in peer.trace}

    def needed(self) -> Iterator[Node]:
        """The values that the action worked out, each after those that it read."""
        return (self.action.nodes[key] for key in self._keys if key in self.action.nodes)

    def was_needed(self, node: Node) -> bool:
        return node.key in self._keys or (not node.per_target and node.key in self._keys_of_others)

    def took_effect(self, cause: object, per_target: bool) -> bool:
        return cause in self._causes or (not per_target and cause in self._causes_of_others)

    def value(self, expression: Expression) -> Any:
        return self.resolution.program.compiler.compile(expression)(self.frame)

    def is_guarded(self, node: Node) -> bool:
        return node.guard is not None and not self.value(node.guard)

    def applied_to(self, node: Node) -> list[tuple[Adjustment, Any]]:
        self.frame[node.key]
        return [
            (cause, value)
            for cause, touched, value in self.frame.trace
            if touched is node and isinstance(cause, Adjustment)
        ]

    def name_of(self, node: Node) -> str:
        """As the record has it."""
        return self.path_of(node.key) if node.kind in ("input", "field") else self.frame.name_of(node)

    def path_of(self, path: str) -> str:
        return self.resolution.path_at(path, self.frame.place)


def look_back(resolution: Resolution) -> list[Hindsight]:
    """One for each target. Call it after the record has been made."""
    resolution.roller.may_roll = False
    return [Hindsight(resolution, frame) for frame in resolution.frames]
