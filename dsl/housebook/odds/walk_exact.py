"""Walking a plan through every way that the dice can fall.

Variables that share no roll stay in separate sets of states until a step reads both. Whatever needs no such
join is worked out first, and a variable is forgotten once its last reader has run, so that states merge.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from math import prod
from typing import Any

from msgspec.structs import replace

from housebook.dice.figures import TOTAL, Figure, Joint
from housebook.dice.value import Dice
from housebook.odds.budget import CLOSURE_WORK, Budget
from housebook.odds.plan import CUT_OFF, Plan, Reading, Step, any_failure, figures_read
from housebook.odds.schedule import Schedule
from housebook.odds.states import States, Weights, summed

# States are merged at once after a step that turns this many rows into each of its values.
_WORTH_MERGING = 2
CUT_OFF_RARITY = 10**9
"""What is cut off from all the open-ended dice of a question happens less often than once in this many."""


def rarity_for(steps: list[Step], repeats: int) -> int:
    return CUT_OFF_RARITY * repeats * sum(step.rolls for step in steps)


class ExactWalk:
    def __init__(self, plan: Plan, start: Mapping[str, Any], rarity: int, budget: Budget) -> None:
        self._plan = plan
        self._rarity = rarity
        self._budget = budget
        self._states = {name: States({name: [value]}, [1], 1) for name, value in start.items()}
        self._failing = {name for name, value in start.items() if isinstance(value, Exception)}
        self._readers = Counter[str]()
        self._figures: dict[str, tuple[Figure, ...]] = {}

    def run(
        self, steps: list[Step], wanted: Collection[str], carried: Mapping[str, str]
    ) -> dict[str, Weights]:
        """The weights of the `wanted` variables. Each key of `carried` then takes its value's place."""
        self._readers = Counter([*(name for step in steps for name in step.reads), *carried.values()])
        for name in [name for name in self._states if not self._readers[name]]:
            self._states.pop(name).forget(name)
        self._figures = figures_read(steps)
        schedule, answers = Schedule(steps), {}
        while step := self._cheapest(schedule.ready):
            states, shrinks = self._take(step)
            if step.name in wanted:
                self._budget.weigh(len(states), states.total)
                answers[step.name] = states.weights_of(step.name)
                self._budget.reduce(len(answers[step.name]), states.total)
            if self._forget_unread(step) and shrinks:
                states.merge(self._budget)
            schedule.done(step)
        self._carry(carried)
        return answers

    def keep_false(self, name: str) -> None:
        """Go on with only the states in which this carried variable is `no`. Other sets are independent."""
        states = self._states.pop(name)
        states.keep_false(name)
        states.merge(self._budget)

    def size(self) -> int:
        """How many states are held."""
        return sum(map(len, dict.fromkeys(self._states.values())))

    def _merge_all(self) -> None:
        self._budget.spend(len(self._states))
        for states in dict.fromkeys(self._states.values()):
            states.merge(self._budget)

    def _cheapest(self, ready: list[Step]) -> Step | None:
        for step in reversed(ready):
            if len(self._sets_read(step)) <= (0 if step.rolls else 1):
                return step
        self._budget.spend(len(ready))
        self._merge_all()
        return min(ready, key=lambda step: prod(map(len, self._sets_read(step))), default=None)

    def _sets_read(self, step: Step) -> Collection[States]:
        return dict.fromkeys(map(self._states.__getitem__, step.reads))

    def _take(self, step: Step) -> tuple[States, bool]:
        """The states with the step's variable added, and whether it has far fewer values than it read."""
        sets = self._sets_read(step)
        if len(sets) > 1 and not step.rolls and (spent := self._last_read_by(step, sets)):
            states = self._joined([each for each in sets if each is not spent])
            self._sum_over(spent, step, states)
            return states, False
        states = self._joined(sets)
        self._budget.spend(len(states))
        rows = dict.fromkeys(states.rows(step.reads))
        outcomes = self._work_out(step, rows, len(rows))
        states.columns[step.name] = list(map(outcomes.__getitem__, states.rows(step.reads)))
        self._states[step.name] = states
        values = dict.fromkeys(outcomes.values())
        if step.rolls:
            self._roll(step.name, states, values)
        return states, not step.rolls and len(values) * _WORTH_MERGING < len(rows)

    def _work_out(self, step: Step, rows: Iterable[tuple[Any, ...]], count: int) -> dict[Any, Any]:
        self._budget.spend(count * CLOSURE_WORK)
        outcomes = self._plan.work_out(step, rows, not self._failing.isdisjoint(step.reads))
        if any_failure(outcomes.values()):
            self._failing.add(step.name)
        return outcomes

    def _last_read_by(self, step: Step, sets: Collection[States]) -> States | None:
        """The largest of the sets that nothing will read after this step."""
        last = {name for name in step.reads if self._readers[name] == 1}
        return max((each for each in sets if each.columns.keys() <= last), key=len, default=None)

    def _sum_over(self, spent: States, step: Step, states: States) -> None:
        """Take a step without a join: a D100 under a number makes two states of each, and not a hundred."""
        own = tuple(name for name in step.reads if name not in spent.columns)
        self._budget.spend(len(states))
        states.columns[step.name] = list(states.rows(own))
        self._states[step.name] = states
        rows, others = dict.fromkeys(states.columns[step.name]), list(spent.rows(spent.columns))
        self._budget.foresee(len(rows) * len(others) * CLOSURE_WORK)
        ordered, totals = replace(step, reads=(*own, *spent.columns)), {}
        for row in rows:
            both = [row + other for other in others]
            outcomes = self._work_out(ordered, both, len(both))
            totals[row] = summed(map(outcomes.__getitem__, both), spent.weights)
        states.branch(step.name, totals, self._budget)

    def _joined(self, sets: Collection[States]) -> States:
        largest, *others = sorted(sets, key=len, reverse=True) or [States({}, [1], 1)]
        for other in others:
            largest.join(other, self._budget)
            self._states |= dict.fromkeys(other.columns, largest)
        return largest

    def _roll(self, name: str, states: States, kinds: Collection[Any]) -> None:
        totals = {
            dice: {dice: 1} if isinstance(dice, Exception) else self._weights(name, dice) for dice in kinds
        }
        if any(CUT_OFF in each for each in totals.values()):
            self._failing.add(name)
        states.branch(name, totals, self._budget)

    def _weights(self, name: str, dice: Dice) -> Weights:
        """A roll branches on the figures that this walk reads from it, and never on its faces."""
        figures = self._figures.get(name)
        if not figures:
            chances = dice.chances(TOTAL, self._rarity, self._budget)
        elif len(figures) == 1:
            chances = dice.chances(figures[0], self._rarity, self._budget).mapped(
                lambda only: Reading(figures, (only,))
            )
        else:
            chances = dice.chances(Joint(figures), self._rarity, self._budget).mapped(
                partial(Reading, figures)
            )
        lost = chances.ways - chances.weight()
        return dict(chances.weights) | ({CUT_OFF: lost} if lost else {})

    def _forget_unread(self, step: Step) -> bool:
        """Whether all that the step read is now forgotten."""
        for name in step.reads:
            self._readers[name] -= 1
        for name in (*step.reads, step.name):
            if not self._readers[name]:
                self._states.pop(name).forget(name)
        return self._states.keys().isdisjoint(step.reads)

    def _carry(self, carried: Mapping[str, str]) -> None:
        for before, after in carried.items():
            states = self._states[before] = self._states.pop(after)
            states.columns[before] = states.columns.pop(after)
            if after in self._failing:
                self._failing.add(before)
