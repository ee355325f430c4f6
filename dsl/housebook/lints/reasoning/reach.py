"""The values that an expression can take, or more of them, but never fewer."""

from math import ceil, floor, inf
from typing import Any

from housebook.dice.value import Dice
from housebook.errors import HousebookError
from housebook.lints.reasoning.dice_reach import MOST_PIECES, faces_of, most_dice, totals_of
from housebook.lints.reasoning.ranges import NOTHING, NUMBERS, Ranges, between, exactly, union
from housebook.lints.reasoning.scale import Scale, fitted
from housebook.model.expressions import (
    Call,
    Callee,
    Constant,
    DiceRead,
    Expression,
    If,
    Operation,
    OrElse,
    Read,
)
from housebook.model.operators import DICE_FIGURES, FOLD, MINUS, PLUS, Operator
from housebook.model.rules import Node

VARIES: Any = object()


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


class Reach:
    def __init__(self, nodes: dict[str, Node], scale: Scale) -> None:
        self._nodes, self._scale = nodes, scale
        self._known: dict[int, tuple[Ranges, Expression]] = {}
        self._of_node: dict[str, Ranges] = {}
        self._of_column: dict[tuple[Callee, int], Ranges] = {}

    def of(self, expression: Expression) -> Ranges:
        if id(expression) not in self._known:  # It is kept too, so that the number stays its own.
            self._known[id(expression)] = (self._values(expression), expression)
        return self._known[id(expression)][0]

    def _values(self, expression: Expression) -> Ranges:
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
            case DiceRead(roll=roll) if roll in self._nodes and (dice := self._nodes[roll].default):
                return _figures(expression, dice)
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
        numbers = numbers if len(numbers.cuts) <= 2 * MOST_PIECES else _hull(numbers)
        for each in node.modifiers:
            changed = _combined(each.verb.operator, numbers, self.of(each.value))
            numbers = _hull(numbers | changed)
        if node.rounding and (numbers := _hull(numbers)):
            low, high = numbers.low, numbers.high
            numbers = between(low if low == -inf else floor(low), high if high == inf else ceil(high))
        return numbers | self.of(node.otherwise) if node.otherwise else numbers


def _figures(read: DiceRead, dice: Expression) -> Ranges:
    size = most_dice(fixed) if isinstance(fixed := constant(dice), Dice) else None
    if read.figure not in (DICE_FIGURES["highest_die_of"], DICE_FIGURES["lowest_die_of"]):
        return between(0, size)
    faces = faces_of(dice, constant) or NUMBERS
    return faces if size and fixed.without_bonus().is_plain else faces | exactly(0)  # An empty pool gives 0.


def _column(callee: Callee, column: int) -> Ranges:
    cells = [constant(row.cells[column]) for row in callee.rows]
    if len(cells) > MOST_PIECES or any(each is VARIES for each in cells):
        return NUMBERS
    return union(exactly(each) for each in cells if each is not None)


def _hull(values: Ranges) -> Ranges:
    return between(numbers.low, numbers.high) if (numbers := values & NUMBERS) else numbers


def _combined(operator: Operator, *operands: Ranges) -> Ranges:
    numbers = [each & NUMBERS for each in operands]
    if not (operator.slopes and all(numbers)):
        return NUMBERS
    if operator in (PLUS, MINUS) and numbers[1] == exactly(amount := numbers[1].low):
        return numbers[0].shifted(amount if operator is PLUS else -amount)
    ends = [(each.low, each.high)[::slope] for each, slope in zip(numbers, operator.slopes, strict=True)]
    return between(*map(operator.apply, *ends))
