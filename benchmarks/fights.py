"""What a simulated action costs, and how a simulation grows with its trials and its combatants."""

import time
import tracemalloc
from collections.abc import Iterator
from typing import Any

from speed import against_d20
from timing import Pair, Timer, in_turns
from workload import INPUTS, PACK

import housebook
from housebook.fights.bout import Watcher
from housebook.fights.plan import read_plan
from housebook.fights.roster import Roster
from housebook.fights.trials import played, tallied
from housebook.ruleset import RuleSet, programs_of

_SEED = 1
_FEW_TRIALS, _FEW_COMBATANTS = 300, 20
# Of two runs, the longer meets more lengths of fight, and the longest single one.
_SAME_MEMORY = 1.1


def rows() -> Iterator[Pair]:
    rules = housebook.load(PACK)
    squads = _roster(rules, 6)
    work = "One action in a simulated Rifts fight, with its share of each round's upkeep"
    yield against_d20(work, 1.5, _per_action(squads, 10))
    large, small = (_peak(rules, trials) for trials in (10 * _FEW_TRIALS, _FEW_TRIALS))
    yield Pair(
        f"{10 * _FEW_TRIALS:,} fights: memory", f"{_FEW_TRIALS} fights", _SAME_MEMORY, large, small, "B"
    )
    many, few = (_roster(rules, count, rounds=3) for count in (10 * _FEW_COMBATANTS, _FEW_COMBATANTS))
    times = in_turns(_per_round(many, 1), _per_round(few, 10), 5)
    yield Pair(f"A round of {10 * _FEW_COMBATANTS} combatants", f"A round of {_FEW_COMBATANTS}", 12, *times)


def _roster(rules: RuleSet, combatants: int, rounds: int = 100) -> Roster:
    """Two equal sides, who all make the attack of the other benchmarks, and dodge it."""
    member = {
        "stats": INPUTS["target"] | {"training": "expert", "level": 4},
        "count": combatants // 2,
        "does": {"action": "attack", "inputs": {key: INPUTS[key] for key in ("weapon", "ammo", "mode")}},
        "answers": {"defense": INPUTS["defense"]},
        "aims_at": "random",
    }
    return Roster(programs_of(rules), read_plan({"sides": {"A": member, "B": member}, "max_rounds": rounds}))


class _Counter(Watcher):
    turns = 0

    def takes_turn(self, who: Any) -> None:
        self.turns += 1


def _per_action(roster: Roster, trials: int) -> Timer:
    counter = _Counter()
    for trial in range(trials):
        played(roster, _SEED, trial, counter)
    return _timer(roster, trials, counter.turns)


def _per_round(roster: Roster, trials: int) -> Timer:
    return _timer(roster, trials, sum(played(roster, _SEED, trial).round.number for trial in range(trials)))


def _timer(roster: Roster, trials: int, pieces: int) -> Timer:
    def timer() -> float:
        start = time.process_time()
        for trial in range(trials):
            played(roster, _SEED, trial)
        return (time.process_time() - start) / pieces

    return timer


def _peak(rules: RuleSet, trials: int) -> float:
    """From reading the fight to its figures."""
    tracemalloc.start()
    tallied(_roster(rules, 6), _SEED, trials, lambda: None)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
