"""A request and the names asked about, as variables of a plan."""

from collections.abc import Callable
from typing import Any

from housebook.engine.failures import changed_twice
from housebook.engine.resolution import Frame, Resolution
from housebook.model.expressions import Expression, FieldRead, keys_read
from housebook.model.rules import Node
from housebook.model.values import spell
from housebook.odds.folding import spelt_out
from housebook.odds.names import Subject
from housebook.odds.plan import Plan
from housebook.odds.staging import Stage

MakeStage = Callable[[Plan, Resolution, Frame, dict[str, Expression]], Stage]


class Staged:
    """An action, staged for all its targets."""

    def __init__(self, resolution: Resolution, make_stage: MakeStage = Stage) -> None:
        self.resolution = resolution
        resolution.roller.may_roll = False
        self.plan = Plan({key: resolution.frames[0][key] for key in resolution.program.option_values})
        shared: dict[str, Expression] = {}
        self.stages = [make_stage(self.plan, resolution, frame, shared) for frame in resolution.frames]

    def stage(self, place: int | None) -> Stage:
        return self.stages[(place or 1) - 1]

    def value_of(self, subject: Subject) -> Expression:
        node = self.resolution.program.action.nodes.get(subject.path)
        if subject.is_field and node:
            return self.afterwards(node, subject.place)
        return self.stage(subject.place).fold(subject.read)

    def afterwards(self, node: Node, place: int | None) -> Expression:
        """A field's value. One that belongs to no one target takes what any of them makes it."""
        assert node.default is not None
        value = self.stage(place).node(node.key)
        if place is None and node.per_target:
            before = self.stages[0].fold(leniently(node.default))
            for stage in self.stages[1:]:
                value = self._agreed(node, before, value, stage.node(node.key))
        return value

    def variable(self, folded: Expression) -> str:
        """A new step, which nothing reads yet."""
        return self.plan.add(self.resolution.program.compiler.compile(spelt_out(folded)), keys_read(folded))

    def _agreed(self, node: Node, *values: Expression) -> Expression:
        getters = [self.resolution.program.compiler.compile(spelt_out(each)) for each in values]

        def agreed(frame: Any) -> Any:
            before, one, other = (get(frame) for get in getters)
            if before not in (one, other) and one != other:
                raise changed_twice(node.key, spell(one), spell(other))
            return other if one == before else one

        return self.stages[0].outcome(agreed, values[-1], values)


def leniently(read: Expression) -> Expression:
    """The read of a field, giving `nothing` where the field was not given."""
    if isinstance(read, FieldRead):
        return FieldRead(read.type.or_nothing(), read.span, (leniently(read.operands[0]),), read.key, True)
    return read
