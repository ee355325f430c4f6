"""One request under way: a frame of lazily computed values for each target."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from os import urandom
from typing import Any

from housebook.engine.failures import MissingValueError
from housebook.engine.program import CompiledEffect, Program
from housebook.engine.request import Request, read_dice, read_inputs, read_options
from housebook.engine.roller import Roller
from housebook.errors import HousebookError
from housebook.model.expressions import TARGET_COUNT, TARGET_PLACE
from housebook.model.paths import at_place
from housebook.model.rules import Adjustment, Effect, Node
from housebook.model.scalars import read_number
from housebook.model.types import WHOLE
from housebook.model.values import PerTarget

SEED_BYTES = 6
"""Keeps made-up seeds within the numbers that JavaScript holds exactly."""

Step = tuple[Adjustment | Effect, Node | None, Any]


class Frame(dict[str, Any]):
    """An action's values for one target. Reading a key works it out, once."""

    __slots__ = ("computers", "peers", "place", "roller", "trace")

    def __init__(self, program: Program, roller: Roller, place: int | None) -> None:
        dict.__init__(self, program.option_values)
        self.computers = program.computers
        self.roller = roller
        self.place = place
        self.trace: list[Step] = []
        self.peers: list[Frame] = []

    def __missing__(self, key: str) -> Any:
        value = self[key] = self.computers[key](self)
        return value

    def of_target(self, place: int) -> Frame:
        if place > len(self.peers):
            raise HousebookError("bad-request", f"There is no target @{place}.")
        return self.peers[place - 1]

    def name_of(self, node: Node) -> str:
        return at_place(node.key, self.place) if self.place and node.per_target else node.key


class Resolution:
    def __init__(self, program: Program, request: Request) -> None:
        self.program = program
        self.inputs, self.targets = read_inputs(program, request.inputs)
        self.options = read_options(program, request.options)
        made_up = request.seed is None
        self.seed = (
            int.from_bytes(urandom(SEED_BYTES)) if made_up else int(read_number(request.seed, WHOLE, "seed"))
        )
        self.dice = read_dice(program, request.dice, self.targets)
        self._begin()

    def with_seed(self, seed: int) -> Resolution:
        """A copy that goes on with other dice. Only before the first roll."""
        assert not self.roller.made
        other = copy(self)
        other.seed = seed
        other._begin()
        for new, old in zip(other.frames, self.frames, strict=True):
            new.update(old)
            new.trace += old.trace
        return other

    def _begin(self) -> None:
        self.roller = Roller(self.dice, self.seed)
        self.frames = [self._frame(None)] if self.targets is None else self._frame_for_each(self.targets)

    def _frame(self, place: int | None) -> Frame:
        frame = Frame(self.program, self.roller, place)
        for key, value in self.options.items():
            frame[f"${key}"] = value
        for key, value in self.inputs.items():
            if type(value) is not PerTarget:
                frame[key] = value
            elif self.is_given(key, place):
                frame[key] = value.at(place)
        return frame

    def _frame_for_each(self, targets: int) -> list[Frame]:
        frames = [self._frame(place) for place in range(1, targets + 1)]
        for frame in frames:
            frame.peers, frame[TARGET_COUNT], frame[TARGET_PLACE] = frames, targets, frame.place
        return frames

    def is_given(self, key: str, place: int | None) -> bool:
        given = self.inputs.get(key)
        if type(given) is PerTarget and given.at(place) is None:
            return self.program.inputs[key].type.optional
        return key in self.inputs

    def given(self, key: str, place: int | None) -> Any:
        """An input as the request gave it for one target; None if it did not."""
        given = self.inputs.get(key)
        return given.at(place) if type(given) is PerTarget else given

    def is_per_target(self, path: str) -> bool:
        """Whether each target was given its own of the input that the path leads into."""
        return type(self.inputs.get(path.partition(".")[0])) is PerTarget

    def path_at(self, path: str, place: int | None) -> str:
        """The path of an input or a field, as the record has it."""
        return at_place(path, place) if self.is_per_target(path) else path

    @contextmanager
    def working_on(self, frame: Frame) -> Iterator[None]:
        """Have errors name the target that they are about."""
        try:
            yield
        except MissingValueError as error:
            node = self.program.action.nodes.get((error.path or "").partition(".")[0])
            if error.path and frame.place and node and node.per_target:
                raise MissingValueError(
                    at_place(error.path, error.place or frame.place), error.owner
                ) from None
            raise
        except RecursionError:
            raise HousebookError("limit", "These rules are nested too deeply to work out.") from None

    def applying(self, effects: list[CompiledEffect], frame: Frame) -> list[CompiledEffect]:
        """Those that apply. One that is the same for every target applies in the first frame only."""
        if frame.place is not None and frame.place > 1:
            effects = [each for each in effects if each.effect.per_target]
        return [each for each in effects if each.applies(frame)]

    def refusals(self) -> list[dict[str, str]]:
        """Every reason to refuse. A failure to decide one is raised only if no other applies."""
        reasons: list[dict[str, str]] = []
        failure: tuple[HousebookError, Frame] | None = None
        for frame in self.frames:
            for each in self.program.refusals:
                try:
                    if (
                        each.applies(frame)
                        and (reason := {"rule": each.effect.rule.key, "text": each.text(frame)})
                        not in reasons
                    ):
                        reasons.append(reason)
                        frame.trace.append((each.effect, None, None))
                except HousebookError as error:
                    failure = failure or (error, frame)
        if failure and not reasons:
            with self.working_on(failure[1]):
                raise failure[0]
        return reasons

    def check_refusals(self) -> None:
        if reasons := self.refusals():
            raise HousebookError("refused", " ".join(reason["text"] for reason in reasons), reasons=reasons)
