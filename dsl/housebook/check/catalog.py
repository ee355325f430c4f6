"""Catalogue files: their entries, gathered across packs and checked against their types."""

from typing import Any

from msgspec.structs import replace

from housebook.check.context import Context
from housebook.check.rows import ROW_KEYS, Rows
from housebook.diagnostics import Note
from housebook.errors import HousebookError
from housebook.model.reader import EntryError
from housebook.model.schema import Entry, RecordType
from housebook.packs.reading import Pack
from housebook.packs.sections import known_keys, mapping_at, text_at, texts_at
from housebook.packs.yaml_reading import Mapping, span_at
from housebook.source import Span
from housebook.syntax import tree
from housebook.words import fold_name, fold_title, nearest, shorten

_FILE_KEYS = ("type", "source", "defaults", "entries", "rows", *ROW_KEYS)
_ENTRY_KEYS = ("name", "amend", "aliases", "note", "source")


def gather_catalog(context: Context) -> None:
    gatherer = _Gatherer(context)
    for pack in context.packs:
        for data, start in pack.catalog_files:
            try:
                gatherer.add_file(pack, data, start)
            except HousebookError as error:
                context.problems.report(error, span_at(data, error.path, start))
                pack.is_whole = False
    for entry in gatherer.written:
        try:
            context.reader.entry(entry)
        except EntryError as error:
            gatherer.report(error)


def _require_name(item: Mapping, shape: RecordType) -> None:
    keys = set(map(fold_name, item))
    if keys.isdisjoint(("name", "amend")):
        for key in sorted(keys - shape.fields.keys() - set(_ENTRY_KEYS)):
            if meant := nearest(key, ("name", "amend")):
                message = f"An entry has no key `{shorten(key)}`."
                raise HousebookError("unknown-key", message, path=key, suggestion=f"Did you mean `{meant}`?")


class _Gatherer:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.written: dict[Entry, Mapping] = {}

    def add_file(self, pack: Pack, data: Any, start: Span) -> None:
        if data is None:
            return
        file = known_keys(data, _FILE_KEYS, "A catalogue file")
        name = tree.Name(fold_name(text_at(file, "type", "A catalogue file")), span_at(data, "type", start))
        declared = self._context.types.use(name, pack)
        if declared is None or declared.key not in self._context.schema.records:
            self._context.unknown(
                "type", name, self._context.schema.records, f"There is no record called `{name.text}`."
            )
            pack.is_whole = False
            return
        items = file.get("entries") or []
        if not isinstance(items, list) or not all(isinstance(item, Mapping) for item in items):
            advice = "Start each entry with `- name: ...`."
            raise HousebookError(
                "wrong-type", "`entries` must be a list of entries.", path="entries", suggestion=advice
            )
        defaults, source = mapping_at(file, "defaults"), text_at(file, "source", "", "")
        shape = self._context.schema.records[declared.key]
        if "rows" not in file and (idle := next((key for key in ROW_KEYS if key in file), None)):
            message, advice = f"`{idle}` is about a spreadsheet, and none is named.", "Add `rows: guns.csv`."
            raise HousebookError("missing-value", message, path=idle, suggestion=advice)
        if table := pack.tables.get(start.file):
            items = [*Rows(self._context, file, table, shape, start).entries(), *items]
        for item in items:
            try:
                self._add_entry(pack, shape, item, defaults, source)
            except HousebookError as error:
                self._context.report(error, span_at(item, error.path, item.span))
                self._context.has_lost_entry |= error.code != "unknown-entry"

    def _add_entry(
        self, pack: Pack, shape: RecordType, item: Mapping, defaults: dict[str, Any], source: str
    ) -> None:
        folded = {key: fold_name(key) for key in item}
        about = {folded[key]: value for key, value in item.items() if folded[key] in _ENTRY_KEYS}
        own_fields = {"aliases", "note", "source"} & shape.fields.keys()
        about = {key: value for key, value in about.items() if key not in own_fields}
        _require_name(item, shape)
        entry = Entry(
            name=text_at(about, "amend" if "amend" in about else "name", "An entry"),
            type=shape.key,
            pack=pack.name,
            span=span_at(item, "amend" if "amend" in about else "name", item.span),
            aliases=tuple(texts_at(about, "aliases")),
            note=text_at(about, "note", "", "") or None,
            source=text_at(about, "source", "", source) or None,
            written={key: value for key, value in item.items() if folded[key] not in about},
            file_defaults=defaults,
        )
        if "amend" in about:
            entry = self._amended(pack, entry, text_at(about, "name", "", ""))
        self.written[entry] = item
        for title in dict.fromkeys(map(fold_title, (entry.name, *entry.aliases))):
            self._register(pack, entry, title)

    def _amended(self, pack: Pack, entry: Entry, new_name: str) -> Entry:
        old = self._context.reader.find_entry(entry.name, entry.type, "amend")
        if old.pack not in pack.beneath:
            message = f"{old.name} is written or amended in {old.span}, which is not a pack beneath this one."
            raise HousebookError(
                "duplicate-name", message, path="amend", suggestion="Change it there instead."
            )
        return replace(
            entry,
            name=new_name or old.name,
            aliases=(*([old.name] if new_name else []), *old.aliases, *entry.aliases),
            note=entry.note or old.note,
            source=entry.source or old.source,
            amends=old,
        )

    def _register(self, pack: Pack, entry: Entry, title: str) -> None:
        by_title = self._context.schema.catalog.setdefault(entry.type, {})
        other = by_title.get(title)
        by_title[title] = entry
        if other is None or other is entry.amends:
            return
        notes, problems = [Note(other.span, "the other one")], self._context.problems
        if other.pack in pack.beneath:
            message = f"{entry.name} hides {other.name} of {other.pack}."
            problems.warning(
                "shadowed-name", message, entry.span, "Rename it, or use `amend:` to change that one.", notes
            )
        else:
            message = f"{entry.name} and {other.name} answer to the same name."
            problems.error("duplicate-name", message, entry.span, "Rename one, or remove its alias.", notes)

    def report(self, error: EntryError) -> None:
        entry = error.entry
        path = (error.path or "").removeprefix(f"{entry.name}.")
        span = span_at(self.written[entry], path, span_at(entry.file_defaults, path, entry.span))
        # A fault in a file's defaults is one fault, however many entries it reaches.
        message = error.message.removeprefix(f"{entry.name}.").replace(
            f"{entry.name} has", f"A {entry.type} has"
        )
        self._context.report(
            HousebookError(error.code, message, path=path, suggestion=error.suggestion), span
        )
