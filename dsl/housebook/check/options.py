"""Options, and the values that manifests give them."""

from housebook.check.context import Context
from housebook.check.literals import literal_value
from housebook.check.marks import about
from housebook.check.types import resolve_type
from housebook.diagnostics import Note
from housebook.errors import HousebookError
from housebook.model.schema import Option
from housebook.packs.reading import Pack
from housebook.packs.yaml_reading import span_at
from housebook.source import Span
from housebook.syntax import tree
from housebook.words import fold_name


def declare_options(context: Context) -> None:
    for pack, written in context.declared(tree.Option):
        context.options.add(pack, written)
    for declared in context.options:
        written = declared.declaration
        assert written.type is not None and written.default is not None
        option_type = resolve_type(context, written.type, declared.pack)
        default = literal_value(context, written.default, option_type, declared.name)
        context.schema.options[declared.key] = Option(
            type=option_type, default=default, value=default, **about(context, declared)
        )
    settings: dict[str, list[tuple[Pack, object, Span]]] = {}
    for pack in context.packs:
        _read_settings(context, pack, settings)
    for key, made in settings.items():
        _settle(context, context.schema.options[key], made)


def _read_settings(
    context: Context, pack: Pack, settings: dict[str, list[tuple[Pack, object, Span]]]
) -> None:
    for written, data in pack.options.items():
        name = tree.Name(fold_name(written), span_at(pack.options, written, pack.span))
        if (declared := context.options.use(name, pack)) is None:
            context.unknown("option", name, context.options.names(pack))
            continue
        try:
            value = context.reader.read(data, context.schema.options[declared.key].type, name.text)
            settings.setdefault(declared.key, []).append((pack, value, name.span))
        except HousebookError as error:
            context.report(error, name.span)


def _settle(context: Context, option: Option, made: list[tuple[Pack, object, Span]]) -> None:
    standing = [each for each in made if not any(each[0].name in other.beneath for other, _, _ in made)]
    pack, option.value, span = standing[-1]
    for peer, value, peer_span in standing:
        if value != option.value:
            context.problems.error(
                "conflict",
                f"{pack.name} and {peer.name} set `{option.key}` differently, and neither extends the other.",
                span,
                "Set it in a pack that extends both.",
                [Note(peer_span, "also set here")],
            )
