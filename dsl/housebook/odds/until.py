"""Taking an action again and again until a condition holds, and counting how often that was.

Runs that have ended are taken out of the walk, which then holds the chances among those that go on.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any

from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.model.expressions import Constant, Read
from housebook.model.types import WHOLE
from housebook.odds.answer import Answer, Round, Sample
from housebook.odds.budget import ESTIMATE_TRIALS, ESTIMATE_WORK, Budget
from housebook.odds.chances import distribution_of, refusals_of
from housebook.odds.formulas import Asked
from housebook.odds.names import Subject
from housebook.odds.plan_repeats import Repeated
from housebook.odds.routes import route_to
from housebook.odds.states import Weights
from housebook.odds.walk_exact import ExactWalk, rarity_for
from housebook.odds.walk_sampled import SampledWalk, batch_for

TIMES = "times"
_SMALL_BATCH = 500
_REPEATS_FORESEEN = 10
Progress = Callable[[int, int], None]
_Tally = defaultdict[str, Counter[Any]]
"""By variable, the weight of the runs that ended with each value."""


class UntilQuestion:
    def __init__(self, asked: Asked, request: Request, most: int) -> None:
        assert asked.until is not None
        self._resolution = resolution = Resolution(asked.programs.named(request.action), request)
        self._until, self._most = asked.until, most
        resolution.check_refusals()
        with resolution.working_on(resolution.frames[0]):
            repeated = Repeated(resolution)
            self._plan = plan = repeated.planner.plan
            reads = [repeated.refusal.key] if isinstance(repeated.refusal, Read) else []
            reads.append(repeated.variable(asked.until))
            self._ending = plan.add(partial(_first_true, reads), reads)
            """Gives the rule that refuses, or else whether the condition holds."""
            pairs = {each: (self._ending, repeated.variable(each)) for each in asked.of}
        self._variables = {each: plan.add(partial(_all_of, pair), pair) for each, pair in pairs.items()}
        self._route = route_to(
            [self._ending, *self._variables.values()], plan, repeated.start, repeated.carried
        )
        self._carried = self._route.carried | {TIMES: self._ending}

    def best(self, progress: Progress | None = None) -> Answer:
        """Exact if the budget allows, and otherwise from as many trials as another budget pays for."""
        try:
            return self.exact()
        except HousebookError as error:
            if error.code != "too-large":
                raise
        return self.sampled(ESTIMATE_TRIALS, progress, ESTIMATE_WORK)

    def exact(self) -> Answer:
        budget, route, tally = Budget(), self._route, _Tally(Counter)
        walk = ExactWalk(self._plan, route.start, rarity_for(route.steps, self._most), budget)
        going = Fraction(1)
        for count in range(1, self._most + 1):
            spent, size = budget.spent, walk.size()
            weights = walk.run(route.steps, route.wanted, self._carried)
            budget.weigh(sum(map(len, weights.values())), going.denominator)
            if not (going := self._count(tally, weights, going, count)):
                break
            walk.keep_false(TIMES)
            if count > 1 and walk.size() >= size:
                # Growth stops once runs begin to end. States that have settled stay so to the last.
                ahead = (
                    self._most - count if walk.size() == size else min(self._most - count, _REPEATS_FORESEEN)
                )
                budget.foresee((budget.spent - spent) * walk.size() // max(size, 1) * ahead)
        return self._answer(tally, None)

    def sampled(self, trials: int, progress: Progress | None = None, most_work: int | None = None) -> Answer:
        route, tally = self._route, _Tally(Counter)
        walk = SampledWalk(self._plan, route, Random(self._resolution.seed))
        batch = batch_for(route.steps) if most_work is None else min(_SMALL_BATCH, batch_for(route.steps))
        done = work = 0
        while done < trials and (most_work is None or work < most_work):
            size = min(batch, trials - done)
            walk.begin(size)
            going = Fraction(size)
            for count in range(1, self._most + 1):
                work += int(going) * len(route.steps)
                if not (going := self._count(tally, walk.run(self._carried), going, count)):
                    break
                walk.keep_false(TIMES)
            done += size
            if progress:
                progress(done - size, done)
        return self._answer(tally, Sample(done, self._resolution.seed))

    def _count(self, tally: _Tally, weights: dict[str, Weights], going: Fraction, count: int) -> Fraction:
        """Tally the runs that end at this count, of the weight still `going`. Gives what goes on."""
        is_last = count == self._most
        endings = _scaled(weights[self._ending], going)
        goes_on = Fraction() if is_last else endings.pop(False, Fraction())
        for ending, weight in endings.items():
            tally[self._ending][ending] += weight
            tally[TIMES][ending if isinstance(ending, Exception) else count if ending is True else None] += (
                weight
            )
        for name in self._variables.values():
            for pair, weight in _scaled(weights[name], going).items():
                if isinstance(pair, Exception):
                    tally[name][pair] += weight
                elif pair[0] or is_last:
                    tally[name][pair[1]] += weight
        return goes_on

    def _answer(self, tally: _Tally, sample: Sample | None) -> Answer:
        counted = Subject(
            f"`{self._until.name}`", TIMES, None, Constant(WHOLE, self._until.read.span, (), 0), False
        )
        of = {TIMES: distribution_of(self._resolution, counted, dict(tally[TIMES]), "", sample)}
        for subject, name in self._variables.items():
            of[subject.name] = distribution_of(self._resolution, subject, dict(tally[name]), "", sample)
        ended = Round(of, refusals_of(dict(tally[self._ending])))
        return Answer(self._resolution.program.action.key, [ended], sample)


def _first_true(names: list[str], frame: Any) -> str | bool:
    return next(filter(None, map(frame.__getitem__, names)), False)


def _all_of(names: tuple[str, ...], frame: Any) -> tuple[Any, ...]:
    return tuple(frame[name] for name in names)


def _scaled(weights: Weights, whole: Fraction) -> dict[Any, Any]:
    share = whole / sum(weights.values())
    return {value: weight * share for value, weight in weights.items()}
