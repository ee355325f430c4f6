"""Checked expressions: every name resolved, every conversion spelt out.

All children are in `operands`, so a pass can walk or rebuild any expression without knowing its class.
A pass that must know them all ends its `match` with `assert_never`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct, field

from housebook.dice.figures import Figure
from housebook.model.operators import Operator, Relation
from housebook.model.types import Number, Type
from housebook.source import Span

TARGET_COUNT = "$the number of targets"
"""The key that `count_of` reads. Like an option, it is fixed for a whole request."""
TARGET_PLACE = "$the place of the target"
"""The key that `place_of` reads."""


class _Form(Struct, frozen=True):
    type: Type
    span: Span
    operands: tuple[Expression, ...]


class Constant(_Form, frozen=True):
    value: Any


class Read(_Form, frozen=True):
    """A node of the action, a parameter, or an option (whose key starts with `$`)."""

    key: str
    lenient: bool = False
    """Give `nothing` for an input that was not given, instead of failing."""


class FieldRead(_Form, frozen=True):
    key: str
    lenient: bool = False
    """Give `nothing` if the record is nothing or the field was not given."""


class Operation(_Form, frozen=True):
    operator: Operator


class If(_Form, frozen=True):
    """A test, and the value if it holds and if it does not."""


class Member(If, frozen=True):
    """`target.health[place]`, as a choice among the members."""

    place: tuple[str, ...]
    """Its keys, with the text in square brackets for the member's."""


class And(_Form, frozen=True):
    pass


class Or(_Form, frozen=True):
    pass


class OrElse(_Form, frozen=True):
    pass


class Not(_Form, frozen=True):
    pass


class Exists(_Form, frozen=True):
    pass


class Is(_Form, frozen=True):
    """Whether the first operand equals any of the others."""


class Order(_Form, frozen=True):
    """False if either side is nothing."""

    relation: Relation


class NewRecord(_Form, frozen=True):
    """The first operand is the record to copy, and the others are the values of `keys`."""

    keys: tuple[str, ...]


class OnTarget(_Form, frozen=True):
    """In an example, its operand as worked out for one of several targets."""

    place: int


class TotalOf(_Form, frozen=True):
    """Its operand, added up over all the targets."""


class DiceRead(_Form, frozen=True):
    """A figure of the kept dice of the roll that its first operand reads. The others say which figure."""

    roll: str
    figure: Callable[..., Figure]


class Call(_Form, frozen=True):
    callee: Callee
    column: int = 0


Test = And | Or | Not | Exists | Is | Order
Expression = (
    Constant
    | Read
    | FieldRead
    | DiceRead
    | Operation
    | Call
    | NewRecord
    | OnTarget
    | TotalOf
    | If
    | OrElse
    | Test
)


class Key(Struct, frozen=True):
    """What a table row matches: one of `values` if there are any, or else the range."""

    span: Span
    values: frozenset[Any] = frozenset()
    low: Number | None = None
    high: Number | None = None
    includes_low: bool = True

    def matches(self, value: Any) -> bool:
        if self.values:
            return value in self.values
        if self.low is None and self.high is None:
            return True
        if value is None or (self.high is not None and value > self.high):
            return False
        return self.low is None or bool(value >= self.low if self.includes_low else value > self.low)


class Row(Struct, frozen=True):
    keys: tuple[Key, ...] | None
    """None for `row otherwise`, and for a function's one row."""
    cells: tuple[Expression, ...]
    pack: str
    span: Span
    beneath: frozenset[str] = frozenset()
    """The packs whose rows it wins over."""


class Callee(Struct, eq=False, kw_only=True):
    """A table, a function (a table with one row that always matches) or a plugin's function."""

    name: str
    kind: str
    pack: str
    span: Span
    description: str = ""
    source: str | None = None
    private: bool = False
    parameters: dict[str, Type] = field(default_factory=dict)
    columns: dict[str, Type] = field(default_factory=dict)
    """A single result has the name ""."""
    rows: list[Row] = field(default_factory=list)
    """In the order in which they are tried."""
    options: frozenset[str] = frozenset()
    """The keys of the options that it reads, directly or not."""
    steps: int = 1
    """An upper bound on the work of one call."""
    depth: int = 1
    """The length of its longest chain of calls."""
    python: Callable[..., Any] | None = None


def walk(expression: Expression) -> Iterator[Expression]:
    pending = [expression]
    while pending:
        each = pending.pop()
        yield each
        pending += each.operands


def applies(expression: Expression, *operators: Operator) -> bool:
    return type(expression) is Operation and expression.operator in operators


def conjuncts(test: Expression | None) -> list[Expression]:
    if isinstance(test, And):
        return [part for each in test.operands for part in conjuncts(each)]
    return [test] if test else []


def as_written(expression: Expression) -> Expression:
    """The expression without the conversions that the checker put around it."""
    while type(expression) is Operation and expression.operator.is_unwritten:
        expression = expression.operands[0]
    return expression


def keys_read(*expressions: Expression | None) -> frozenset[str]:
    keys: set[str] = set()
    found = list(filter(None, expressions))
    for each in found:
        if type(each) is Read:
            keys.add(each.key)
        elif type(each) is Call:
            keys |= each.callee.options
        found += each.operands
    return frozenset(keys)


def place_of(expression: Expression) -> tuple[str, ...] | None:
    """The keys that lead to the value, if the expression only names one."""
    if isinstance(expression, Read):
        return (expression.key,)
    if isinstance(expression, FieldRead | OnTarget) and (outer := place_of(expression.operands[0])):
        if isinstance(expression, OnTarget):
            return (f"{outer[0]}@{expression.place}", *outer[1:])
        return (*outer, expression.key)
    return None
