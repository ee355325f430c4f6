"""The rolls that a request can use, however its other dice fall."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from housebook.engine.lookups import Closure
from housebook.engine.resolution import Resolution
from housebook.model.expressions import Constant, Expression, Read
from housebook.model.rules import Action, Node
from housebook.odds.plan_action import ActionPlanner
from housebook.odds.plan_target import TargetPlanner


def usable_rolls(resolution: Resolution) -> list[dict[str, Any]]:
    """With those that a missing input, or a choice that someone has yet to make, might call for."""
    action, planner = resolution.program.action, ActionPlanner(resolution, _OpenPlanner)
    ends = [planner.variable(each) for target in planner.targets for each in _recorded(action, target)]
    needed = {step.name for step in planner.plan.steps_for(ends)}
    found: dict[str, dict[str, Any]] = {}
    for node, target in product(action.nodes_of("roll"), planner.targets):
        if node.default and isinstance(throw := target.throw_of(node), Read) and throw.key in needed:
            name, dice = target.frame.name_of(node), target.fold(node.default)
            if not isinstance(dice, Constant) or dice.value.terms:
                spelt = str(dice.value.without_unit()) if isinstance(dice, Constant) else None
                found[name] = {"name": name, "dice": spelt} | (
                    {"by_face": True} if node.has_dice_read else {}
                )
    return list(found.values())


class _OpenPlanner(TargetPlanner):
    """An input that is still to come may be anything."""

    def is_given(self, key: str) -> bool:
        return super().is_given(key) or self._is_to_come(key)

    def _is_to_come(self, key: str) -> bool:
        node = self._program.inputs.get(key)
        is_open = node and (not node.default or node.marks & {"actor_choice", "target_choice"})
        return bool(is_open) and not super().is_given(key)

    def _fold_node(self, node: Node) -> Expression:
        if self._is_to_come(node.key):
            return Read(node.type, node.span, (), self.plan.add(lambda _: None, ()))
        return super()._fold_node(node)

    def _without_dice(self, compute: Closure, like: Expression) -> Expression | None:
        """The engine would take a default, or fail, where it met such an input."""
        is_input = isinstance(like, Read) and super().is_given(like.key)
        return super()._without_dice(compute, like) if is_input else None


def _recorded(action: Action, target: TargetPlanner) -> Iterator[Expression]:
    """Everything that a record may hold, as the odds would work it out."""
    yield from map(target.node, action.results)
    yield from (target.node(node.key) for node in action.nodes_of("field"))
    for effect in action.effects:
        yield (applies := target.condition(effect.rule))
        if not isinstance(applies, Constant) or applies.value:
            yield from map(target.fold, effect.expressions())
