"""One request under two sets of rules, many times over, with both meeting the same dice."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import cycle, islice
from random import Random
from typing import Any

from msgspec import Struct

from housebook.engine.record import effects_of, facts_of
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.engine.roller import Roller
from housebook.errors import HousebookError
from housebook.model.expressions import Expression, FieldRead, Read, place_of, walk
from housebook.model.paths import split_place
from housebook.model.rules import Action
from housebook.ruleset import RuleSet, programs_of
from housebook.service.differences import Difference, Outcome, differences, outcome_of_record
from housebook.service.fitting import fitted, misreading
from housebook.service.impact_cases import Cases, identity
from housebook.service.layers import only_adds

_SEEDS = 10**6
_MOST_SIDES = 20
_MOST_BORROWED = 12
_PLAIN_DIE = re.compile(r"1D(\d+)")


class Run(Struct, frozen=True):
    resolution: Resolution | None
    record: dict[str, Any]
    """Its changes, messages and offers. Empty if it failed."""
    failure: HousebookError | None = None
    results: Collection[str] = ()

    def outcome(self) -> Outcome | HousebookError:
        if self.failure:
            return self.failure
        assert self.resolution
        facts = facts_of(self.resolution, self.resolution.program.fact_keys.intersection(self.results))
        return outcome_of_record(self.record | {"facts": facts}, self.results)

    def packs(self) -> set[str]:
        """Those whose rules applied."""
        frames = self.resolution.frames if self.resolution else ()
        return {cause.rule.pack for frame in frames for cause, _, _ in frame.trace}

    def lacks(self) -> str | None:
        return self.failure.path if self.failure and self.failure.code == "missing-value" else None


class Trial(Struct, frozen=True):
    request: Request
    then: Run | None
    """None if the other rules have no such action, or cannot take it without something that they lack."""
    now: Run
    weight: int
    """A request that rolls no dice is run once, and stands for all its trials."""
    differences: list[Difference]


class _IncompleteError(Exception):
    """The request lacks a value, through no fault of the pack."""


class Trials:
    def __init__(self, rules: RuleSet, other: RuleSet | None, cases: Cases, own: set[str], seed: int) -> None:
        """`own` names the packs that are on trial."""
        self._rules, self._other, self._cases = rules, other, cases
        self._chance = Random(seed)
        self._spare_seeds = defaultdict[tuple[str, int | None, str, int], list[int]](list)
        self._own_reads = cache(lambda action: _paths_read(programs_of(rules).named(action).action, own))
        self._tried: set[str] = set()
        self._own = own
        self._only_adds = other is not None and only_adds(rules, other)

    def of(self, request: Request, count: int) -> list[Trial]:
        """None of a request that has been tried, or that no change can reach."""
        action = programs_of(self._rules).rules.actions.get(request.action)
        if action and self._only_adds and self._own.isdisjoint(each.pack for each in action.rules.values()):
            return []
        for _ in range(_MOST_BORROWED):
            if (key := identity(request)) in self._tried:
                break
            self._tried.add(key)
            try:
                return list(self._trials(request, count))
            except _IncompleteError as gap:
                if (fuller := self._cases.completed(request, *gap.args)) is None:
                    return list(self._trials(request, count, skips_gaps=True))
                request = fuller
        return []

    def share_failing(self, request: Request, count: int) -> Fraction:
        """How often the pack fails on a request that has been completed."""
        trials = list(self._trials(request, count, skips_gaps=True))
        return Fraction(
            sum(each.weight for each in trials if not each.now.record),
            sum(each.weight for each in trials) or 1,
        )

    def _trials(self, request: Request, count: int, skips_gaps: bool = False) -> Iterator[Trial]:
        rules, other = self._rules, self._other
        theirs, left_out = fitted(other, request, rules) if other else (request, [])
        ours = fitted(rules, request, other)[0] if other else request
        if other and (misread := misreading(other, theirs)):
            other = None
            if misread.code != "unknown-action" and misreading(rules, ours):
                return
        if other is None and misreading(rules, ours):
            return
        sides = [programs_of(each).rules.actions.get(ours.action) for each in (rules, other) if each]
        results = {name for action in sides if action for name in action.results}
        unknown = [each.partition("=")[0].removesuffix(".from") for each in left_out]
        run_ours = _runner(rules, ours, results)
        run_theirs = _runner(other, theirs, results) if other else None

        def trial(seed: int, weight: int) -> Trial:
            now = run_ours(seed)
            is_untouched = (
                self._only_adds and not left_out and now.record and self._own.isdisjoint(now.packs())
            )
            then = None if run_theirs is None else now if is_untouched else run_theirs(seed)
            if then and (missing := then.lacks()):
                if not any(f"{missing}.".startswith(f"{path}.") for path in unknown):
                    raise _IncompleteError(missing)
                then = None
            if (missing := now.lacks()) and not (
                then and split_place(missing)[0] in self._own_reads(ours.action)
            ):
                raise _IncompleteError(missing)
            found = [] if then is now else differences(then.outcome() if then else Outcome({}), now.outcome())
            return Trial(Request(ours.action, ours.inputs, ours.options, seed=seed), then, now, weight, found)

        def whole(seeds: Iterable[int], weight: int) -> Iterator[Trial]:
            for seed in seeds:
                try:
                    yield trial(seed, weight)
                except _IncompleteError:
                    if not skips_gaps:
                        raise

        if (probe := next(whole(islice(iter(self._seed, None), _MOST_SIDES), count), None)) is None:
            return
        rolled = [run.resolution for run in (probe.then, probe.now) if run and run.resolution]
        if rolling := next((each for each in rolled if each.roller.made), None):
            yield from whole(islice(self._even_seeds(rolling), count), 1)
        else:
            yield probe

    def _seed(self) -> int:
        # Of Random's methods, only `random` gives the same numbers in every version of Python.
        return int(self._chance.random() * _SEEDS)

    def _even_seeds(self, resolution: Resolution) -> Iterator[int]:
        """Where the first roll is one small die, seeds that show each of its faces in turn."""
        name, first = next(iter(resolution.roller.made.items()))
        die = _PLAIN_DIE.fullmatch(first["dice"])
        if not die or int(die[1]) > _MOST_SIDES:
            yield from iter(self._seed, None)
            return
        key, place = split_place(name)
        node = resolution.program.action.nodes[key]
        assert node.default is not None
        dice = resolution.program.compiler.compile(node.default)(resolution.frames[(place or 1) - 1])
        for face in cycle(sorted(range(1, int(die[1]) + 1), key=lambda _: self._chance.random())):
            while not (seeds := self._spare_seeds[key, place, die[0], face]):
                seed = self._seed()
                self._spare_seeds[key, place, die[0], Roller({}, seed).total(node, place, dice)].append(seed)
            yield seeds.pop()


def _runner(rules: RuleSet, request: Request, results: set[str]) -> Callable[[int], Run]:
    """Runs the request on any seed. Reading it and its refusals need no dice, and are done once."""
    read = None
    try:
        plain = Request(request.action, request.inputs, request.options)
        read = Resolution(programs_of(rules).named(request.action), plain)
        read.check_refusals()
    except HousebookError as error:
        stopped = Run(read, {}, error)
        return lambda seed: stopped

    def run(seed: int) -> Run:
        resolution = read.with_seed(seed)
        try:
            return Run(resolution, effects_of(resolution), None, results)
        except HousebookError as error:
            return Run(resolution, {}, error)

    return run


def _paths_read(action: Action, packs: set[str]) -> set[str]:
    """The inputs and fields that these packs' own lines need."""
    written: list[Expression] = []
    for node in action.nodes.values():
        is_changed = node.kind == "field" and any(each.rule.pack in packs for each in node.adjustments())
        if node.pack in packs or is_changed:
            written += filter(None, (node.guard, node.otherwise, node.default))
        written += (each.value for each in node.adjustments() if each.rule.pack in packs)
    written += (rule.condition for rule in action.rules.values() if rule.pack in packs and rule.condition)
    written += (part for each in action.effects if each.rule.pack in packs for part in each.expressions())
    reads = (each for whole in written for each in walk(whole) if isinstance(each, Read | FieldRead))
    return {".".join(place_of(each) or ()) for each in reads if not each.lenient}
