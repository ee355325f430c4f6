"""Type checking of expressions: the syntax tree in, checked expressions out."""

from collections.abc import Callable
from fractions import Fraction

from housebook import limits
from housebook.check import operators
from housebook.check.conversions import common_type, convert, invalid, is_invalid
from housebook.check.dice_clauses import dice_read, modified_dice
from housebook.check.literals import INVALID, literal_value
from housebook.check.members import check_path
from housebook.check.presence import NONE_KNOWN, Present, shown_present
from housebook.check.references import ABOUT_TARGETS, about_targets, find_field
from housebook.check.scope import Scope
from housebook.check.types import resolve_type
from housebook.dice.value import Dice
from housebook.model import types
from housebook.model.expressions import (
    And,
    Call,
    Callee,
    Constant,
    Exists,
    Expression,
    If,
    NewRecord,
    Not,
    Operation,
    Or,
    OrElse,
)
from housebook.model.operators import ARITHMETIC, BUILT_INS, JOIN, NEGATIVE, RELATIONS
from housebook.model.types import NUMBER, TEXT, UNKNOWN, YES_NO, Type
from housebook.model.values import Record
from housebook.packs.reading import Pack
from housebook.syntax import tree
from housebook.words import listing

FindCallee = Callable[[tree.Name, Pack], Callee | None]
"""Gives None for a built-in function, and for a name that it has reported as unknown."""

_LITERAL_TYPES = {
    int: types.WHOLE,
    Fraction: NUMBER,
    bool: YES_NO,
    Dice: types.DICE,
    type(None): types.NOTHING,
}


class ExpressionChecker:
    def __init__(self, scope: Scope, find_callee: FindCallee) -> None:
        self.scope = scope
        self.context = scope.context
        self._find_callee = find_callee
        self._depth = 0

    def expect(self, written: tree.Expression, wanted: Type, present: Present = NONE_KNOWN) -> Expression:
        return convert(self.context, self.check(written, present, wanted), wanted)

    def condition(self, written: tree.Expression | None) -> Expression | None:
        return self.expect(written, YES_NO) if written else None

    def shown_by(self, condition: Expression | None, truth: bool = True) -> Present:
        return shown_present(condition, truth, self.scope.implied_by)

    def check(
        self, written: tree.Expression, present: Present = NONE_KNOWN, hint: Type | None = None
    ) -> Expression:
        """`hint` is the type wanted, which says how to read a bare word or quoted text."""
        self.context.count_checked(written.span)
        if isinstance(written, tree.Reference):
            return check_path(self, written, present, hint, lenient=False)
        if isinstance(written, tree.Literal):
            return Constant(_LITERAL_TYPES[type(written.value)], written.span, (), written.value)
        if self._depth >= limits.NESTING:
            message = f"This is nested, or strung together, over {limits.NESTING} deep."
            self.context.problems.error(
                "limit", message, written.span, "Give parts of it names of their own."
            )
            return invalid(written.span)
        self._depth += 1
        checked = self._compound(written, present, hint)
        self._depth -= 1
        return checked

    def _compound(self, written: tree.Expression, present: Present, hint: Type | None) -> Expression:
        match written:
            case tree.Text():
                return self._text(written, present, hint)
            case tree.Call():
                return self._call(written, present)
            case tree.NewRecord():
                return self._new_record(written, present)
            case tree.ModifiedDice():
                return modified_dice(self, written, present)
            case tree.DiceRead():
                return dice_read(self, written, present)
            case tree.Operation(operator="total of", operands=[operand]):
                # What is known of this target says nothing of the others.
                return self.scope.total_of(self.expect(operand, NUMBER), written.span)
            case tree.Operation(operator="and" | "or"):
                return self._junction(written, present)
            case tree.Operation(operator="is" | "<" | "<=" | ">" | ">="):
                return self._comparison(written, present)
            case tree.Operation(operator="if"):
                return self._conditional(written, present, hint)
            case tree.Operation(operator="or else"):
                return self._fallback(written, present, hint)
            case tree.Operation(operator="not", operands=[operand]):
                return Not(YES_NO, written.span, (self.expect(operand, YES_NO, present),))
            case tree.Operation(operator="exists", operands=[operand]):
                return Exists(YES_NO, written.span, (self._leniently(operand, present),))
            case tree.Operation(operator="negative", operands=[operand]):
                return self._negative(self.expect(operand, NUMBER, present), written)
        assert isinstance(written, tree.Operation)
        left, right = (self.check(operand, present) for operand in written.operands)
        return operators.arithmetic(self.context, ARITHMETIC[written.operator], left, right, written.span)

    def _negative(self, operand: Expression, written: tree.Expression) -> Expression:
        if isinstance(operand, Constant) and not is_invalid(operand):
            return Constant(operand.type, written.span, (), -operand.value)
        return operators.applied(NEGATIVE, (operand,), written.span)

    def _leniently(self, written: tree.Expression, present: Present, hint: Type | None = None) -> Expression:
        if isinstance(written, tree.Reference):
            return check_path(self, written, present, hint, lenient=True)
        return self.check(written, present, hint)

    def _text(self, written: tree.Text, present: Present, hint: Type | None) -> Expression:
        if written.plain is None:
            parts = [
                Constant(TEXT, written.span, (), part)
                if isinstance(part, str)
                else operators.as_text(self.context, self.check(part, present))
                for part in written.parts
            ]
            return Operation(TEXT, written.span, tuple(parts), JOIN)
        if hint and hint.kind in ("dice", "record"):
            value = literal_value(self.context, written, hint.present(), "This text")
            return (
                invalid(written.span)
                if value is INVALID
                else Constant(hint.present(), written.span, (), value)
            )
        return Constant(TEXT, written.span, (), written.plain)

    def _junction(self, written: tree.Operation, present: Present) -> Expression:
        operands = [self.expect(written.operands[0], YES_NO, present)]
        for operand in written.operands[1:]:
            present |= self.shown_by(operands[-1], written.operator == "and")
            operands.append(self.expect(operand, YES_NO, present))
        return (And if written.operator == "and" else Or)(YES_NO, written.span, tuple(operands))

    def _comparison(self, written: tree.Operation, present: Present) -> Expression:
        first, *others = written.operands
        if written.operator == "is" and [getattr(each, "value", 0) for each in others] == [None]:
            exists = Exists(YES_NO, written.span, (self._leniently(first, present),))
            return Not(YES_NO, written.span, (exists,))
        subject = self.check(first, present, self._hint_from(first, others[0], present))
        if written.operator == "is" and subject.type.kind == "record":
            return operators.compared_whole(self.context, subject, getattr(others[0], "word", None))
        candidates = [self.check(each, present, subject.type) for each in others]
        if written.operator == "is":
            return operators.equality(self.context, subject, candidates, written.span)
        return operators.ordering(
            self.context, RELATIONS[written.operator], subject, candidates[0], written.span
        )

    def _hint_from(self, first: tree.Expression, second: tree.Expression, present: Present) -> Type | None:
        """For `large > target.size`, where only the second says which list the first is from."""
        if not (isinstance(first, tree.Reference) and first.word and isinstance(second, tree.Reference)):
            return None
        if self.scope.read(first.names[0]) or not self.scope.read(second.names[0]):
            return None
        is_choice = any(first.word in each.words for each in self.context.schema.choices.values())
        return self.check(second, present).type if is_choice else None

    def _conditional(self, written: tree.Operation, present: Present, hint: Type | None) -> Expression:
        condition = self.expect(written.operands[0], YES_NO, present)
        first = self.check(written.operands[1], present | self.shown_by(condition), hint)
        second = self.check(
            written.operands[2], present | self.shown_by(condition, False), hint or first.type
        )
        joined = common_type(first.type, second.type)
        branches = [convert(self.context, each, joined) for each in (first, second)]
        return If(UNKNOWN if is_invalid(*branches) else joined, written.span, (condition, *branches))

    def _fallback(self, written: tree.Operation, present: Present, hint: Type | None) -> Expression:
        operands = [self._leniently(written.operands[0], present, hint)]
        hint = hint or operands[0].type
        operands += [self._leniently(each, present, hint) for each in written.operands[1:-1]]
        operands.append(self.check(written.operands[-1], present, hint))
        joined = operands[0].type
        for each in operands[1:]:
            joined = common_type(joined, each.type)
        converted = tuple(convert(self.context, each, joined.or_nothing()) for each in operands)
        result = joined if operands[-1].type.optional else joined.present()
        return OrElse(UNKNOWN if is_invalid(*converted) else result, written.span, converted)

    def _call(self, written: tree.Call, present: Present) -> Expression:
        name, callee = written.name.text, self._find_callee(written.name, self.scope.pack)
        if callee is None and name in ABOUT_TARGETS:
            return about_targets(self.scope, written)
        if callee is None and name not in BUILT_INS:
            return invalid(written.span)
        wanted = tuple(callee.parameters.values()) if callee else BUILT_INS[name].takes
        if callee is None and BUILT_INS[name].takes_more:
            wanted += wanted[-1:] * (len(written.arguments) - len(wanted))
        if len(wanted) != len(written.arguments):
            message = (
                f"`{name}` takes {len(wanted)} value{'s' * (len(wanted) != 1)}, not {len(written.arguments)}."
            )
            self.context.problems.error(
                "wrong-arguments", message, written.span, f"Give it {listing(map(str, wanted), 'and')}."
            )
            return invalid(written.span)
        arguments = tuple(
            self.expect(each, kind, present) for each, kind in zip(written.arguments, wanted, strict=True)
        )
        columns = callee.columns if callee else {"": UNKNOWN}
        if (column := self._column(written, columns)) is None:
            return invalid(written.span)
        if callee:
            self.context.steps += callee.steps
            if written.column:
                self.context.uses.add_part(("column", callee.name), written.column)
            return Call(columns[column], written.span, arguments, callee, list(columns).index(column))
        return operators.applied(BUILT_INS[name], arguments, written.span)

    def _column(self, written: tree.Call, columns: dict[str, Type]) -> str | None:
        column = written.column.text if written.column else ""
        if column in columns:
            return column
        if written.column:
            self.context.unknown(
                "field",
                written.column,
                filter(None, columns),
                f"`{written.name.text}` has no column `{column}`.",
            )
        else:
            help = f"Follow it with {listing(f'`.{each}`' for each in columns)}."
            self.context.problems.error(
                "wrong-arguments", "This table has named columns.", written.span, help
            )
        return None

    def _new_record(self, written: tree.NewRecord, present: Present) -> Expression:
        made = resolve_type(self.context, tree.TypeName(written.type, False, None, None), self.scope.pack)
        if made.kind != "record":
            if made.kind != "unknown":
                message = f"`{written.type.text}` is not a record."
                self.context.problems.error(
                    "wrong-type", message, written.type.span, "Only records are made with `new`."
                )
            return invalid(written.span)
        blank = Constant(made, written.span, (), Record(self.context.schema.records[made.name].defaults, {}))
        base = self.expect(written.base, made, present) if written.base else blank
        values: dict[str, Expression] = {}
        for binding in written.bindings:
            name = tree.Name(binding.target.word or binding.target.span.text, binding.target.span)
            if field := find_field(self.context, self.scope.pack, made, f"A {made.name}", name):
                if field.key in values:
                    self.context.problems.error(
                        "duplicate-key", f"`{name.text}` is given twice.", name.span, "Keep only one."
                    )
                values[field.key] = self.expect(binding.value, field.type, present)
        return NewRecord(made, written.span, (base, *values.values()), tuple(values)) if values else base
