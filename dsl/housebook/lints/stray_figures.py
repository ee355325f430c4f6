"""A figure in a catalogue entry, in a field whose `shown when` says that it is not for such an entry."""

from collections.abc import Iterator
from typing import Any

from housebook.diagnostics import Diagnostic, Note
from housebook.engine.lookups import Closure
from housebook.errors import HousebookError
from housebook.lints.subject import Subject
from housebook.model.values import spell
from housebook.words import fold_name


def stray_figures(subject: Subject) -> Iterator[Diagnostic]:
    schema, compile = subject.rules.schema, subject.programs.compiler.compile
    options = schema.option_values()
    for kind, entries in subject.own_entries.items():
        shape = schema.records[kind]
        # A field that always has a value may be hidden only because it is seldom needed.
        optional = (each for each in shape.fields.values() if each.type.optional)
        shown = {each.key: (each.shown, compile(each.shown)) for each in optional if each.shown}
        for entry in entries:
            record = subject.rules.reader.entry(entry)
            for key in filter(shown.__contains__, map(fold_name, entry.written)):
                value, (condition, holds) = record.get(key), shown[key]
                if value and value != shape.defaults.get(key) and _fails(holds, options | record):
                    yield Diagnostic(
                        "stray-figure",
                        f"{entry.name} has `{key}: {spell(value)}`, "
                        f"but that field is for when `{condition.span.text}`.",
                        entry.span,
                        f"Check the entry's other fields, or leave `{key}` out.",
                        (Note(condition.span, "not so for this entry"),),
                        "warning",
                    )


def _fails(holds: Closure, values: dict[str, Any]) -> bool:
    try:
        return not holds(values)
    except (HousebookError, KeyError):  # It reads a field that the entry lacks.
        return False
