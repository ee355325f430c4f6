"""`target.health[place]`: one member of a field `for each`, which may be chosen while the rules run."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from housebook.check.conversions import common_type, invalid, is_invalid, said
from housebook.check.presence import Present
from housebook.check.references import check_reference
from housebook.model.expressions import Constant, Expression, Is, Member, place_of
from housebook.model.schema import RecordType, Schema
from housebook.model.types import UNKNOWN, YES_NO, Type
from housebook.source import Span
from housebook.syntax import tree

if TYPE_CHECKING:
    from housebook.check.expressions import ExpressionChecker


class Candidate(NamedTuple):
    path: tree.Reference
    """With no square brackets."""
    present: Present
    test: Expression | None = None
    """When it is the one meant, if there are others."""


def members_of(schema: Schema, kind: Type) -> RecordType | None:
    return shape if kind.kind == "record" and (shape := schema.records[kind.name]).each else None


def with_member(written: tree.Reference, member: tree.Name) -> tree.Reference:
    assert written.index is not None
    position = written.index.position
    return replace(written, names=(*written.names[:position], member, *written.names[position:]), index=None)


def candidates(checker: ExpressionChecker, written: tree.Reference, present: Present) -> list[Candidate]:
    """What a path may lead to. Empty after a mistake."""
    if written.index is None:
        return [Candidate(written, present)]
    names, chosen = written.names[: written.index.position], written.index.value
    before = tree.Reference(names[0].span.through(names[-1].span), names)
    owner = check_reference(checker.scope, before, present, lenient=True)
    if not (shape := members_of(checker.context.schema, owner.type)):
        if not is_invalid(owner):
            help = "Only a field that is declared with `for each` takes square brackets."
            checker.context.problems.error("wrong-type", f"{said(owner)} has no members.", owner.span, help)
        checker.check(chosen, present, UNKNOWN)
        return []
    listed = Type("choice", shape.each or "")
    if is_invalid(index := checker.expect(chosen, listed, present)):
        return []
    if isinstance(index, Constant):
        return [Candidate(with_member(written, tree.Name(index.value, chosen.span)), present)]
    checker.context.count_checked(written.span, 4 * len(shape.fields))
    nowhere = Span(chosen.span.file, chosen.span.start, chosen.span.start)
    return [
        Candidate(
            with_member(written, tree.Name(word, nowhere)),
            present | {tuple(word if key == _marker(chosen) else key for key in place) for place in present},
            Is(YES_NO, chosen.span, (index, Constant(listed, nowhere, (), word))),
        )
        for word in shape.fields
    ]


def check_path(
    checker: ExpressionChecker, written: tree.Reference, present: Present, hint: Type | None, lenient: bool
) -> Expression:
    if written.index is None:
        value = check_reference(checker.scope, written, present, hint, lenient)
        return invalid(written.span) if is_unindexed(checker, value, hint) else value
    found = candidates(checker, written, present)
    values = [check_reference(checker.scope, each.path, each.present, hint, lenient) for each in found]
    if not values or is_invalid(*values) or is_unindexed(checker, values[0], hint):
        return invalid(written.span)
    value = values.pop()
    for each, member in zip(found[: len(values)][::-1], values[::-1], strict=True):
        assert each.test is not None
        kind = common_type(member.type, value.type)
        value = Member(kind, written.span, (each.test, member, value), _abstract_place(written, member))
    return value


def is_unindexed(checker: ExpressionChecker, value: Expression, hint: Type | None = None) -> bool:
    """Reports a field `for each` that is used as one value."""
    shape = members_of(checker.context.schema, value.type)
    if not shape or (hint and hint.name == shape.key):
        return False
    message = f"{said(value)} has a value for each `{shape.each}`."
    help = f"Say which, as in `{value.span.text}[{next(iter(shape.fields))}]`."
    checker.context.problems.error("wrong-type", message, value.span, help)
    return True


def _marker(chosen: tree.Expression) -> str:
    return f"[{''.join(chosen.span.text.casefold().split())}]"


def _abstract_place(written: tree.Reference, member: Expression) -> tuple[str, ...]:
    assert written.index is not None
    place, position = place_of(member) or (), written.index.position
    return (*place[:position], _marker(written.index.value), *place[position + 1 :]) if place[1:] else ()
