"""One action, run for its changes alone: from values to values, with no request read and no record made."""

from collections.abc import Iterable
from typing import Any

from housebook.dice.rolling import roll
from housebook.dice.throw import Throw
from housebook.dice.value import Dice
from housebook.engine.facts import always
from housebook.engine.program import Program
from housebook.engine.record import lasting
from housebook.engine.request import Request
from housebook.engine.resolution import Frame, Resolution
from housebook.engine.roller import Roller
from housebook.errors import HousebookError
from housebook.model.rules import Node
from housebook.model.values import Record, to_json

Path = tuple[str, ...]
Change = tuple[str, Path, Any, int | str | None]
"""An input, the way to one of its fields, the new value, and for a timed field what `lasting` gives."""


class _Throws(Roller):
    """The same rolls, not written down."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._throws: dict[str, Throw] = {}

    def total(self, node: Node, place: int | None, dice: Dice) -> int:
        throw = self._throws[node.key] = roll(dice, f"{self._seed}/{node.key}/1")
        return throw.total

    def kept(self, key: str, place: int | None) -> Any:
        return self._throws[key].kept


class Step:
    def __init__(self, program: Program, options: dict[str, Any]) -> None:
        self.program, self._options = program, options
        self._refusals = [each.applies for each in program.refusals]
        self._changes = [
            (node, conditions, name, tuple(path), bool(node.declared_field and node.declared_field.is_timed))
            for node, conditions in program.changes
            for name, *path in [node.key.split(".")]
        ]
        compile, repeats = program.compiler.compile, program.action.repeats
        self._shown = {key: compile(node.shown) for key, node in program.inputs.items() if node.shown}
        self.is_due = compile(repeats.condition) if repeats else always
        self.every = repeats.rounds if repeats else 1

    def frame(self, inputs: dict[str, Any], seed: int) -> Frame:
        frame = Frame(self.program, _Throws(seed), None)
        frame.update(self._options)
        frame.update(inputs)
        return frame

    def asks(self, key: str, frame: Frame) -> bool:
        """No, only if the input's `shown when` can be decided, and fails."""
        try:
            return bool(self._shown.get(key, always)(frame))
        except HousebookError:
            return True

    def is_refused(self, frame: Frame) -> bool:
        """As at the table, a failure to decide one refusal counts only if no other applies."""
        failure = None
        for applies in self._refusals:
            try:
                if applies(frame):
                    return True
            except HousebookError as error:
                failure = failure or error
        if failure:
            raise failure
        return False

    def changes(self, frame: Frame) -> list[Change]:
        found: list[Change] = []
        for node, conditions, name, path, is_timed in self._changes:
            for applies in conditions:
                if applies(frame):
                    after = frame[node.key]
                    lasts = lasting(self.program, node, frame) if is_timed else None
                    if lasts is not None or after != value_at(frame[name], path):
                        found.append((name, path, after, lasts))
                    break
        return found

    def resolution(self, inputs: dict[str, Any], seed: int) -> Resolution:
        """The same action as the table would ask for it."""
        options = {key.removeprefix("$"): to_json(value) for key, value in self._options.items()}
        given = {key: to_json(value) for key, value in inputs.items()}
        return Resolution(self.program, Request(self.program.action.key, given, options, seed=seed))

    def refusal(self, inputs: dict[str, Any], seed: int) -> str:
        return " ".join(each["text"] for each in self.resolution(inputs, seed).refusals())


def value_at(record: Any, path: Iterable[str]) -> Any:
    for key in path:
        record = None if record is None else record.get(key)
    return record


def with_field(record: Record, path: Path, value: Any) -> Record:
    if len(path) > 1:
        if (inner := record.get(path[0])) is None:  # The same action has taken it away.
            return record
        value = with_field(inner, path[1:], value)
    return record.changed(path[0], value)
