"""An expression with its values filled in, cut down to the parts that decided it."""

from typing import Any

from msgspec import Struct

from housebook.explain.hindsight import Hindsight
from housebook.explain.wording import one_line, written
from housebook.model.expressions import (
    And,
    Call,
    Constant,
    Exists,
    Expression,
    If,
    Is,
    Not,
    Or,
    Order,
    OrElse,
    Read,
    as_written,
    place_of,
)
from housebook.model.values import spell


class Formula(Struct, frozen=True):
    text: str
    terms: tuple[Expression, ...] = ()
    """The names, paths and calls in it."""
    is_comparison: bool = False
    """Whether it weighs one number against another."""
    is_name: bool = False
    """Whether it is one term, and nothing else."""

    def with_value(self, value: Any) -> str:
        if not self.terms:
            return spell(value)
        return f"{self.text}{_shown(value)}" if self.is_name else f"{spell(value)} (from {self.text})"


def term_text(term: Expression) -> str:
    text = written(term.span)
    while place_of(term) and text.startswith("(") and text.endswith(")"):
        text = text[1:-1].strip()
    return text


def all_of(statements: list[Formula]) -> Formula:
    return Formula(
        " and ".join(dict.fromkeys(each.text for each in statements if each.text)),
        tuple(term for each in statements for term in each.terms),
        any(each.is_comparison for each in statements),
    )


class Formulas:
    def __init__(self, past: Hindsight) -> None:
        self._past = past
        self.stand_ins: dict[str, str] = {}
        """What to write instead of a fact's name: another name, or for a yes/no fact, a statement."""

    def of(self, expression: Expression) -> Formula:
        """`base [3] + 2`; or for a yes/no value, a true statement such as `roll [3] < needed [5]`."""
        expression = self._taken(expression)
        if isinstance(expression, Call) and expression.type.kind != "yes_no":
            return Formula(self._spliced(expression).text, (expression,))
        if _is_term(expression):
            return Formula(self._label(expression), (expression,), is_name=True)
        if expression.type.kind == "yes_no" and not isinstance(expression, Constant):
            return self.statement(expression)
        return self._filled(expression)

    def statement(self, condition: Expression) -> Formula:
        """What is so, that made the condition hold or fail."""
        condition = self._taken(condition)
        holds = self._past.value(condition)
        match condition:
            case Not(operands=[denied]):
                return self.statement(denied)
            case And() | Or():
                deciding = self._deciding(condition.operands, isinstance(condition, Or))
                return all_of([self.statement(each) for each in deciding])
            case Exists(operands=[operand]):
                subject = self._named(operand)
                return Formula(f"{subject.text} {'exists' if holds else 'is nothing'}", subject.terms)
            case Is():
                return self._equality(condition.operands, holds)
            case Order(relation=relation):
                return self._ordering(relation.sign if holds else relation.opposite, condition.operands)
        name = term_text(condition)
        text = self.stand_ins.get(_key(condition), name if holds else f"not {name}")
        return Formula(text, (condition,) if _is_term(condition) else ())

    def branching(self, expression: Expression) -> Formula:
        """What is so, that made an `if` take the branch that it did. Empty for anything else."""
        expression = as_written(expression)
        if not isinstance(expression, If):
            return Formula("")
        test, yes, no = expression.operands
        return all_of([self.statement(test), self.branching(yes if self._past.value(test) else no)])

    def _named(self, expression: Expression) -> Formula:
        """For the subject of a statement, whose value is about to be said."""
        expression = self._taken(expression)
        return (
            Formula(self._label(expression), (expression,)) if _is_term(expression) else self.of(expression)
        )

    def _label(self, term: Expression) -> str:
        name = term_text(term)
        return name if term.type.kind == "yes_no" else self.stand_ins.get(_key(term), name)

    def _deciding(self, operands: tuple[Expression, ...], decisive: bool) -> tuple[Expression, ...]:
        return next(((each,) for each in operands if bool(self._past.value(each)) is decisive), operands)

    def _equality(self, operands: tuple[Expression, ...], holds: bool) -> Formula:
        subject, *candidates = map(as_written, operands)
        named = self._named(subject)
        text = f"{named.text} is {spell(self._past.value(subject))}"
        if len(candidates) > 1 or (holds and isinstance(candidates[0], Constant)):
            return Formula(text if holds else f"{text}, which is not among those listed", named.terms)
        other = self._filled(candidates[0])
        return Formula(f"{text}, {'as is' if holds else 'not'} {other.text}", named.terms + other.terms)

    def _ordering(self, operator: str, operands: tuple[Expression, ...]) -> Formula:
        for each in operands:
            if self._past.value(each) is None:
                absent = self._named(each)
                return Formula(f"{absent.text} is nothing", absent.terms)
        left, right = map(self._filled, operands)
        return Formula(f"{left.text} {operator} {right.text}", left.terms + right.terms, is_comparison=True)

    def _taken(self, expression: Expression) -> Expression:
        """Of an `if` or an `or else`, the branch that gave the value."""
        expression = as_written(expression)
        if isinstance(expression, If):
            test, yes, no = expression.operands
            return self._taken(yes if self._past.value(test) else no)
        if isinstance(expression, OrElse):
            present = (each for each in expression.operands if self._past.value(each) is not None)
            return self._taken(next(present, expression.operands[-1]))
        return expression

    def _filled(self, whole: Expression) -> Formula:
        expression = self._taken(whole)
        if _is_term(expression):
            return Formula(self._label(expression) + _shown(self._past.value(expression)), (expression,))
        if expression.type.kind == "yes_no" and not isinstance(expression, Constant):
            return Formula(written(expression.span) + _shown(self._past.value(expression)))
        filled = self._spliced(expression)
        is_sum_in_branch = expression is not as_written(whole) and expression.operands
        return Formula(f"({filled.text})", filled.terms) if is_sum_in_branch else filled

    def _spliced(self, expression: Expression) -> Formula:
        """The text as written, with each operand replaced by its own filled-in text."""
        span, position = expression.span, expression.span.start
        text, terms = "", tuple[Expression, ...]()
        operands = (each for each in expression.operands if not isinstance(as_written(each), Constant))
        for operand in sorted(operands, key=lambda each: each.span.start):
            part = self._filled(operand)
            text += span.file.text[position : operand.span.start] + part.text
            terms, position = terms + part.terms, operand.span.end
        return Formula(one_line(text + span.file.text[position : span.end]), terms)


def _is_term(expression: Expression) -> bool:
    return isinstance(expression, Call) or place_of(expression) is not None


def _key(expression: Expression) -> str:
    return expression.key if isinstance(expression, Read) else ""


def _shown(value: Any) -> str:
    return "" if isinstance(value, dict) else f" [{spell(value)}]"
