"""One request under one set of rules, on any dice."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from msgspec import Struct

from housebook.engine.lookups import giving
from housebook.engine.program import Program
from housebook.engine.record import effects_of, facts_of
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.model.rules import Rule
from housebook.service.differences import Outcome, outcome_of_record


class Run(Struct, frozen=True):
    resolution: Resolution | None
    record: dict[str, Any]
    """Its changes, messages and offers. Empty if it failed, or was cut short."""
    failure: HousebookError | None = None
    results: Collection[str] = ()

    def outcome(self) -> Outcome | HousebookError:
        if self.failure:
            return self.failure
        assert self.resolution
        facts = facts_of(self.resolution, self.resolution.program.fact_keys.intersection(self.results))
        return outcome_of_record(self.record | {"facts": facts}, self.results)

    def met(self, packs: set[str], options: set[str]) -> bool:
        """Whether a rule of these packs applied, or one of these options was read."""
        return any(
            any(key in frame for key in options)
            or not packs.isdisjoint([x.rule.pack for x, _, _ in frame.trace])
            for frame in (self.resolution.frames if self.resolution else ())
        )

    def lacks(self) -> str | None:
        return self.failure.path if self.failure and self.failure.code == "missing-value" else None


class Runner:
    """Reading the request and its refusals need no dice, and are done once."""

    def __init__(self, program_for: Callable[[str], Program], request: Request, results: set[str]) -> None:
        self._results = results
        self._start = Run(None, {})
        try:
            read = Resolution(
                program_for(request.action), Request(request.action, request.inputs, request.options)
            )
            self._start = Run(read, {})
            read.check_refusals()
        except HousebookError as error:
            self._start = Run(self._start.resolution, {}, error)

    def run(self, seed: int) -> Run:
        if self._start.failure or not self._start.resolution:
            return self._start
        resolution = self._start.resolution.with_seed(seed)
        try:
            return Run(resolution, effects_of(resolution), None, self._results)
        except HousebookError as error:
            return Run(resolution, {}, error)

    def cut_short(self, seed: int, rules: list[Rule]) -> Run | None:
        """A run that goes only far enough to show that none of these rules can apply. None if one may."""
        if self._start.failure or not self._start.resolution:
            return None
        resolution = self._start.resolution.with_seed(seed)
        conditions = resolution.program.conditions
        with suppress(HousebookError, RecursionError):
            if not any(conditions[rule](frame) for rule in rules for frame in resolution.frames):
                return Run(resolution, {})
        return None


def watching(program: Program, options: set[str]) -> Program:
    """A copy whose frames hold these options only once they have been read."""
    if not options:
        return program
    copy = Program(program.rules, program.action, program.compiler)
    for key in options:
        copy.computers[key] = giving(copy.option_values.pop(key))
    return copy
