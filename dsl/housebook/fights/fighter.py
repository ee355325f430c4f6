"""A combatant in a simulated fight: what it holds, and the times that are running on it."""

from typing import Any

from msgspec import Struct

from housebook.fights.order import Combatant
from housebook.fights.roster import Kind
from housebook.fights.running import Holding
from housebook.fights.steps import Path, Step, value_at, with_field
from housebook.model.values import Record


class Ends(Struct):
    """When a timed field goes back to its default: once all of these have passed."""

    default: Any
    round: int
    """As this one begins; 0 once it has."""
    turns: dict["Fighter", int]
    """Those whose next turn is waited for, each with the last round to wait in."""


class Fighter(Combatant):
    __slots__ = ("clocks", "ends", "gear", "kind")

    def __init__(self, name: str, place: int, kind: Kind) -> None:
        super().__init__(name, place, kind.stats)
        self.kind, self.gear = kind, kind.gear.copy()
        self.clocks: dict[Step, tuple[str, int]] = {}
        """For each repeating action whose condition holds, its input and the round when it is next due."""
        self.ends: dict[tuple[Holding, Path], Ends] = {}

    def record(self, holding: Holding) -> Record:
        return self.stats if holding is None else self.gear[holding]

    def value(self, holding: Holding, path: Path) -> Any:
        return value_at(self.record(holding), path)

    def put(self, holding: Holding, path: Path, value: Any) -> None:
        if holding is None:
            self.stats = with_field(self.stats, path, value)
        else:
            self.gear[holding] = with_field(self.gear[holding], path, value)

    def cancel_ends(self, holding: Holding, path: Path) -> None:
        """Of a field, and of any inside it."""
        for key in [key for key in self.ends if key[0] == holding and key[1][: len(path)] == path]:
            del self.ends[key]
