"""Grammar callbacks for expressions. Each method is named after a rule of grammar.lark."""

import re
from typing import Any

from lark import ParseTree, Token, Transformer_NonRecursive
from lark.exceptions import VisitError
from msgspec.structs import replace

from housebook import limits
from housebook.diagnostics import DiagnosticError
from housebook.dice.parsing import parse_dice
from housebook.errors import HousebookError
from housebook.source import Span
from housebook.syntax import tree
from housebook.syntax.error_messages import explain_in_braces
from housebook.syntax.failed_parse import FailedParse
from housebook.syntax.grammar import parse_tokens, scan
from housebook.syntax.tokens import mistake, name_of, number_of, reference_of, span_of, unescaped, word_of
from housebook.words import shorten

_SIGNS = {"≤": "<=", "≥": ">=", "−": "-", "–": "-", "×": "*"}
_BESIDE_A_FACE = ("less", "lower", "fewer", "higher", "better", "above")
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")

Children = list[Any]


class ExpressionBuilder(Transformer_NonRecursive[Token, Any]):
    def build(self, parsed: ParseTree) -> Any:
        try:
            return self.transform(parsed)
        except VisitError as error:
            raise error.orig_exc from None

    def lone_expression(self, children: Children) -> Any:
        return children[0]

    opening = or_more = lone_expression

    def conditional(self, children: Children) -> tree.Expression:
        keyword, *operands = children
        return _operation("if", operands, span_of(keyword))

    def disjunction(self, children: Children) -> tree.Expression:
        _refuse_listed_faces(*children[:2])
        return _operation("or", children)

    def conjunction(self, children: Children) -> tree.Expression:
        return _operation("and", children)

    def fallback(self, children: Children) -> tree.Expression:
        return _operation("or else", children)

    def prefix(self, children: Children) -> tree.Expression:
        sign, operand = children
        return _operation("not" if sign.type == "NOT" else "negative", [operand], span_of(sign))

    def infix(self, children: Children) -> tree.Expression:
        left, sign, right = children
        if sign.type != "ORDER" and (amount := _open_amount(left)):
            closed = f"`({shorten(left.span.text)}) {sign} ...`"
            help = f"Write {closed}, or put `({shorten(amount.span.text)} {sign} ...)` in brackets."
            raise mistake(f"This `{sign}` can be read two ways.", span_of(sign), help)
        return _operation(_SIGNS.get(sign, str(sign)), [left, right])

    def equality(self, children: Children) -> tree.Expression:
        left, negated, right = children
        test = _operation("is", [left, right])
        return _operation("not", [test]) if negated else test

    def membership(self, children: Children) -> tree.Expression:
        left, negated, candidates, close = children
        test = tree.Operation(left.span.through(span_of(close)), "is", (left, *candidates))
        return _operation("not", [test]) if negated else test

    def existence(self, children: Children) -> tree.Expression:
        operand, keyword = children
        return tree.Operation(operand.span.through(span_of(keyword)), "exists", (operand,))

    def bracketed(self, children: Children) -> Any:
        opening, inner, close = children
        return replace(inner, span=span_of(opening).through(span_of(close)))

    def name(self, children: Children) -> tree.Expression:
        return reference_of(children[0])

    def path(self, children: Children) -> tree.Reference:
        token, index, *rest = children
        path = reference_of(token)
        if index is None:
            return path
        after = tuple(tree.Name(each[1:].casefold(), _without_dot(each)) for each in rest[1:])
        span = path.span.through(span_of(rest[-1]))
        return tree.Reference(span, path.names + after, path.place, index=tree.Index(len(path.names), index))

    def afterwards(self, children: Children) -> Any:
        path, keyword, so_far = children
        return replace(
            path, span=path.span.through(span_of(so_far or keyword)), afterwards=True, so_far=bool(so_far)
        )

    def so_far(self, children: Children) -> Any:
        path, keyword = children
        return replace(path, span=path.span.through(span_of(keyword)), so_far=True)

    def total(self, children: Children) -> tree.Expression:
        return _operation("total of", children[1:], span_of(children[0]))

    def exactly(self, children: Children) -> tree.DiceClause:
        return tree.DiceClause(children[0].span, amount=children[0])

    def upwards(self, children: Children) -> tree.DiceClause:
        return tree.DiceClause(children[0].span.through(span_of(children[1])), amount=children[0], sign=">=")

    def downwards(self, children: Children) -> tree.DiceClause:
        return tree.DiceClause(children[0].span, amount=children[0], sign="<=")

    def modifier(self, children: Children) -> tree.DiceClause:
        keyword, *rest = children
        clause = tree.DiceClause(span_of(keyword))
        if rest:
            clause = rest[0] if isinstance(rest[0], tree.DiceClause) else self.exactly(rest)
        span = span_of(keyword).through(span_of(rest[1]) if rest[1:] else clause.span)
        return replace(clause, span=span, word=word_of(keyword), once=len(rest) > 1)

    def modified(self, children: Children) -> tree.Expression:
        dice, clause = children
        return tree.ModifiedDice(dice.span.through(clause.span), dice, clause)

    def dice_read(self, children: Children) -> tree.Expression:
        keyword, roll, *showing = children
        clause = self.modifier([keyword, *showing])
        span = clause.span if showing else clause.span.through(span_of(roll))
        return tree.DiceRead(span, reference_of(roll), clause)

    def call(self, children: Children) -> tree.Expression:
        name, arguments, close, column = children
        span = span_of(name).through(span_of(column or close))
        after_dot = column and Span(span.file, span.end - len(column) + 1, span.end)
        return tree.Call(
            span, name_of(name), arguments, column and tree.Name(column[1:].casefold(), after_dot)
        )

    def new_record(self, children: Children) -> tree.Expression:
        keyword, name, base, bindings, close = children
        return tree.NewRecord(span_of(keyword).through(span_of(close)), name_of(name), base, bindings or ())

    def expressions(self, children: Children) -> tuple[Any, ...]:
        return tuple(children)

    bindings = expressions

    def binding(self, children: Children) -> tree.Binding:
        return tree.Binding(*children)

    def number(self, children: Children) -> tree.Expression:
        return tree.Literal(span_of(children[0]), number_of(children[0]))

    def signed(self, children: Children) -> tree.Literal:
        minus, digits = children
        span = span_of(minus or digits).through(span_of(digits))
        return tree.Literal(span, -number_of(digits) if minus else number_of(digits))

    def yes(self, children: Children) -> tree.Expression:
        return tree.Literal(span_of(children[0]), True)

    def no(self, children: Children) -> tree.Expression:
        return tree.Literal(span_of(children[0]), False)

    def nothing(self, children: Children) -> tree.Expression:
        return tree.Literal(span_of(children[0]), None)

    def dice(self, children: Children) -> tree.Expression:
        span = span_of(children[0])
        try:
            return tree.Literal(span, parse_dice(children[0], {}))
        except HousebookError as error:
            raise mistake(error.message, span, error.suggestion, error.code) from None

    def text(self, children: list[Token]) -> tree.Text:
        """One or more quoted lines, joined by spaces."""
        parts: list[str | tree.Expression] = []
        for token in children:
            parts += [" ", *self._text_parts(token)]
        return tree.Text(span_of(children[0]).through(span_of(children[-1])), tuple(parts[1:]))

    def _text_parts(self, token: Token) -> list[str | tree.Expression]:
        quoted, inner = span_of(token), token[1:-1]
        if len(inner) > limits.TEXT_LENGTH:
            raise mistake(
                f"Text can be {limits.TEXT_LENGTH:,} characters long.", quoted, "Shorten it.", "limit"
            )
        parts: list[str | tree.Expression] = []
        position = 0
        for found in _BRACES.finditer(inner):
            parts.append(unescaped(inner[position : found.start()]))
            position = found.end()
            span = Span(quoted.file, quoted.start + 1 + found.start(), quoted.start + 1 + position)
            if found[0] in ("{{", "}}"):
                parts.append(found[0][0])
            elif found[1] and found[1].strip():
                parts.append(self._in_braces(Span(span.file, span.start + 1, span.end - 1)))
            else:
                advice = "Write a name between braces, as in {target.name}, or double a brace to show it."
                raise mistake("A brace in this text has no partner, or nothing to hold.", span, advice)
        return [*parts, unescaped(inner[position:])]

    def _in_braces(self, inside: Span) -> Any:
        scanned = scan(inside)
        if not scanned or scanned[-1].type == "COMMENT":
            raise DiagnosticError(explain_in_braces(None, inside))
        tokens, parsed = parse_tokens(inside.file.text, scanned, "lone_expression")
        if isinstance(parsed, int):
            raise DiagnosticError(explain_in_braces(FailedParse(tokens, parsed, "lone_expression"), inside))
        return self.build(parsed)


def _without_dot(column: Token) -> Span:
    span = span_of(column)
    return Span(span.file, span.start + 1, span.end)


def _refuse_listed_faces(left: tree.Expression, right: tree.Expression) -> None:
    """`rerolling 1 or 2` would be read as a test."""
    is_face = right.span.text.isdigit() or right.span.text.casefold() in _BESIDE_A_FACE
    if is_face and isinstance(left, tree.ModifiedDice | tree.DiceRead):
        word = "showing" if isinstance(left, tree.DiceRead) else left.clause.word.replace("_", " ")
        help = f"Write it as in `{word} up to 2`, or `{word} 5 or more`."
        raise mistake("This is not how faces are named.", left.clause.span.through(right.span), help)


def _open_amount(left: tree.Expression) -> tree.Expression | None:
    """The name that ends `keeping highest skill`, which a sum after it could be meant to change."""
    if isinstance(left, tree.Operation) and left.span.end == left.operands[-1].span.end:
        left = left.operands[-1]
    amount = left.clause.amount if isinstance(left, tree.ModifiedDice | tree.DiceRead) else None
    is_open = amount and amount.span.end == left.span.end and not amount.span.text.startswith("(")
    return amount if is_open and not isinstance(amount, tree.Literal) else None


def _operation(operator: str, operands: list[tree.Expression], start: Span | None = None) -> tree.Operation:
    return tree.Operation((start or operands[0].span).through(operands[-1].span), operator, tuple(operands))
