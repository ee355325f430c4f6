"""A rule's own roll, whose dice may count on what the rule's condition shows to be there."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from housebook.check.conversions import checked_present
from housebook.check.presence import NONE_KNOWN, Present, keys_to
from housebook.diagnostics import Diagnostic, Note
from housebook.model.expressions import And, Expression, If, Or, Read, applies, walk
from housebook.model.operators import PRESENT
from housebook.model.rules import Node, Rule

ShownBy = Callable[[Expression, bool], Present]


def guard_presence(dice: Expression, present: Present) -> Expression:
    """An example or a question can ask for the roll when the condition does not hold."""
    if place := keys_to(dice):
        return checked_present(dice) if _relies(dice, place, present) else dice
    return replace(dice, operands=tuple(guard_presence(each, present) for each in dice.operands))


def _relies(read: Expression, place: tuple[str, ...], present: Present) -> bool:
    return not read.type.optional and any(place[: len(each)] == each for each in present)


def early_rolls(rule: Rule, rolls: list[Node], shown_by: ShownBy) -> Iterator[Diagnostic]:
    """The condition itself can read a roll before it has shown what the dice need."""
    if not (rolls and rule.condition):
        return
    dice = {each.key: each.default for each in rolls if each.default}
    relied_on = shown_by(rule.condition, True)
    for read, known in _reads(rule.condition, NONE_KNOWN, shown_by):
        for needed in _needs(read.key, dict(dice)):
            place = keys_to(needed)
            if unshown := [each for each in relied_on - known if each and place[: len(each)] == each]:
                name = ".".join(max(unshown))
                yield Diagnostic(
                    "maybe-absent",
                    f"`{read.span.text}` is rolled here, before `{name}` is known to exist.",
                    read.span,
                    f"Put `{name} exists and` at the start of the condition.",
                    (Note(needed.span, "its dice need this"),),
                )


def _needs(key: str, unseen: dict[str, Expression]) -> Iterator[Expression]:
    for each in walk(unseen.pop(key)) if key in unseen else ():
        if applies(each, PRESENT):
            yield each.operands[0]
        elif isinstance(each, Read):
            yield from _needs(each.key, unseen)


def _reads(expression: Expression, known: Present, shown_by: ShownBy) -> Iterator[tuple[Read, Present]]:
    """Each name that is read, with what has been shown by then."""
    match expression:
        case Read():
            yield expression, known
        case If(operands=[test, yes, no]):
            yield from _reads(test, known, shown_by)
            yield from _reads(yes, known | shown_by(test, True), shown_by)
            yield from _reads(no, known | shown_by(test, False), shown_by)
        case _:
            for operand in expression.operands:
                yield from _reads(operand, known, shown_by)
                if isinstance(expression, And | Or):
                    known |= shown_by(operand, isinstance(expression, And))
