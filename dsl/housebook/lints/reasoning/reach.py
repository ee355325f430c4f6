"""The values that an expression can take, or more of them, but never fewer."""

from collections.abc import Callable
from math import ceil, floor, inf
from typing import Any

from housebook.dice.value import Dice
from housebook.engine.operations import FUNCTIONS, ROUNDINGS
from housebook.errors import HousebookError
from housebook.lints.reasoning.ranges import NOTHING, NUMBERS, Ranges, between, exactly, union
from housebook.lints.reasoning.scale import Scale, fitted
from housebook.model.expressions import Call, Callee, Constant, Expression, Operation, Read
from housebook.model.rules import Node

VARIES: Any = object()
_MOST_PIECES = 200

_ENDS: dict[str, Callable[[Ranges, Ranges], tuple[Any, Any]]] = {
    "+": lambda a, b: (a.low + b.low, a.high + b.high),
    "-": lambda a, b: (a.low - b.high, a.high - b.low),
    "min": lambda a, b: (min(a.low, b.low), min(a.high, b.high)),
    "max": lambda a, b: (max(a.low, b.low), max(a.high, b.high)),
}
_OPERATORS = {"add": "+", "subtract": "-", "at_least": "max", "at_most": "min"}


def constant(expression: Expression) -> Any:
    """The value of an expression that reads nothing; otherwise VARIES."""
    if isinstance(expression, Constant):
        return expression.value
    if not isinstance(expression, Operation) or expression.operator not in FUNCTIONS:
        return VARIES
    if expression.operator == "fold":  # The scale folds text itself, and keeps the spelling to show.
        return constant(expression.operands[0])
    values = []
    for operand in expression.operands:
        if (value := constant(operand)) is VARIES:
            return VARIES
        values.append(value)
    try:
        return FUNCTIONS[expression.operator](*values)
    except HousebookError:
        return VARIES


def totals_of(dice: Dice) -> Ranges:
    if any(term.open_ended for term in dice.terms):
        return between(dice.lowest()) if dice.terms[0].factor > 0 else between(None, dice.highest())
    low, high = dice.lowest(), dice.highest()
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
            case Operation(operator="if" | "or else" | "within"):
                return union(map(self.of, expression.operands[expression.operator == "if" :]))
            case Operation(operator="rank"):
                return self.of(expression.operands[0])
            case Operation(operator=operator, operands=[left, right]) if operator in _ENDS:
                return _combined(operator, self.of(left), self.of(right))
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
            changed = _combined(_OPERATORS.get(each.verb, ""), numbers, self.of(each.value))
            numbers = _hull(numbers | changed)
        if node.rounding in ROUNDINGS and (numbers := _hull(numbers)):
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


def _combined(operator: str, left: Ranges, right: Ranges) -> Ranges:
    left, right = left & NUMBERS, right & NUMBERS
    return between(*_ENDS[operator](left, right)) if operator in _ENDS and left and right else NUMBERS
