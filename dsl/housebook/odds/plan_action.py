"""A request and the names asked about, as variables of a plan."""

from collections.abc import Callable
from typing import Any

from housebook.engine.failures import changed_twice
from housebook.engine.resolution import Frame, Resolution
from housebook.model.expressions import Expression, FieldRead, keys_read
from housebook.model.rules import Node
from housebook.model.values import spell
from housebook.odds.names import Subject
from housebook.odds.plan import Plan
from housebook.odds.plan_expressions import spelt_out
from housebook.odds.plan_formulas import Formula, FormulaPlanner
from housebook.odds.plan_target import TargetPlanner

MakePlanner = Callable[[Plan, Resolution, Frame, dict[str, Expression]], TargetPlanner]


class ActionPlanner:
    def __init__(self, resolution: Resolution, make_planner: MakePlanner = TargetPlanner) -> None:
        self.resolution = resolution
        resolution.roller.may_roll = False
        self.plan = Plan({key: resolution.frames[0][key] for key in resolution.program.option_values})
        shared: dict[str, Expression] = {}
        self.targets = [make_planner(self.plan, resolution, frame, shared) for frame in resolution.frames]
        for each in self.targets:
            each.peers = self.targets

    def target(self, place: int | None) -> TargetPlanner:
        return self.targets[(place or 1) - 1]

    def value_of(self, subject: Subject) -> Expression:
        if isinstance(subject, Formula):
            return FormulaPlanner(self, self.afterwards).fold(subject.read)
        node = self.resolution.program.action.nodes.get(subject.path)
        if subject.is_field and node:
            return self.afterwards(node, subject.place)
        return self.target(subject.place).fold(subject.read)

    def afterwards(self, node: Node, place: int | None) -> Expression:
        """A field's value. One that belongs to no one target takes what any of them makes it."""
        assert node.start is not None
        value = self.target(place).node(node.key)
        if place is None and node.per_target:
            before = self.targets[0].fold(leniently(node.start))
            is_charged = self.targets[0].fold(self.resolution.program.action.common_charge(node))
            for target in self.targets[1:]:
                value = self._agreed(node, is_charged, before, value, target.node(node.key))
        return value

    def variable(self, folded: Expression) -> str:
        """A new step, which nothing reads yet."""
        return self.plan.add(self.resolution.program.compiler.compile(spelt_out(folded)), keys_read(folded))

    def _agreed(self, node: Node, *values: Expression) -> Expression:
        getters = [self.resolution.program.compiler.compile(spelt_out(each)) for each in values]

        def agreed(frame: Any) -> Any:
            is_charged, before, one, other = (get(frame) for get in getters)
            if one != other and (is_charged or before not in (one, other)):
                raise changed_twice(node.key, spell(one), spell(other))
            return other if one == before else one

        return self.targets[0].outcome(agreed, values[-1], values)


def leniently(read: Expression) -> Expression:
    """The read of a field, giving `nothing` where the field was not given."""
    if isinstance(read, FieldRead):
        return FieldRead(read.type.or_nothing(), read.span, (leniently(read.operands[0]),), read.key, True)
    return read
