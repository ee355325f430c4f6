"""One action, run for its changes alone: from values to values, with no request read and no record made."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Any

from housebook.dice.rolling import roll, roll_plain
from housebook.dice.throw import Throw
from housebook.dice.value import Dice
from housebook.engine.closures import Compiler
from housebook.engine.facts import always, never
from housebook.engine.lookups import giving
from housebook.engine.program import Program
from housebook.engine.record import lasting
from housebook.engine.request import Request
from housebook.engine.resolution import Frame, Resolution
from housebook.engine.roller import Roller
from housebook.errors import HousebookError
from housebook.fights.tailoring import Changing, Tailor
from housebook.model.rules import Action, Node, Rules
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
        key = f"{self._seed}/{node.key}/1"
        if not node.has_dice_read and (plain := roll_plain(dice, key)):
            return plain[0]
        throw = self._throws[node.key] = roll(dice, key)
        return throw.total

    def kept(self, key: str, place: int | None) -> Any:
        return self._throws[key].kept


class _Run(Frame):
    """A frame that starts with its inputs alone. Its program gives the options, when they are read."""

    __slots__ = ()

    def __init__(self, program: Program, inputs: dict[str, Any], seed: int) -> None:
        dict.__init__(self, inputs)
        self.computers, self.roller, self.place = program.computers, _Throws(seed), None
        self.trace, self.peers = [], []


class Step:
    def __init__(self, rules: Rules, action: Action, compiler: Compiler, options: dict[str, Any]) -> None:
        self.program = program = Program(rules, action, compiler)
        self._options = options
        program.computers.update(
            {key: giving(each) for key, each in (program.option_values | options).items()}
        )
        self.frame: Callable[[dict[str, Any], int], Frame] = partial(_Run, program)
        refusals = (program.conditions[each.rule] for each in program.action.refusals())
        self._refusals = [each for each in refusals if each is not never]
        self._changes = [
            (node, live, name, tuple(path), bool(node.declared_field and node.declared_field.is_timed))
            for node, conditions in program.changes
            if (live := [each for each in dict.fromkeys(conditions) if each is not never])
            for name, *path in [node.key.split(".")]
        ]
        compile, repeats = program.compiler.compile, program.action.repeats
        self._shown = {key: compile(node.shown) for key, node in program.inputs.items() if node.shown}
        self.is_due = compile(repeats.condition) if repeats else always
        self.every = repeats.rounds if repeats else 1

    def tailored(self, inputs: dict[str, Any], asked: Collection[str], changing: Changing) -> "Step":
        """For runs whose inputs are these but for the fields that are changing, and for what may be asked."""
        tailor = Tailor(self.program, self.frame(inputs, 0), inputs, asked, changing)
        return Step(self.program.rules, self.program.action, tailor, self._options)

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
                if applies is always or applies(frame):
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
