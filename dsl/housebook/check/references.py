"""Names and dotted paths in expressions."""

from msgspec.structs import replace

from housebook import limits
from housebook.check.context import Context
from housebook.check.conversions import invalid, is_invalid, said
from housebook.check.presence import Present
from housebook.check.scope import Scope
from housebook.model.expressions import (
    TARGET_COUNT,
    TARGET_PLACE,
    Constant,
    Expression,
    FieldRead,
    OnTarget,
    Read,
    place_of,
)
from housebook.model.schema import Field
from housebook.model.types import Type
from housebook.packs.reading import Pack
from housebook.syntax import tree
from housebook.words import advice, nearest

ABOUT_TARGETS = {"count_of": TARGET_COUNT, "place_of": TARGET_PLACE}
"""The functions that take the name of the input marked `several`, and the key that each reads."""


def check_reference(
    scope: Scope, written: tree.Reference, present: Present, hint: Type | None = None, lenient: bool = False
) -> Expression:
    """`lenient` is for `exists` and `or else`, which may look through what is absent."""
    words = scope.context.schema.choices[hint.name].words if hint and hint.kind == "choice" else []
    if hint and written.word in words:
        scope.context.uses.add_part(("choice", hint.name), written.names[0])
        return Constant(Type("choice", hint.name), written.span, (), written.word)
    if hint and hint.kind == "unknown" and _lists_holding(scope, written.word):
        return invalid(written.span)
    first, *rest = written.names
    if (value := scope.read(first, lenient)) is None:
        if not (hint and hint.kind == "unknown" and written.word):
            _report_unknown(scope, first, hint if written.word else None, words)
        return invalid(written.span)
    for name in rest:
        value = _field(scope, _narrowed(value, written, present), name, lenient)
    if (written.afterwards or (written.so_far and rest)) and not is_invalid(value):
        value = scope.afterwards(value, written)
    if written.so_far and not is_invalid(value):
        value = scope.so_far(value, written)
    value = replace(_narrowed(value, written, present), span=written.span)
    if written.place is None:
        return value
    if not scope.allows_places:
        message = "Only an example can name one of several targets."
        scope.context.problems.error(
            "wrong-kind", message, written.span, "Leave out the `@`: a rule runs for each."
        )
    return OnTarget(value.type, written.span, (value,), written.place)


def about_targets(scope: Scope, written: tree.Call) -> Expression:
    several, function = scope.several(), written.name.text
    match written.arguments:
        case [tree.Reference(word=str(word), names=[name])] if word == several and not written.column:
            scope.read(name)  # It is a use of the input, though not of its value.
            return Read(Type("whole", low=1, high=limits.TARGETS), written.span, (), ABOUT_TARGETS[function])
    message = f"`{function}` takes the name of the action's input that is marked `several`."
    help = f"Write `{function}({several})`." if several else "There is no such input here."
    scope.context.problems.error("wrong-arguments", message, written.span, help)
    return invalid(written.span)


def _lists_holding(scope: Scope, word: str | None) -> list[str]:
    return [each.key for each in scope.context.schema.choices.values() if word in each.words]


def _narrowed(value: Expression, written: tree.Reference, present: Present) -> Expression:
    if not value.type.optional:
        return value
    seen = value if written.place is None else OnTarget(value.type, value.span, (value,), written.place)
    return replace(value, type=value.type.present()) if place_of(seen) in present or () in present else value


def find_field(context: Context, pack: Pack, owner: Type, owner_text: str, name: tree.Name) -> Field | None:
    if owner.kind == "unknown":
        return None
    if owner.kind != "record":
        message = f"{owner_text} is {owner}, so it has no field `{name.text}`."
        context.problems.error("wrong-type", message, name.span, f"Leave out `.{name.text}`.")
        return None
    if (shape := context.schema.records[owner.name]).each:
        context.uses.add_part(("choice", shape.each), name)
        if name.text not in shape.fields:
            context.unknown("choice", name, shape.fields, f"`{name.text}` is not a choice of `{shape.each}`.")
        return shape.fields.get(name.text)
    fields = context.fields[owner.name]
    if declared := fields.use(name, pack):
        return context.schema.records[owner.name].fields[declared.key]
    context.unknown("field", name, fields.names(pack), f"{owner_text} has no field `{name.text}`.")
    return None


def _field(scope: Scope, record: Expression, name: tree.Name, lenient: bool) -> Expression:
    span = record.span.through(name.span)
    if (field := find_field(scope.context, scope.pack, record.type, said(record), name)) is None:
        return invalid(span)
    # An example says what it gives, and fails clearly if it is wrong.
    if record.type.optional and not lenient and not scope.allows_places:
        message = f"{said(record)} may be nothing here, and then it has no `{name.text}`."
        help = f"Test `{record.span.text} exists` first."
        scope.context.problems.error("maybe-absent", message, record.span, help)
    return FieldRead(field.type.or_nothing() if lenient else field.type, span, (record,), field.key, lenient)


def _report_unknown(scope: Scope, name: tree.Name, hint: Type | None, words: list[str]) -> None:
    context = scope.context
    if context.is_lost(name.text):
        return
    lists = _lists_holding(scope, name.text)
    if reason := scope.why_unknown(name.text):
        context.problems.error("unknown-name", reason[0], name.span, reason[1])
    elif (
        hint
        and hint.kind == "choice"
        and (lists or nearest(name.text, words) or not nearest(name.text, scope.names()))
    ):
        adding = f"To add it, write `extend choices {hint.name} with {name.text}`."
        help = None if nearest(name.text, words) else f"{advice(name.text, words) or ''} {adding}".strip()
        context.unknown("choice", name, words, f"`{name.text}` is not a choice of `{hint.name}`.", help)
    elif (plain := name.text.removesuffix("_so_far")) != name.text:
        context.unknown(
            "name", name, (), f"Nothing here is called `{name.text}`.", f"Write `{plain} so far`."
        )
    elif lists:
        message = (
            f"`{name.text}` is a choice of `{lists[0]}`, and nothing here says what it is compared with."
        )
        help = (
            f"Write `... is {name.text}`, or `... is one of (..., {name.text})`. For a fact, state its type."
        )
        context.problems.error("unknown-name", message, name.span, help)
    else:
        context.unknown("name", name, _with_fields(scope, name), f"Nothing here is called `{name.text}`.")


def _with_fields(scope: Scope, name: tree.Name) -> list[str]:
    """The names in scope; or, if a field was written without its record, the paths to that field."""
    paths = [
        f"{each}.{name.text}"
        for each, stated in scope.stated_types().items()
        if stated.kind == "record" and scope.context.fields[stated.name].find(name.text, scope.pack)
    ]
    return paths or scope.names()
