"""One fight, blow by blow. Each action is resolved again as at the table, for its record."""

from typing import Any

from housebook import limits
from housebook.engine.record import record_of
from housebook.errors import HousebookError
from housebook.fights.bout import Watcher
from housebook.fights.fighter import Fighter
from housebook.fights.roster import Roster
from housebook.fights.running import Holding
from housebook.fights.steps import Path, Step
from housebook.model.values import to_json

Json = dict[str, Any]


class Teller(Watcher):
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self.rounds: list[list[Json]] = []
        self._has_turn: Fighter | None = None
        self._refused: list[str] = []
        self._events = 0

    def round_begins(self, number: int) -> None:
        self.rounds.append([])
        self._has_turn = None

    def takes_turn(self, who: Fighter) -> None:
        self._has_turn, self._refused = who, []

    def acts(self, step: Step, who: Fighter, foe: Fighter | None, inputs: dict[str, Any], seed: int) -> None:
        kind = "turn" if self._has_turn else "opening" if step is self._roster.opening else "repeat"
        record = record_of(step.resolution(inputs, seed))
        whose = {key: each.name for each in (foe, who) if each for key in _slots(step, each is who, foe)}
        results = {key: record["facts"][key] for key in step.program.action.results}
        self._tell(kind, who, target=foe and foe.name, whose=whose, results=results, record=record)

    def is_refused(self, step: Step, who: Fighter, inputs: dict[str, Any], seed: int) -> None:
        self._refused.append(step.refusal(inputs, seed))

    def waits(self, who: Fighter) -> None:
        self._tell("waits", who, reasons=list(dict.fromkeys(self._refused)))

    def runs_out(self, who: Fighter, holding: Holding, path: Path, value: Any) -> None:
        self._tell("runs_out", who, path=".".join(path), after=to_json(value))

    def falls(self, who: Fighter) -> None:
        self._tell("falls", who)

    def _tell(self, kind: str, who: Fighter, **details: Any) -> None:
        self._events += 1
        if self._events > limits.SHOWN_EVENTS:
            message = f"This fight is too long to tell: it has over {limits.SHOWN_EVENTS:,} events."
            raise HousebookError("limit", message, suggestion="Give it a lower `max_rounds`.")
        self.rounds[-1].append({"kind": kind, "who": who.name, **details})


def _slots(step: Step, is_doer: bool, foe: Fighter | None) -> list[str]:
    marks = ("actor", "target") if foe is None else ("actor",) if is_doer else ("target",)
    return [node.key for mark in marks if (node := step.program.action.marked(mark))]
