"""The values that an expression can take, or more of them, but never fewer."""

from collections.abc import Callable
from math import ceil, floor, inf
from typing import Any

from housebook.dice.value import Dice
from housebook.errors import HousebookError
from housebook.lints.reasoning.ranges import NOTHING, NUMBERS, Ranges, between, exactly, union
from housebook.lints.reasoning.scale import Scale, fitted
from housebook.model.expressions import Call, Callee, Constant, Expression, If, Operation, OrElse, Read
from housebook.model.operators import FOLD, Operator
from housebook.model.rules import Node

VARIES: Any = object()
_MOST_PIECES = 200


def constant(expression: Expression) -> Any:
    """The value of an expression that reads nothing; otherwise VARIES."""
    if isinstance(expression, Constant):
        return expression.value
    if not isinstance(expression, Operation):
        return VARIES
    if expression.operator is FOLD:  # The scale folds text itself, and keeps the spelling to show.
        return constant(expression.operands[0])
    values = []
    for operand in expression.operands:
        if (value := constant(operand)) is VARIES:
            return VARIES
        values.append(value)
    try:
        return expression.operator.apply(*values)
    except HousebookError:
        return VARIES


def _if_any(end: Callable[[], int]) -> int | None:
    try:
        return end()
    except HousebookError:
        return None


def totals_of(dice: Dice) -> Ranges:
    low, high = _if_any(dice.lowest), _if_any(dice.highest)
    if low is None or high is None:
        return between(low, high)
    step = abs(dice.terms[0].factor) if len(dice.terms) == 1 else 1
    if step == 1 or (high - low) // step > _MOST_PIECES:
        return between(low, high)
    return union(map(exactly, range(low, high + 1, step)))


class Reach:
    def __init__(self, nodes: dict[str, Node], scale: Scale) -> None:
        self._nodes, self._scale = nodes, scale
        self._of_node: dict[str, Ranges] = {}
        self._of_column: dict[tuple[Callee, int], Ranges] = {}

    def of(self, expression: Expression) -> Ranges:
        if (value := constant(expression)) is not VARIES:
            return exactly(self._scale.number(value, expression.type))
        declared = self._scale.every(expression.type)
        if not expression.type.is_numeric or (numbers := self._numbers(expression)) is NUMBERS:
            return declared
        return fitted(declared & (numbers | NOTHING), expression.type)

    def _numbers(self, expression: Expression) -> Ranges:
        match expression:
            case Read(key=key) if key in self._nodes:
                if key not in self._of_node:
                    self._of_node[key] = self._node(self._nodes[key])
                return self._of_node[key]
            case If(operands=[_, *values]) | OrElse(operands=[*values]):
                return union(map(self.of, values))
            case Operation(operator=operator) if operator.is_unwritten:
                return self.of(expression.operands[0])
            case Operation(operator=operator) if len(operator.slopes) == len(expression.operands):
                return _combined(operator, *map(self.of, expression.operands))
            case Call(callee=callee, column=column) if callee.rows:
                if (callee, column) not in self._of_column:
                    self._of_column[callee, column] = _column(callee, column)
                return self._of_column[callee, column]
        return NUMBERS

    def _node(self, node: Node) -> Ranges:
        if node.kind == "input" or node.default is None:
            return NUMBERS
        if node.kind == "roll":
            return NUMBERS if (dice := constant(node.default)) is VARIES else totals_of(dice)
        numbers = union(self.of(each) for each in (node.default, *(each.value for each in node.sets)))
        numbers = numbers if len(numbers.cuts) <= 2 * _MOST_PIECES else _hull(numbers)
        for each in node.modifiers:
            changed = _combined(each.verb.operator, numbers, self.of(each.value))
            numbers = _hull(numbers | changed)
        if node.rounding and (numbers := _hull(numbers)):
            low, high = numbers.low, numbers.high
            numbers = between(low if low == -inf else floor(low), high if high == inf else ceil(high))
        return numbers | self.of(node.otherwise) if node.otherwise else numbers


def _column(callee: Callee, column: int) -> Ranges:
    cells = [constant(row.cells[column]) for row in callee.rows]
    if len(cells) > _MOST_PIECES or any(each is VARIES for each in cells):
        return NUMBERS
    return union(exactly(each) for each in cells if each is not None)


def _hull(values: Ranges) -> Ranges:
    return between(numbers.low, numbers.high) if (numbers := values & NUMBERS) else numbers


def _combined(operator: Operator, *operands: Ranges) -> Ranges:
    numbers = [each & NUMBERS for each in operands]
    if not (operator.slopes and all(numbers)):
        return NUMBERS
    ends = [(each.low, each.high)[::slope] for each, slope in zip(numbers, operator.slopes, strict=True)]
    return between(*map(operator.apply, *ends))
