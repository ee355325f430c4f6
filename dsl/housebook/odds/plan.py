"""What is left of an action once a request's inputs are known: steps, each giving one variable.

A plan works every step out in every state, even where `resolve` would have had no need to. So a failure is
a value (the exception itself), and is raised only in a step that reads it.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from housebook.dice.figures import Figure
from housebook.engine.lookups import Closure
from housebook.errors import HousebookError


class CutOffError(Exception):
    """Stands for the rolls of open-ended dice that are too rare to follow."""


CUT_OFF = CutOffError()

# Out from under the test that guards it, an expression may be handed `nothing`, and Python objects.
FAILURES = (HousebookError, CutOffError, TypeError, AttributeError)


class Step(Struct, eq=False):
    name: str
    reads: tuple[str, ...]
    compute: Closure
    rolls: bool = False
    """If so, `compute` gives dice. The variable is their total, or a Reading if figures are taken."""
    figure: Figure | None = None
    """What it takes from the one roll that it reads."""


class Reading(Struct, frozen=True):
    figures: tuple[Figure, ...]
    values: tuple[Any, ...]


def figures_read(steps: Iterable[Step]) -> dict[str, tuple[Figure, ...]]:
    """By the variable of each roll."""
    found: dict[str, tuple[Figure, ...]] = {}
    for step in steps:
        if step.figure:
            found[step.reads[0]] = (*found.get(step.reads[0], ()), step.figure)
    return found


class _Values(dict[str, Any]):
    """The frame of a step."""

    __slots__ = ("trace",)
    trace: list[Any]


class _ValuesOrFailures(_Values):
    def __getitem__(self, key: str) -> Any:
        if isinstance(value := dict.__getitem__(self, key), Exception):
            raise value.with_traceback(None)
        return value


class Plan:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self.options = options
        self._steps: dict[str, Step] = {}
        self._figures: dict[tuple[str, Figure], str] = {}
        self._failures: dict[tuple[type, str], Exception] = {}

    def add(self, compute: Closure, reads: Iterable[str], rolls: bool = False) -> str:
        name = f"#{len(self._steps)}"
        variables = tuple(sorted({key for key in reads if key not in self.options}))
        self._steps[name] = Step(name, variables, compute, rolls)
        return name

    def figure_of(self, roll: str, figure: Figure) -> str:
        def take(frame: Any) -> Any:
            reading = frame[roll]
            return reading.values[reading.figures.index(figure)]

        if (roll, figure) not in self._figures:
            name = self._figures[roll, figure] = self.add(take, [roll])
            self._steps[name].figure = figure
        return self._figures[roll, figure]

    def steps_for(self, names: Iterable[str]) -> list[Step]:
        """The steps that these variables need, each after those that it reads."""
        needed, steps = set(names), []
        for step in reversed(self._steps.values()):
            if step.name in needed:
                needed.update(step.reads)
                steps.append(step)
        return steps[::-1]

    def work_out(self, step: Step, rows: Iterable[tuple[Any, ...]], may_fail: bool) -> dict[Any, Any]:
        """The step's value for each row of the values that it reads. `may_fail` if any is a failure."""
        frame = (_ValuesOrFailures if may_fail else _Values)(self.options)
        reads, compute, outcomes = step.reads, step.compute, {}
        for row in rows:
            frame.update(zip(reads, row, strict=False))
            frame.trace = []
            try:
                outcomes[row] = compute(frame)
            except FAILURES as error:
                # One object for each failure, so that states which fail alike can merge.
                outcomes[row] = self._failures.setdefault((type(error), str(error)), error)
        return outcomes


def any_failure(values: Iterable[Any]) -> bool:
    return any(issubclass(kind, Exception) for kind in set(map(type, values)))
