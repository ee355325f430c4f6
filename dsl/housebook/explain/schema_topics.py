"""Options, lists of choices, records, fields, tables and functions, as they stand after layering."""

from housebook.explain.action_topics import changes_to
from housebook.explain.readers import declared_in, names_read, readers_anywhere, reading
from housebook.explain.topic import Topic, item, topic
from housebook.explain.wording import member_of, type_in_full, type_in_words, written
from housebook.model.expressions import Call, Callee, Constant, Expression, FieldRead, keys_read, place_of
from housebook.model.rules import Action, Rules
from housebook.model.schema import ChoiceList, Field, Option, RecordType
from housebook.model.types import Type
from housebook.model.values import spell
from housebook.packs.reading import Pack
from housebook.packs.yaml_reading import span_at
from housebook.words import fold_name


def option_topic(rules: Rules, packs: list[Pack], option: Option) -> Topic:
    settings = [
        item(pack.name, spell(value), span_at(pack.options, name, pack.span))
        for pack in reversed(packs)
        for name, value in pack.options.items()
        if fold_name(name) == option.key
    ]
    return topic(
        "option",
        option,
        type=type_in_words(option.type),
        choices=_words(rules, option.type),
        default=spell(option.default),
        value=spell(option.value),
        set_by=settings,
        read_by=readers_anywhere(rules, reading(f"${option.key}")),
    )


def choices_topic(rules: Rules, choices: ChoiceList, word: str | None = None) -> Topic:
    """With a `word`, about that one choice: the rules that name it."""

    def names_word(each: Expression) -> bool:
        return isinstance(each, Constant) and each.type.name == choices.key and each.value == word

    if word is None:
        order = "lowest first" if choices.ordered else None
        return topic(
            "choices", choices, choices=choices.words, order=order, used_by=_holders(rules, choices.key)
        )
    tables = [
        f"table {callee.name}"
        for callee in rules.callees.values()
        for row in callee.rows
        for key, kind in zip(row.keys or (), callee.parameters.values(), strict=False)
        if kind.name == choices.key and word in key.values
    ]
    named_by = list(dict.fromkeys(readers_anywhere(rules, names_word) + tables))
    return topic("choice", choices, name=word, one_of=choices.key, choices=choices.words, named_by=named_by)


def record_topic(rules: Rules, record: RecordType) -> Topic:
    fields = [
        item(
            key,
            field.description,
            type=type_in_full(rules.schema, member.type) + for_each,
            default=_default(rules, record, field),
        )
        for key, field in record.fields.items()
        for member, for_each in [member_of(rules.schema, field)]
    ]
    entries = len(set(rules.schema.catalog.get(record.key, {}).values()))
    catalog = f"{entries} listed by `housebook catalog --type {record.key}`" if entries else None
    return topic("record", record, fields=fields, used_by=_holders(rules, record.key), entries=catalog)


def field_topic(
    rules: Rules, actions: list[Action], record: RecordType, field: Field, path: str | None
) -> Topic:
    """With a `path` such as `target.health`, only what happens to the field by that path."""

    def reads_field(each: Expression) -> bool:
        if not isinstance(each, FieldRead):
            return any(reading(node.key)(each) for _, node in nodes)
        is_field = (each.operands[0].type.name, each.key) == (record.key, field.key)
        return is_field and path in (None, ".".join(place_of(each) or ()))

    nodes = [
        (action, node)
        for action in actions
        for node in action.nodes_of("field")
        if node.span == field.span and (path is None or f"{node.key}.".startswith(f"{path}."))
    ]
    changing = [(action, node) for action, node in nodes if node.sets or node.modifiers]
    first = [node for action, node in changing if action is changing[0][0]]
    member, for_each = member_of(rules.schema, field)
    changers = list(dict.fromkeys(action.key for action, _ in changing))
    return topic(
        "field",
        field,
        name=path or f"{record.key}.{field.key}",
        record=record.key,
        type=type_in_words(member.type) + for_each,
        members=list(rules.schema.records[field.type.name].fields) if for_each else None,
        choices=_words(rules, member.type),
        default=_default(rules, record, field) or ("nothing" if member.type.optional else "must be given"),
        shown_when=field.shown and written(field.shown.span),
        actions=changers[:1],
        **(changes_to(changing[0][0], first) if changing else {}),
        read_by=readers_anywhere(rules, reads_field) + ["turns"] * _decides_turns(rules, record, field),
        also_in=changers[1:],
    )


def _decides_turns(rules: Rules, record: RecordType, field: Field) -> bool:
    turns = rules.turns
    return turns is not None and turns.record == record.key and field.key in keys_read(*turns.expressions())


def callee_topic(rules: Rules, callee: Callee) -> Topic:
    cells = [cell for row in callee.rows for cell in row.cells]
    is_plugin = callee.kind == "plugin"
    return topic(
        "function" if is_plugin else callee.kind,
        callee,
        **({"file": None, "line": None, "plugin": callee.pack} if is_plugin else {}),
        takes=_typed(callee.parameters),
        gives=_typed(callee.columns),
        formula=written(cells[0].span) if callee.kind == "function" else None,
        rows=[item(written(row.span), span=row.span) for row in callee.rows if callee.kind == "table"],
        private_to=callee.pack if callee.private else None,
        reads=[name for name in names_read(cells) if name.partition(".")[0] not in callee.parameters],
        read_by=readers_anywhere(rules, lambda each: isinstance(each, Call) and each.callee is callee),
    )


def _typed(names: dict[str, Type]) -> str:
    return ", ".join(f"{name}: {type_in_words(kind)}".removeprefix(": ") for name, kind in names.items())


def _default(rules: Rules, record: RecordType, field: Field) -> str | None:
    member, for_each = member_of(rules.schema, field)
    if for_each:
        record, field = rules.schema.records[field.type.name], member
    if (default := record.defaults.get(field.key)) is None:
        return None
    return f'"{default}"' if field.type.kind == "text" else spell(default)


def _words(rules: Rules, kind: Type) -> list[str] | None:
    return rules.schema.choices[kind.name].words if kind.kind == "choice" else None


def _holders(rules: Rules, type_name: str) -> list[str]:
    """The fields, inputs, facts and options of a type."""
    fields = [
        f"{record.key}.{key}"
        for record in rules.schema.records.values()
        for key, field in record.fields.items()
        for member, for_each in [member_of(rules.schema, field)]
        if not record.each and (member.type.name == type_name or for_each == f" for each {type_name}")
    ]
    nodes = [
        node
        for action in rules.actions.values()
        for node in declared_in(action).values()
        if node.kind != "field"
    ]
    options = [key for key, option in rules.schema.options.items() if option.type.name == type_name]
    return sorted({*fields, *options, *(node.key for node in nodes if node.type.name == type_name)})
