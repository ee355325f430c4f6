"""An action compiled for one pair of combatants, with all that cannot change in their fight worked out once.

Most rules are about some other weapon or target, and finding that out again is most of an action's cost.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from msgspec.structs import replace

from housebook.engine.closures import Compiler
from housebook.engine.facts import always, never
from housebook.engine.lookups import Closure
from housebook.engine.program import Program
from housebook.engine.resolution import Frame
from housebook.errors import HousebookError
from housebook.model.expressions import (
    And,
    Call,
    Callee,
    Constant,
    DiceRead,
    Expression,
    FieldRead,
    If,
    Is,
    Operation,
    Or,
    Read,
    walk,
)
from housebook.model.rules import Action, Node

Changing = frozenset[tuple[str, str]]
"""Fields, each by its record's key and its own."""


def changed_by(actions: Iterable[Action]) -> Changing:
    reads = (node.start for action in actions for node in action.nodes_of("field") if node.adjustments())
    return frozenset((each.operands[0].type.name, each.key) for each in reads if isinstance(each, FieldRead))


class Tailor(Compiler):
    """Compiles as usual, after putting constants in place of whatever is steady."""

    def __init__(
        self,
        program: Program,
        sample: Frame,
        given: Collection[str],
        asked: Collection[str],
        changing: Changing,
    ) -> None:
        """`sample` is any one run with the inputs `given`. Those that may be `asked` differ between runs."""
        super().__init__()
        self._plain, self._nodes = program.compiler, program.action.nodes
        self._sample, self._changing = sample, changing
        self._steady_keys = dict.fromkeys(asked, False) | dict.fromkeys(given, True)
        self._steady_callees: dict[Callee, bool] = {}
        self._done: dict[int, tuple[Expression, Expression, bool]] = {}

    def function_of(self, call: Call) -> Callable[..., Any]:
        return self._plain.function_of(call)

    def compile(self, expression: Expression) -> Closure:
        folded = self._fold(expression)[0]
        if isinstance(folded, Constant) and type(folded.value) is bool:
            return always if folded.value else never
        return super().compile(folded)

    def _fold(self, expression: Expression) -> tuple[Expression, bool]:
        """Its simplest form, and whether it is steady, as a record is that stays the same one."""
        if id(expression) not in self._done:
            folded, is_steady = self._simplified(expression)
            if is_steady and folded.type.kind != "record" and not isinstance(folded, Constant):
                try:
                    folded = Constant(folded.type, folded.span, (), self._plain.compile(folded)(self._sample))
                # It fails in its own time, if ever. Behind a test that never passes, it may meet `nothing`.
                except (HousebookError, TypeError, AttributeError):
                    is_steady = False
            # Each is kept with its entry, so that no other object takes its id.
            self._done[id(expression)] = expression, folded, is_steady
            self._done[id(folded)] = folded, folded, is_steady
        return self._done[id(expression)][1:]

    def _simplified(self, expression: Expression) -> tuple[Expression, bool]:
        if isinstance(expression, Read):
            return expression, self._is_steady_key(expression.key)
        if isinstance(expression, And | Or):
            return self._junction(expression)
        if isinstance(expression, If) and isinstance(test := self._fold(expression.operands[0])[0], Constant):
            return self._fold(expression.operands[1 if test.value else 2])
        parts = [self._fold(each) for each in expression.operands]
        is_steady = all(steady for _, steady in parts) and not self._varies(expression)
        return replace(expression, operands=tuple(each for each, _ in parts)), is_steady

    def _junction(self, junction: And | Or) -> tuple[Expression, bool]:
        decisive, left = isinstance(junction, Or), []
        for operand in junction.operands:
            if not isinstance(folded := self._fold(operand)[0], Constant):
                left.append(folded)
            elif bool(folded.value) is decisive:
                return Constant(junction.type, junction.span, (), decisive), True
        if not left:
            return Constant(junction.type, junction.span, (), not decisive), True
        return left[0] if len(left) == 1 else replace(junction, operands=tuple(left)), False

    def _varies(self, expression: Expression) -> bool:
        """Whether it can change though its operands are steady."""
        if isinstance(expression, FieldRead):
            return (expression.operands[0].type.name, expression.key) in self._changing
        if isinstance(expression, Is | Operation):
            return any(each.type.kind == "record" for each in expression.operands)
        if isinstance(expression, Call):
            return not self._is_steady_callee(expression.callee)
        return isinstance(expression, DiceRead)

    def _is_steady_callee(self, callee: Callee) -> bool:
        if callee not in self._steady_callees:
            parts = (each for row in callee.rows for cell in row.cells for each in walk(cell))
            self._steady_callees[callee] = not callee.python and not any(map(self._varies, parts))
        return self._steady_callees[callee]

    def _is_steady_key(self, key: str) -> bool:
        if key not in self._steady_keys:
            self._steady_keys[key] = key not in self._nodes or self._is_steady_node(self._nodes[key])
        return self._steady_keys[key]

    def _is_steady_node(self, node: Node) -> bool:
        if node.kind == "roll":
            return False
        parts = [node.guard, node.otherwise]
        if not self._is_never(node.guard):
            live = (each for each in node.sets + node.modifiers if not self._is_never(each.rule.condition))
            parts += [node.default, *(part for each in live for part in each.expressions())]
        return all(self._fold(each)[1] for each in parts if each is not None)

    def _is_never(self, test: Expression | None) -> bool:
        return test is not None and isinstance(folded := self._fold(test)[0], Constant) and not folded.value
