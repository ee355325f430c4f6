"""Answering a question: which steps to walk, how often, and what the weights then mean."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from housebook.engine.program import Programs
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.model.expressions import Read
from housebook.odds.answer import Answer, Round, Sample
from housebook.odds.budget import Budget
from housebook.odds.chances import distribution_of, refusals_of
from housebook.odds.names import Subject, subjects_of
from housebook.odds.plan_action import ActionPlanner
from housebook.odds.plan_repeats import Repeated
from housebook.odds.routes import Route, route_to
from housebook.odds.states import Weights
from housebook.odds.walk_exact import ExactWalk, rarity_for
from housebook.odds.walk_sampled import SampledWalk, batch_for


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
        walk = SampledWalk(self._plan, route, Random(self._resolution.seed))
        counts = [{name: Counter[Any]() for name in route.wanted} for _ in range(self._repeat)]
        batch = batch_for(route.steps)
        for done in range(0, trials, batch):
            size = min(batch, trials - done)
            walk.begin(size)
            for each in counts:
                for name, weights in walk.run(route.carried).items():
                    each[name].update(weights)
            if progress:
                progress(done, done + size)
        return self._answer([dict(each) for each in counts], Sample(trials, self._resolution.seed))

    def _walk(self, route: Route, budget: Budget) -> Iterator[dict[str, Weights]]:
        walk = ExactWalk(self._plan, route.start, rarity_for(route.steps, self._repeat), budget)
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

    def _separate_routes(self) -> list[Route]:
        """Apart, names keep their states small. Those that need the same fields carried go together."""
        groups: dict[Any, list[str]] = {}
        for name in [*self._variables.values(), *self._refusal]:
            fields = frozenset(self._route([name]).carried) if self._carried else None
            groups.setdefault(fields or name, []).append(name)
        return [self._route(names) for names in groups.values()]

    def _route(self, wanted: list[str]) -> Route:
        return route_to(wanted, self._plan, self._start, self._carried)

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
