"""An action taken again and again, each time from the fields as the last left them."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from housebook.engine.resolution import Frame, Resolution
from housebook.errors import HousebookError
from housebook.model.expressions import Constant, Exists, Expression, If, Read, keys_read
from housebook.model.paths import at_place
from housebook.model.rules import Node
from housebook.model.types import TEXT, YES_NO
from housebook.odds.names import Subject
from housebook.odds.plan_action import ActionPlanner
from housebook.odds.plan_changing_fields import ChangingFieldsPlanner
from housebook.odds.plan_expressions import constant, spelt_out
from housebook.odds.plan_formulas import Formula, FormulaPlanner


class Repeated:
    def __init__(self, resolution: Resolution) -> None:
        self._resolution = resolution
        self.start: dict[str, Any] = {}
        """The first value of each field that can change, by its path in a record."""
        # A field may stay as it is until another has changed, so look again until no more are found.
        while True:
            self.planner = ActionPlanner(resolution, partial(ChangingFieldsPlanner, self.start))
            if not (more := dict(self._changing())):
                break
            self.start |= more
        self.refusal = self._refusal()
        self.carried = {
            at_place(node.key, place): self._unless_refused(self.planner.afterwards(node, place), node, place)
            for node, place in self._fields()
            if at_place(node.key, place) in self.start
        }
        """For each of those fields, the variable that holds it afterwards."""

    def variable(self, subject: Subject) -> str:
        if isinstance(subject, Formula):
            return self._formula(subject.read)
        if subject.name in self.carried:
            return self.carried[subject.name]
        value = self.planner.value_of(subject)
        instead = self.planner.target(subject.place).fold(subject.read) if subject.is_field else None
        return self._choose(instead or constant(value, None), value)

    def _formula(self, formula: Expression) -> str:
        """A refused action has no facts or rolls, so a formula that reads any is then nothing."""
        value = FormulaPlanner(self.planner, self._as_carried).fold(formula)
        nodes = self._resolution.program.action.nodes
        if any(nodes[key].kind in ("fact", "roll") for key in keys_read(formula) & nodes.keys()):
            return self._choose(constant(value, None), value)
        return self.planner.variable(value)

    def _as_carried(self, node: Node, place: int | None) -> Read | None:
        name = self.carried.get(at_place(node.key, place))
        return Read(node.type, node.span, (), name) if name else None

    def _fields(self) -> Iterator[tuple[Node, int | None]]:
        for node in self._resolution.program.action.nodes_of("field"):
            is_own = self._resolution.is_per_target(node.key)
            for frame in self._resolution.frames if is_own else self._resolution.frames[:1]:
                yield node, frame.place if is_own else None

    def _changing(self) -> Iterator[tuple[str, Any]]:
        for node, place in self._fields():
            if at_place(node.key, place) not in self.start and self._may_change(node, place):
                yield at_place(node.key, place), self._first_value(node, self.planner.target(place).frame)

    def _may_change(self, node: Node, place: int | None) -> bool:
        targets = [self.planner.target(place)] if place else self.planner.targets
        conditions = (target.condition(each.rule) for target in targets for each in node.adjustments())
        return any(not isinstance(each, Constant) or each.value for each in conditions)

    def _first_value(self, node: Node, frame: Frame) -> Any:
        """A field that was not given holds the error of reading it, until a rule sets it."""
        assert node.start is not None
        root = self._resolution.program.inputs[node.key.partition(".")[0]]
        if root.random and root.key not in self._resolution.inputs:
            message = f"{root.key} is made by rolling dice, so it would not be the same one each time."
            raise HousebookError("bad-request", message, path=root.key, suggestion="Give it in the request.")
        try:
            return self._resolution.program.compiler.compile(node.start)(frame)
        except HousebookError as error:
            return error

    def _refusal(self) -> Expression:
        """The name of a rule that refuses, or nothing."""
        program = self._resolution.program
        conditions = [
            (each.effect.rule.key, condition)
            for target in self.planner.targets
            for each in program.refusals
            if not isinstance(condition := target.condition(each.effect.rule), Constant)
            or condition.value
            or condition.operands
        ]
        if not conditions:
            return Constant(TEXT, program.action.span, (), None)
        tests = [(rule, program.compiler.compile(spelt_out(each))) for rule, each in conditions]
        reads = keys_read(*(each for _, each in conditions))
        return Read(TEXT, program.action.span, (), self.planner.plan.add(partial(_refusing, tests), reads))

    def _unless_refused(self, value: Expression, node: Node, place: int | None) -> str:
        return self._choose(Read(node.type, node.span, (), at_place(node.key, place)), value)

    def _choose(self, if_refused: Expression, otherwise: Expression) -> str:
        if isinstance(self.refusal, Constant):
            return self.planner.variable(otherwise)
        is_refused = Exists(YES_NO, otherwise.span, (self.refusal,))
        branches = (is_refused, spelt_out(if_refused), spelt_out(otherwise))
        return self.planner.variable(If(otherwise.type, otherwise.span, branches))


def _refusing(tests: list[tuple[str, Any]], frame: Any) -> str | None:
    """As in `resolve`, a failure to decide one refusal counts only if no other applies."""
    failure = None
    for rule, applies in tests:
        try:
            if applies(frame):
                return rule
        except HousebookError as error:
            failure = failure or error
    if failure:
        raise failure
    return None
