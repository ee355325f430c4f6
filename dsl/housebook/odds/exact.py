"""Walking a plan through every way that the dice can fall.

Variables that share no roll stay in separate sets of states until a step reads both. Whatever needs no such
join is worked out first, and a variable is forgotten once its last reader has run, so that states merge.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from math import prod
from typing import Any

from housebook.odds.budget import Budget
from housebook.odds.plan import CUT_OFF, Plan, Step, any_failure
from housebook.odds.states import States
from housebook.odds.totals import Weights, totals_of

# What it costs to run a step's closure, against carrying one state through the step.
_CLOSURE_WORK = 10
_WORTH_MERGING = 2


class ExactWalk:
    def __init__(self, plan: Plan, start: Mapping[str, Any], rarity: int, budget: Budget) -> None:
        self._plan = plan
        self._rarity = rarity
        self._budget = budget
        self._states = {name: States({name: [value]}, [1], 1) for name, value in start.items()}
        self._failing = {name for name, value in start.items() if isinstance(value, Exception)}

    def run(
        self, steps: list[Step], wanted: Collection[str], carried: Mapping[str, str]
    ) -> dict[str, Weights]:
        """The weights of the `wanted` variables. Each key of `carried` then takes its value's place."""
        readers = Counter([*(name for step in steps for name in step.reads), *carried.values()])
        schedule = _Schedule(steps)
        answers = {}
        while step := self._cheapest(schedule):
            states, shrinks = self._take(step)
            if step.name in wanted:
                self._budget.weigh(len(states), states.total)
                answers[step.name] = states.weights_of(step.name)
            readers.subtract(step.reads)
            for name in (*step.reads, step.name):
                if not readers[name]:
                    self._states.pop(name).forget(name)
            if shrinks and not any(readers[name] for name in step.reads):
                states.merge(self._budget)
            schedule.done(step)
        self._carry(carried)
        return answers

    def _cheapest(self, schedule: "_Schedule") -> Step | None:
        for step in reversed(schedule.ready):
            if len(self._sets_read(step)) <= (0 if step.rolls else 1):
                return step
        for states in dict.fromkeys(self._states.values()):
            states.merge(self._budget)
        return min(schedule.ready, key=lambda step: prod(map(len, self._sets_read(step))), default=None)

    def _sets_read(self, step: Step) -> Collection[States]:
        return dict.fromkeys(map(self._states.__getitem__, step.reads))

    def _take(self, step: Step) -> tuple[States, bool]:
        """The states with the step's variable added, and whether it has far fewer values than it read."""
        states = self._joined(self._sets_read(step))
        self._budget.spend(len(states))
        rows = dict.fromkeys(states.rows(step.reads))
        self._budget.spend(len(rows) * _CLOSURE_WORK)
        outcomes = self._plan.work_out(step, rows, not self._failing.isdisjoint(step.reads))
        states.columns[step.name] = list(map(outcomes.__getitem__, states.rows(step.reads)))
        values = dict.fromkeys(outcomes.values())
        if any_failure(values):
            self._failing.add(step.name)
        if step.rolls:
            self._roll(step.name, states, values)
        self._states[step.name] = states
        return states, not step.rolls and len(values) * _WORTH_MERGING < len(rows)

    def _joined(self, sets: Collection[States]) -> States:
        if not sets:
            return States({}, [1], 1)
        largest, *others = sorted(sets, key=len, reverse=True)
        for other in others:
            largest.join(other, self._budget)
            self._states |= dict.fromkeys(other.columns, largest)
        return largest

    def _roll(self, name: str, states: States, kinds: Collection[Any]) -> None:
        totals = {
            dice: {dice: 1} if isinstance(dice, Exception) else totals_of(dice, self._rarity, self._budget)
            for dice in kinds
        }
        if any(CUT_OFF in each for each in totals.values()):
            self._failing.add(name)
        states.branch(name, totals, self._budget)

    def _carry(self, carried: Mapping[str, str]) -> None:
        for before, after in carried.items():
            states = self._states[before] = self._states.pop(after)
            states.columns[before] = states.columns.pop(after)
            if after in self._failing:
                self._failing.add(before)


class _Schedule:
    """The steps that have all that they read."""

    def __init__(self, steps: list[Step]) -> None:
        self._readers: dict[str, list[Step]] = {step.name: [] for step in steps}
        self._lacking = dict.fromkeys(steps, 0)
        for step in steps:
            for name in step.reads:
                if name in self._readers:
                    self._readers[name].append(step)
                    self._lacking[step] += 1
        self.ready = [step for step in steps if not self._lacking[step]]

    def done(self, step: Step) -> None:
        self.ready.remove(step)
        for reader in self._readers[step.name]:
            self._lacking[reader] -= 1
            if not self._lacking[reader]:
                self.ready.append(reader)
