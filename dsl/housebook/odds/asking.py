"""Answering a question: which steps to walk, how often, and what the weights then mean."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from msgspec import Struct

from housebook.engine.program import Programs
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.model.expressions import Read
from housebook.odds.answer import Answer, Round, Sample
from housebook.odds.budget import Budget
from housebook.odds.chances import distribution_of, refusals_of
from housebook.odds.names import Subject, subjects_of
from housebook.odds.plan import Step
from housebook.odds.plan_action import ActionPlanner
from housebook.odds.plan_repeats import Repeated
from housebook.odds.states import Weights
from housebook.odds.walk_exact import ExactWalk
from housebook.odds.walk_sampled import SampledWalk

CUT_OFF_RARITY = 10**9
"""What is cut off from all the open-ended dice of a question happens less often than once in this many."""
_LARGEST_BATCH = 2_000
_VALUES_IN_A_BATCH = 1_000_000


class _Route(Struct, frozen=True):
    """Variables that one walk answers, with the steps and the carried fields that they need."""

    wanted: list[str]
    steps: list[Step]
    carried: dict[str, str]


def odds(programs: Programs, request: Request, of: Any = None) -> dict[str, Any]:
    """Exact odds as JSON. `of` is a list of names; without it, the action's results."""
    return Question(programs, request, of).exact().to_json()


class Question:
    def __init__(self, programs: Programs, request: Request, of: Any = None, repeat: int = 1) -> None:
        self._resolution = resolution = Resolution(programs.named(request.action), request)
        self._repeat = repeat
        self._start: dict[str, Any] = {}
        self._carried: dict[str, str] = {}
        self._refusal: list[str] = []
        subjects = subjects_of(resolution, of)
        resolution.check_refusals()
        with resolution.working_on(resolution.frames[0]):
            self._variables = self._plan_once(subjects) if repeat == 1 else self._plan_repeats(subjects)

    def exact(self) -> Answer:
        budget, weights = Budget(), [dict[str, Weights]() for _ in range(self._repeat)]
        for route in self._separate_routes():
            for each, more in zip(weights, self._walk(route, budget), strict=True):
                each |= more
        return self._answer(weights, None)

    def sampled(self, trials: int, progress: Callable[[int, int], None] | None = None) -> Answer:
        """`progress` is told how many trials were done before each batch, and after it."""
        route = self._route([*self._variables.values(), *self._refusal])
        chance = Random(self._resolution.seed)
        counts = [{name: Counter[Any]() for name in route.wanted} for _ in range(self._repeat)]
        batch = min(_LARGEST_BATCH, 1 + _VALUES_IN_A_BATCH // len(route.steps))
        for done in range(0, trials, batch):
            size = min(batch, trials - done)
            walk = SampledWalk(self._plan, self._start_of(route), size, chance)
            for each in counts:
                for name, weights in walk.run(route.steps, route.wanted, route.carried).items():
                    each[name].update(weights)
            if progress:
                progress(done, done + size)
        return self._answer([dict(each) for each in counts], Sample(trials, self._resolution.seed))

    def _walk(self, route: _Route, budget: Budget) -> Iterator[dict[str, Weights]]:
        rarity = CUT_OFF_RARITY * self._repeat * sum(step.rolls for step in route.steps)
        walk = ExactWalk(self._plan, self._start_of(route), rarity, budget)
        for done in range(1, self._repeat):
            spent, size = budget.spent, walk.size()
            yield walk.run(route.steps, route.wanted, route.carried)
            # Work grows with the states, which seldom get fewer. The first repeat is too small to judge by.
            growth = walk.size() / size if done > 1 and size else 1
            budget.foresee(int((budget.spent - spent) * growth) * (self._repeat - done))
        yield walk.run(self._plan.steps_for(route.wanted), route.wanted, {})

    def _plan_once(self, subjects: list[Subject]) -> dict[Subject, str]:
        planner = ActionPlanner(self._resolution)
        self._plan = planner.plan
        return {each: planner.variable(planner.value_of(each)) for each in subjects}

    def _plan_repeats(self, subjects: list[Subject]) -> dict[Subject, str]:
        repeated = Repeated(self._resolution)
        self._plan, self._start, self._carried = repeated.planner.plan, repeated.start, repeated.carried
        self._refusal = [repeated.refusal.key] if isinstance(repeated.refusal, Read) else []
        return {each: repeated.variable(each) for each in subjects}

    def _separate_routes(self) -> list[_Route]:
        """Apart, names keep their states small. Those that need the same fields carried go together."""
        groups: dict[Any, list[str]] = {}
        for name in [*self._variables.values(), *self._refusal]:
            fields = frozenset(self._route([name]).carried) if self._carried else None
            groups.setdefault(fields or name, []).append(name)
        return [self._route(names) for names in groups.values()]

    def _route(self, wanted: list[str]) -> _Route:
        carried: dict[str, str] = {}
        while True:
            steps = self._plan.steps_for([*wanted, *carried.values()])
            read = {
                name: self._carried[name] for step in steps for name in step.reads if name in self._carried
            }
            if len(read) == len(carried):
                return _Route(wanted, steps, carried)
            carried = read

    def _start_of(self, route: _Route) -> dict[str, Any]:
        return {name: self._start[name] for name in route.carried}

    def _answer(self, weights: list[dict[str, Weights]], sample: Sample | None) -> Answer:
        rounds = []
        for number, each in enumerate(weights, 1):
            when = f" on repeat {number}" if self._repeat > 1 else ""
            of = {
                subject.name: distribution_of(self._resolution, subject, each[name], when, sample)
                for subject, name in self._variables.items()
            }
            rounds.append(Round(of, refusals_of(each[self._refusal[0]]) if self._refusal else {}))
        return Answer(self._resolution.program.action.key, rounds, sample)
