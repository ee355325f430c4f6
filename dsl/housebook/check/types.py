"""Declared types: lists of choices, and records."""

from msgspec.structs import replace

from housebook.check.context import Context
from housebook.check.literals import INVALID, literal_value
from housebook.check.marks import about
from housebook.check.namespace import Declared, Namespace, report_duplicate
from housebook.check.units import declare_units, with_unit
from housebook.model import types
from housebook.model.schema import ChoiceList, Field, RecordType
from housebook.model.types import UNKNOWN, Type
from housebook.model.values import Record
from housebook.packs.reading import Pack
from housebook.syntax import tree

_BUILT_IN = {
    "whole": types.WHOLE,
    "number": types.NUMBER,
    "yes/no": types.YES_NO,
    "text": types.TEXT,
    "dice": types.DICE,
    "unit": types.UNIT,
}


def resolve_type(context: Context, written: tree.TypeName, pack: Pack) -> Type:
    name = written.name
    if declared := context.types.use(name, pack):
        base = Type("record" if isinstance(declared.declaration, tree.Record) else "choice", declared.key)
    elif name.text in _BUILT_IN:
        base = _BUILT_IN[name.text]
    else:
        context.unknown("type", name, [*_BUILT_IN, *context.types.names(pack)])
        return UNKNOWN
    resolved = Type(base.kind, base.name, written.optional, written.low, written.high)
    if resolved.has_range and not base.is_numeric:
        context.problems.error(
            "wrong-type", f"`{name.text}` cannot have a range.", name.span, "Only numbers can."
        )
        return resolved.unbounded()
    return resolved


def check_rounding(context: Context, rounding: str | None, rounded: Type, name: tree.Name) -> None:
    if rounding and not rounded.is_numeric and rounded.kind != "unknown":
        message = f"`{name.text}` is {rounded}, which cannot be rounded."
        context.problems.error("wrong-type", message, name.span, "Remove the `round` line.")


def declare_types(context: Context) -> None:
    written: list[tuple[Pack, tree.Choices | tree.Record]] = [
        (pack, each)
        for pack, each in context.declared(tree.Declaration)
        if isinstance(each, tree.Choices | tree.Record)
    ]
    for pack, each in written:
        if not each.extends:
            context.types.add(pack, each)
    for declared in context.types:
        _declare(context, declared)
    declare_units(context)
    # Added choices are placed by name, so that the order of files does not matter.
    written.sort(key=lambda pair: (context.packs.index(pair[0]), pair[1].extends, _first_word(pair[1])))
    for pack, each in written:
        if declared := _completed_by(context, pack, each):  # type: ignore[assignment]
            if isinstance(each, tree.Choices):
                _add_choices(context, context.schema.choices[declared.key], each)
            else:
                for field in each.fields:
                    context.fields[declared.key].add(pack, field)
    for key, fields in context.fields.items():
        for field_declared in fields:
            _add_field(context, context.schema.records[key], field_declared)


def _first_word(written: tree.Choices | tree.Record) -> str:
    return written.words[0].text if isinstance(written, tree.Choices) else ""


def _declare(context: Context, declared: Declared[tree.Choices | tree.Record]) -> None:
    if isinstance(written := declared.declaration, tree.Choices):
        context.schema.choices[declared.key] = ChoiceList(
            words=[], ordered=written.ordered, **about(context, declared)
        )
    else:
        context.schema.records[declared.key] = RecordType(**about(context, declared))
        context.fields[declared.key] = Namespace("field", context.problems, context.uses)


def _completed_by(
    context: Context, pack: Pack, written: tree.Choices | tree.Record
) -> Declared[tree.Choices | tree.Record] | None:
    declared = context.types.use(written.name, pack)
    if declared and isinstance(declared.declaration, type(written)):
        return declared if written.extends or declared.declaration is written else None
    if written.extends:
        noun = "record" if isinstance(written, tree.Record) else "list of choices"
        known = [each.name for each in context.types if isinstance(each.declaration, type(written))]
        context.unknown(
            "type", written.name, known, f"There is no {noun} called `{written.name.text}` to extend."
        )
        added = written.words if isinstance(written, tree.Choices) else [each.name for each in written.fields]
        context.lost_words |= {name.text for name in added}
    return None


def _add_choices(context: Context, choices: ChoiceList, written: tree.Choices) -> None:
    context.uses.declare_parts(("choice", choices.key), written.words)
    position = len(choices.words)
    if written.before and written.before.text in choices.words:
        context.uses.add_part(("choice", choices.key), written.before)
        position = choices.words.index(written.before.text)
    elif written.before:
        context.unknown("choice", written.before, choices.words)
    seen: dict[str, tree.Name] = {}
    known, added = set(choices.words), []
    for word in written.words:
        if word.text in seen:
            report_duplicate(context.problems, word, seen[word.text])
        elif word.text in known:
            message = f"`{choices.key}` already has the choice `{word.text}`."
            context.problems.warning(
                "shadowed-name", message, word.span, "Its rules apply too. Rename this, or remove it."
            )
        else:
            added.append(word.text)
        seen[word.text] = word
    choices.words[position:position] = added


def _add_field(context: Context, record: RecordType, declared: Declared[tree.Field]) -> None:
    written = declared.declaration
    assert written.type is not None
    field_type = with_unit(context, resolve_type(context, written.type, declared.author), declared)
    rounding = next((each.rounding for _, each in reversed(declared.versions) if each.rounding), None)
    check_rounding(context, rounding, field_type, written.name)
    field = record.fields[declared.key] = Field(
        type=field_type,
        rounding=rounding,
        other_names=tuple(name.text for _, each in declared.versions for name in each.other_names),
        **about(context, declared),
    )
    _add_default(context, record, declared, field_type)
    if written.each:
        _spread(context, record, field, written.each, declared.author)


def _spread(context: Context, record: RecordType, field: Field, each: tree.Name, pack: Pack) -> None:
    """A field `for each` becomes a record of its own, with a field like it for each choice."""
    listed = resolve_type(context, tree.TypeName(each, False, None, None), pack)
    if listed.kind != "choice" or not (words := context.schema.choices[listed.name].words):
        if listed.kind != "unknown":
            help = "Declare one, as in `choices part = head, body`, and name it here."
            context.problems.error("wrong-type", f"`{each.text}` is not a list of choices.", each.span, help)
        field.type = UNKNOWN
        return
    context.count_checked(each.span, len(words))
    key = f"{record.key}.{field.key}"
    defaults = dict.fromkeys(words, record.defaults[field.key]) if field.key in record.defaults else {}
    members = {word: replace(field, key=word, marks=field.marks - {"usual"}) for word in words}
    context.schema.records[key] = RecordType(
        key=key, pack=field.pack, span=field.span, fields=members, defaults=defaults, each=listed.name
    )
    field.type, field.rounding, field.marks = Type("record", key), None, field.marks - {"status"}
    record.defaults[field.key] = Record(defaults, {})


def _add_default(
    context: Context, record: RecordType, declared: Declared[tree.Field], field_type: Type
) -> None:
    written = declared.declaration
    if written.default is None:
        if field_type.optional:
            record.defaults[declared.key] = None
    elif field_type.kind == "record" and not isinstance(written.default, tree.Literal):
        message = "A field that holds a record can only default to `nothing`."
        context.problems.error(
            "wrong-type", message, written.default.span, "Put it in a catalogue file's `defaults`."
        )
    elif (default := literal_value(context, written.default, field_type, declared.name)) is not INVALID:
        record.defaults[declared.key] = default
