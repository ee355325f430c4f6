"""One request under two sets of rules, many times over, with both meeting the same dice."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import cycle, islice
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.engine.roller import Roller
from housebook.model.expressions import Expression, FieldRead, Read, keys_read, place_of, walk
from housebook.model.paths import split_place
from housebook.model.rules import Action
from housebook.ruleset import RuleSet, programs_of
from housebook.service.differences import Difference, Outcome, differences
from housebook.service.fitting import fitted, misreading
from housebook.service.impact.cases import Cases
from housebook.service.impact.runs import Run, Runner, watching
from housebook.service.impact.settings import identity, size_of
from housebook.service.layers import only_adds, options_changed

_SEEDS = 10**6
_MOST_SIDES = 20
_MOST_BORROWED = 12
_PLAIN_DIE = re.compile(r"1D(\d+)")


class Trial(Struct, frozen=True):
    request: Request
    then: Run | None
    """None if the other rules have no such action, or cannot take it without something that they lack."""
    now: Run
    weight: int
    """A request that rolls no dice is run once, and stands for all its trials."""
    differences: list[Difference]
    size: int
    """How much there is to type."""

    def to_request(self) -> dict[str, Any]:
        asked = self.request
        options = {"options": asked.options} if asked.options else {}
        return {"action": asked.action, "inputs": asked.inputs, **options, "seed": asked.seed}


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
        self._options = options_changed(rules, other) if other and self._only_adds else set[str]()
        self._program = cache(lambda name: watching(programs_of(rules).named(name), self._options))
        self._can_reach = cache(lambda action: _can_reach(action, own, self._options))

    def of(self, request: Request, count: int) -> list[Trial]:
        """None of a request that has been tried, or that no change can reach. One with a seed runs once."""
        action = programs_of(self._rules).rules.actions.get(request.action)
        if action and self._only_adds and not self._can_reach(action):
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
        trials = list(self._trials(replace(request, seed=None), count, skips_gaps=True))
        return Fraction(
            sum(each.weight for each in trials if each.now.failure),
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
        size = size_of(ours)
        our_side = Runner(self._program, ours, results)
        their_side = Runner(programs_of(other).named, theirs, results) if other else None

        adds_to_theirs = self._only_adds and their_side is not None and not left_out
        own_rules = [each for each in sides[0].rules.values() if each.pack in self._own] if sides[0] else []

        def trial(seed: int, weight: int, may_stop_early: bool) -> Trial:
            if may_stop_early and (idle := our_side.cut_short(seed, own_rules)):
                return Trial(replace(ours, seed=seed), idle, idle, weight, [], size)
            now = our_side.run(seed)
            is_untouched = adds_to_theirs and now.record and not now.met(self._own, self._options)
            then = None if their_side is None else now if is_untouched else their_side.run(seed)
            if then and (missing := then.lacks()):
                if not any(f"{missing}.".startswith(f"{path}.") for path in unknown):
                    raise _IncompleteError(missing)
                then = None
            if (missing := now.lacks()) and not (
                then and split_place(missing)[0] in self._own_reads(ours.action)
            ):
                raise _IncompleteError(missing)
            found = [] if then is now else differences(then.outcome() if then else Outcome({}), now.outcome())
            return Trial(replace(ours, seed=seed), then, now, weight, found, size)

        def whole(seeds: Iterable[int], weight: int, may_stop_early: bool = False) -> Iterator[Trial]:
            for seed in seeds:
                try:
                    yield trial(seed, weight, may_stop_early)
                except _IncompleteError:
                    if not skips_gaps:
                        raise

        if request.seed is not None:
            yield from whole([request.seed], count)
            return
        if (probe := next(whole(islice(iter(self._seed, None), _MOST_SIDES), count), None)) is None:
            return
        rolled = [run.resolution for run in (probe.then, probe.now) if run and run.resolution]
        if rolling := next((each for each in rolled if each.roller.made), None):
            yield from whole(
                islice(self._even_seeds(rolling), count), 1, adds_to_theirs and not self._options
            )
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


def _can_reach(action: Action, packs: set[str], options: set[str]) -> bool:
    if any(rule.pack in packs for rule in action.rules.values()):
        return True
    spoken = keys_read(*(part for each in action.effects for part in each.expressions()))
    return not options.isdisjoint(spoken.union(*(node.reads for node in action.nodes.values())))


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
