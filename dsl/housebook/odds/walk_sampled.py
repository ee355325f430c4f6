"""Walking a plan with dice that fall at random, for questions too large to answer exactly."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from housebook.dice.figures import Figure, Joint
from housebook.dice.throw import Throw
from housebook.dice.value import Dice
from housebook.odds.plan import Plan, Reading, Step, any_failure, figures_read
from housebook.odds.states import States, Weights

_LARGEST_BATCH = 2_000
_VALUES_IN_A_BATCH = 1_000_000


def batch_for(steps: list[Step]) -> int:
    """How many trials to walk at once."""
    return min(_LARGEST_BATCH, 1 + _VALUES_IN_A_BATCH // len(steps))


class SampledWalk:
    """Has a state for each trial, where ExactWalk has one for each possibility."""

    def __init__(self, plan: Plan, start: Mapping[str, Any], trials: int, chance: Random) -> None:
        self._plan = plan
        self._random = chance.random
        self._states = States({name: [value] * trials for name, value in start.items()}, [1] * trials, trials)

    def run(
        self, steps: list[Step], wanted: Collection[str], carried: Mapping[str, str]
    ) -> dict[str, Weights]:
        states, columns = self._states, self._states.columns
        figures = figures_read(steps)
        failing = {name for name, column in columns.items() if any_failure(column)}
        for step in steps:
            rows = dict.fromkeys(states.rows(step.reads))
            outcomes = self._plan.work_out(step, rows, not failing.isdisjoint(step.reads))
            column = map(outcomes.__getitem__, states.rows(step.reads))
            roll = partial(self._roll, figures.get(step.name))
            columns[step.name] = list(map(roll, column) if step.rolls else column)
            if any_failure(outcomes.values()):
                failing.add(step.name)
        states.columns = {before: columns[after] for before, after in carried.items()}
        return {name: Counter(columns[name]) for name in wanted}

    def keep_false(self, name: str) -> None:
        """Go on with only the trials in which this carried variable is `no`."""
        self._states.keep_false(name)

    def _roll(self, figures: tuple[Figure, ...] | None, dice: Dice | Exception) -> int | Reading | Exception:
        if isinstance(dice, Exception):
            return dice
        total, kept = dice.roll(self._draw, Throw())
        return Reading(figures, Joint(figures).read(total, kept)) if figures else total

    def _draw(self, faces: Sequence[int]) -> int:
        # Of Random's methods, only `random` gives the same numbers in every version of Python.
        return faces[int(self._random() * len(faces))]
