"""Walking a plan with dice that fall at random, for questions too large to answer exactly."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, filterfalse
from operator import call
from random import Random
from typing import Any

from housebook.dice.figures import Figure, Joint
from housebook.dice.terms import Term
from housebook.dice.throw import Throw
from housebook.dice.value import Dice
from housebook.odds.plan import Plan, Reading, Step, any_failure, figures_read
from housebook.odds.routes import Route
from housebook.odds.states import States, Weights

_LARGEST_BATCH = 2_000
_VALUES_IN_A_BATCH = 1_000_000
_ROWS_REMEMBERED = 300_000


def batch_for(steps: list[Step]) -> int:
    """How many trials to walk at once."""
    return min(_LARGEST_BATCH, 1 + _VALUES_IN_A_BATCH // len(steps))


class SampledWalk:
    """Has a state for each trial, where ExactWalk has one for each possibility."""

    def __init__(self, plan: Plan, route: Route, chance: Random) -> None:
        self._plan, self._steps, self._route = plan, route.steps, route
        self._random = chance.random
        self._figures = figures_read(route.steps)
        self._states = States({}, [], 0)
        self._known = defaultdict[Step, dict[Any, Any]](dict)
        """What each step gave for the rows that it has met: a value, or for a roll, what makes one."""

    def begin(self, trials: int) -> None:
        """Start a new batch."""
        columns = {name: [value] * trials for name, value in self._route.start.items()}
        self._states = States(columns, [1] * trials, trials)

    def run(self, carried: Mapping[str, str]) -> dict[str, Weights]:
        columns = self._states.columns
        for step in self._steps:
            column = self._column(step)
            columns[step.name] = list(map(call, column)) if step.rolls else column
        self._states.columns = {before: columns[after] for before, after in carried.items()}
        return {name: Counter(columns[name]) for name in self._route.wanted}

    def keep_false(self, name: str) -> None:
        """Go on with only the trials in which this carried variable is `no`."""
        self._states.keep_false(name)

    def _column(self, step: Step) -> list[Any]:
        known, rows = self._known[step], partial(self._states.rows, step.reads)
        with suppress(KeyError):
            return list(map(known.__getitem__, rows()))
        if len(known) > _ROWS_REMEMBERED // len(self._steps):
            known.clear()
        new = dict.fromkeys(filterfalse(known.__contains__, rows()))
        outcomes = self._plan.work_out(step, new, any_failure(chain.from_iterable(new)))
        if step.rolls:
            figures = self._figures.get(step.name)
            outcomes = {row: self._roller(figures, dice) for row, dice in outcomes.items()}
        known.update(outcomes)
        return list(map(known.__getitem__, rows()))

    def _roller(self, figures: tuple[Figure, ...] | None, dice: Dice | Exception) -> Callable[[], Any]:
        if isinstance(dice, Exception):
            return lambda: dice
        term = dice.terms[0] if len(dice.terms) == 1 else None
        if figures or type(term) is not Term or term.open_ended or not term.is_simple:
            return partial(self._roll, figures, dice)
        random, count, sides, factor, bonus = self._random, term.count, term.sides, term.factor, dice.bonus

        def plain() -> int:
            """What `_roll` would give, with no faces kept."""
            pips = count
            for _ in range(count):
                pips += int(random() * sides)
            return pips * factor + bonus

        return plain

    def _roll(self, figures: tuple[Figure, ...] | None, dice: Dice) -> int | Reading:
        total, kept = dice.roll(self._draw, Throw())
        return Reading(figures, Joint(figures).read(total, kept)) if figures else total

    def _draw(self, faces: Sequence[int]) -> int:
        # Of Random's methods, only `random` gives the same numbers in every version of Python.
        return faces[int(self._random() * len(faces))]
