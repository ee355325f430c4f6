"""An action's nodes as they stand for one target of one request: constants, or variables of the plan."""

from collections.abc import Iterator, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, NoReturn

from msgspec.structs import replace

from housebook.dice.figures import KEPT_FACES, TOTAL, Figure
from housebook.dice.value import Dice
from housebook.engine.facts import compile_fact
from housebook.engine.failures import MissingRollError
from housebook.engine.lookups import Closure
from housebook.engine.resolution import Frame, Resolution
from housebook.engine.roller import given_throw, kept_of, known_faces
from housebook.errors import HousebookError
from housebook.model.expressions import Constant, DiceRead, Expression, Read, keys_read
from housebook.model.rules import Adjustment, Node, Rule
from housebook.model.types import UNKNOWN, YES_NO
from housebook.odds.plan import FAILURES, Plan
from housebook.odds.plan_expressions import Folder, after, constant, spelt_out

# The most variables that the sums and factors of a fact read in one step.
_READ_AT_ONCE = 3


def _as_thrown(name: str) -> str:
    return f"{name} as thrown"


class TargetPlanner(Folder):
    def __init__(
        self, plan: Plan, resolution: Resolution, frame: Frame, shared: dict[str, Expression]
    ) -> None:
        """`shared` holds the nodes folded so far, by their names in a record, for all targets."""
        super().__init__(plan, resolution.program.compiler)
        self.peers: Sequence[TargetPlanner] = ()
        self.frame = frame
        self._resolution = resolution
        self._program = resolution.program
        self._nodes = shared
        self._conditions: dict[Rule, Expression] = {}

    def node(self, key: str) -> Expression:
        """A Constant or a Read."""
        node = self._program.action.nodes[key]
        name = self.frame.name_of(node)
        if name not in self._nodes:
            self._nodes[name] = self._fold_node(node)
        return self._nodes[name]

    def throw_of(self, node: Node) -> Expression | None:
        """The step that makes a roll, once its total or any of its dice has been read."""
        return self._nodes.get(_as_thrown(self.frame.name_of(node)))

    def is_given(self, key: str) -> bool:
        return self._resolution.is_given(key, self.frame.place)

    def condition(self, rule: Rule) -> Expression:
        if rule not in self._conditions:
            like = rule.condition or Constant(YES_NO, rule.span, (), True)
            self._conditions[rule] = self._without_dice(self._program.conditions[rule], like) or self.fold(
                like
            )
        return self._conditions[rule]

    def _read(self, read: Read) -> Expression:
        if read.key in self.plan.options:
            return constant(read, self.frame[read.key])
        return constant(read, None) if read.lenient and not self.is_given(read.key) else self.node(read.key)

    def _fold_node(self, node: Node) -> Expression:
        itself = Read(node.type, node.span, (), node.key)
        if known := self._without_dice(itemgetter(node.key), itself):
            return known
        assert node.default is not None
        if node.kind == "roll":
            return self._roll(node, itself, TOTAL)
        folded = self.fold(node.default) if node.kind == "input" else self._fact(node, itself)
        return folded if isinstance(folded, Constant) else self.variable(folded)

    def _without_dice(self, compute: Closure, like: Expression) -> Expression | None:
        """What the engine gives, if it can do so before it needs a roll that the request does not give."""
        try:
            return constant(like, compute(self.frame))
        except MissingRollError:
            return None
        except HousebookError as error:
            return Read(like.type, like.span, (), self.plan.add(partial(_fail, error), ()))
        except FAILURES:
            return None

    def _for_each_target(self, expression: Expression) -> list[Expression]:
        return [each.fold(expression) for each in self.peers]

    def _dice_read(self, read: DiceRead) -> Expression:
        node, details = self._program.action.nodes[read.roll], [self.fold(each) for each in read.operands[1:]]
        known = [each.value for each in details if isinstance(each, Constant) and not each.operands]
        if len(known) == len(details):
            return self._roll(node, read, read.figure(*known))
        # What is looked for hangs on other dice, so every set of faces must be told apart.
        parts = [self._roll(node, read, KEPT_FACES), *details]
        kept, *getters = (self._compiler.compile(spelt_out(each)) for each in parts)

        def figure(frame: Any) -> Any:
            faces = kept(frame)
            return read.figure(*(get(frame) for get in getters)).read(0, faces)

        return self.outcome(figure, read, parts)

    def _roll(self, node: Node, like: Expression, figure: Figure) -> Expression:
        assert node.default is not None
        name = self.frame.name_of(node)
        if (given := self._resolution.dice.get(name)) is not None:
            get_dice = self._compiler.compile(spelt_out(dice := self.fold(node.default)))
            return self.outcome(lambda frame: _of_given(name, get_dice(frame), given, figure), like, [dice])
        if (throw := _as_thrown(name)) not in self._nodes:
            get_dice = self._compiler.compile(spelt_out(dice := self.fold(node.default)))
            step = self.plan.add(lambda frame: get_dice(frame).without_unit(), keys_read(dice), rolls=True)
            self._nodes[throw] = Read(node.type, node.span, (), step)
        (step,) = keys_read(self._nodes[throw])
        return Read(
            like.type, like.span, (), self.plan.figure_of(step, figure) if node.has_dice_read else step
        )

    def _fact(self, node: Node, itself: Read) -> Expression:
        if node.guard is None or node.otherwise is None:
            return self._step(self._unguarded(node), itself)
        guard = self.fold(node.guard)
        if isinstance(guard, Constant):
            chosen = self._step(self._unguarded(node), itself) if guard.value else self.fold(node.otherwise)
            return after(guard.operands, chosen)
        otherwise = self.part(self.fold(node.otherwise))
        return self._step(replace(self._unguarded(node), guard=guard, otherwise=otherwise), itself)

    def _unguarded(self, node: Node) -> Node:
        assert node.default is not None
        sets = list(self._live(node.sets))
        is_replaced = any(_truth(each.rule.condition) for each in sets)
        default = constant(node.default, None) if is_replaced else self.fold(node.default)
        folded = replace(node, guard=None, otherwise=None, default=default, sets=sets, modifiers=[])
        for each in self._live(node.modifiers):
            if not each.verb.is_bound and len(keys_read(*folded.expressions())) >= _READ_AT_ONCE:
                folded = self._continued(folded)
            folded.modifiers.append(each)
        return folded

    def _continued(self, begun: Node) -> Node:
        """A node that starts from the value so far, which is neither rounded nor checked yet."""
        so_far = self._step(replace(begun, type=UNKNOWN, rounding=None), Read(begun.type, begun.span, (), ""))
        return replace(begun, default=so_far, sets=[], modifiers=[])

    def _live(self, adjustments: list[Adjustment]) -> Iterator[Adjustment]:
        """Those that may apply, or may fail on the way to not applying."""
        for each in adjustments:
            condition = self.condition(each.rule)
            if (is_off := _truth(condition) is False) and not condition.operands:
                continue
            value = constant(each.value, None) if is_off else self.fold(each.value)
            yield replace(each, rule=replace(each.rule, condition=condition), value=value, lasts=None)

    def _step(self, folded: Node, itself: Read) -> Expression:
        is_settled = all(isinstance(each, Constant) for each in folded.expressions())
        assert folded.default is not None
        is_alone = not (folded.sets or folded.modifiers or folded.guard)
        ready = replace(
            folded,
            default=spelt_out(folded.default) if is_alone else self.part(folded.default),
            sets=list(map(self._ready, folded.sets)),
            modifiers=list(map(self._ready, folded.modifiers)),
        )
        return self.outcome(compile_fact(ready, self._compiler), itself, ready.expressions(), is_settled)

    def _ready(self, each: Adjustment) -> Adjustment:
        assert each.rule.condition is not None
        rule = replace(each.rule, condition=spelt_out(each.rule.condition))
        return replace(each, rule=rule, value=self.part(each.value))


def _of_given(name: str, dice: Dice, given: int | list[int], figure: Figure) -> Any:
    throw = given_throw(name, dice, given)
    return throw.total if figure is TOTAL else figure.read(0, known_faces(name, kept_of(dice, throw)))


def _truth(condition: Expression | None) -> bool | None:
    return bool(condition.value) if isinstance(condition, Constant) else None


def _fail(error: HousebookError, frame: Any) -> NoReturn:
    raise error.with_traceback(None)
