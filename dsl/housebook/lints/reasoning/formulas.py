"""What must be so for an expression to come out a certain way: limits on values, joined by and and or."""

from __future__ import annotations

from collections.abc import Iterable
from typing import assert_never

from msgspec import Struct

from housebook.lints.reasoning.effort import Effort
from housebook.lints.reasoning.ranges import NO, NOTHING, NUMBERS, YES, Ranges, compared, exactly, union
from housebook.lints.reasoning.reach import VARIES, Reach, constant
from housebook.lints.reasoning.scale import Scale, fitted
from housebook.model.expressions import (
    And,
    Call,
    Constant,
    DiceRead,
    Exists,
    Expression,
    FieldRead,
    If,
    Is,
    NewRecord,
    Not,
    OnTarget,
    Operation,
    Or,
    Order,
    OrElse,
    Read,
    TotalOf,
)
from housebook.model.operators import FOLD, MINUS, PLUS, PRESENT, RANK, RELATIONS, WITHIN, WITHOUT_UNIT
from housebook.model.types import NUMBER, WHOLE

_SAME_ON_THE_SCALE = (RANK, FOLD, WITHOUT_UNIT, WITHIN, PRESENT)


def sign_of(test: Is | Order) -> str:
    return test.relation.sign if isinstance(test, Order) else "is"


def mirrored(sign: str) -> str:
    return RELATIONS[sign].mirrored if sign in RELATIONS else sign


class Limit(Struct, frozen=True):
    term: int
    """The same for expressions that are sure to have the same value."""
    expression: Expression
    allowed: Ranges


class AllOf(Struct, frozen=True):
    parts: tuple[Formula, ...]


class AnyOf(Struct, frozen=True):
    parts: tuple[Formula, ...]
    terms: frozenset[int]
    """All that it mentions."""


Formula = Limit | AllOf | AnyOf
ALWAYS, NEVER = AllOf(()), AnyOf((), frozenset())


def all_of(parts: Iterable[Formula]) -> Formula:
    kept = tuple(each for each in parts if each is not ALWAYS)
    if any(each is NEVER for each in kept):
        return NEVER
    return AllOf(kept) if len(kept) > 1 else kept[0] if kept else ALWAYS


def any_of(parts: Iterable[Formula]) -> Formula:
    kept = tuple(each for each in parts if each is not NEVER)
    if any(each is ALWAYS for each in kept):
        return ALWAYS
    return AnyOf(kept, _terms_in(kept)) if len(kept) > 1 else kept[0] if kept else NEVER


def _terms_in(parts: tuple[Formula, ...]) -> frozenset[int]:
    terms: set[int] = set()
    for each in parts:
        if isinstance(each, Limit):
            terms.add(each.term)
        else:
            terms |= each.terms if isinstance(each, AnyOf) else _terms_in(each.parts)
    return frozenset(terms)


class Translator:
    def __init__(self, reach: Reach, scale: Scale, effort: Effort) -> None:
        self.reach, self.scale, self._effort = reach, scale, effort
        self._terms: dict[object, int] = {}
        self._numbered: dict[int, tuple[int, Expression]] = {}
        self._tests: dict[tuple[int, bool], tuple[Formula, Expression]] = {}

    def test(self, condition: Expression | None, truth: bool = True) -> Formula:
        if condition is None:
            return ALWAYS if truth else NEVER
        key = (id(condition), truth)  # Hashing an expression would visit all of it.
        if key not in self._tests:
            self._tests[key] = (self.within(condition, YES if truth else NO), condition)
        return self._tests[key][0]

    def within(self, expression: Expression, wanted: Ranges) -> Formula:
        term, possible = self.term(expression), self.reach.of(expression)
        self._effort.spend(len(wanted.cuts) // 10)
        if not (allowed := fitted(wanted & possible, expression.type)):
            return NEVER
        if allowed == possible:
            return ALWAYS
        if formula := self._taken_apart(expression, allowed):
            return formula
        limit = Limit(term, expression, allowed)
        if isinstance(expression, FieldRead) and not allowed & NOTHING:
            return all_of((self.within(expression.operands[0], NUMBERS), limit))
        return limit

    def term(self, expression: Expression) -> int:
        self._effort.spend()
        if known := self._numbered.get(id(expression)):
            return known[0]
        head: object = None
        match expression:
            case Read(key=head) | FieldRead(key=head) | NewRecord(keys=head) | Operation(operator=head):
                pass
            case Order(relation=head) | OnTarget(place=head) | DiceRead(figure=head):
                pass
            case Constant(value=value):
                head = (type(value), value)
            case Call(callee=callee, column=column):
                head = (callee, column)
            case If() | OrElse() | And() | Or() | Not() | Exists() | Is() | TotalOf():
                pass
            case _:
                assert_never(expression)
        shape = (type(expression), head, *map(self.term, expression.operands))
        term = self._terms.setdefault(shape, len(self._terms))
        self._numbered[id(expression)] = (term, expression)
        return term

    def _taken_apart(self, expression: Expression, allowed: Ranges) -> Formula | None:
        truth = 1 in allowed
        match expression:
            case Not(operands=[denied]):
                return self.test(denied, not truth)
            case And() | Or():
                needs_all = truth == isinstance(expression, And)
                return (all_of if needs_all else any_of)(self.test(x, truth) for x in expression.operands)
            case Exists(operands=[subject]):
                return self.within(subject, NUMBERS if truth else NOTHING)
            case Is() | Order():
                return self._comparison(
                    sign_of(expression), expression.operands[0], expression.operands[1:], truth
                )
            case If(operands=[test, yes, no]):
                ways = (
                    (self.test(test, branch is yes), self.within(branch, allowed)) for branch in (yes, no)
                )
                return any_of(map(all_of, ways))
            case OrElse(operands=[first, last]):
                stand_in = all_of((self.within(first, NOTHING), self.within(last, allowed)))
                return any_of((self.within(first, allowed & NUMBERS), stand_in))
            case Operation(operator=operator) if operator in _SAME_ON_THE_SCALE:
                return self.within(expression.operands[0], allowed)
            case Operation(operator=operator, operands=[first, last]) if operator in (PLUS, MINUS):
                if expression.type.is_numeric and (amount := constant(last)) is not VARIES:
                    return self.within(first, allowed.shifted(amount if operator is MINUS else -amount))
        return None

    def _comparison(
        self, operator: str, left: Expression, others: tuple[Expression, ...], truth: bool
    ) -> Formula | None:
        if all(constant(each) is not VARIES for each in others):
            passing = union(self.passing(operator, each) for each in others)
            return self.within(left, passing if truth else ~passing)
        if len(others) > 1:
            return None
        right = others[0]
        if constant(left) is not VARIES:
            return self._comparison(mirrored(operator), right, (left,), truth)
        if not left.type.is_numeric or (operator == "is" and left.type.optional):
            return None
        return self._difference(operator, left, right, truth)

    def passing(self, operator: str, fixed: Expression) -> Ranges:
        """The values that stand in this relation to a constant."""
        number = self.scale.number(constant(fixed), fixed.type)
        if operator == "is":
            return exactly(number)
        return Ranges(()) if number in NOTHING else compared(operator, number)

    def _difference(self, operator: str, left: Expression, right: Expression, truth: bool) -> Formula:
        """`a > b` and `b >= a` become limits on the one value `a - b`."""
        if self.term(left) > self.term(right):
            operator, left, right = mirrored(operator), right, left
        kind = WHOLE if left.type.kind == right.type.kind == "whole" else NUMBER
        passing = exactly(0) if operator == "is" else compared(operator, 0)
        gap = self.within(Operation(kind, left.span, (left, right), MINUS), passing if truth else ~passing)
        compares = all_of((self.within(left, NUMBERS), self.within(right, NUMBERS), gap))
        if truth:
            return compares
        return any_of((compares, self.within(left, NOTHING), self.within(right, NOTHING)))
