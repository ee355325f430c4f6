"""A record's name compared with text that is nearly, but not quite, a catalogue entry's name."""

from collections.abc import Iterator
from difflib import get_close_matches

from housebook.diagnostics import Diagnostic
from housebook.lints.subject import Subject
from housebook.model.expressions import Constant, Expression, FieldRead, Is, walk
from housebook.model.schema import Entry
from housebook.words import fold_name, fold_title, shorten

# Any name may be a player's own, so only a very near miss counts.
_NEARNESS = 0.85
_MOST_TEXTS = 200


def misspelt_entries(subject: Subject) -> Iterator[Diagnostic]:
    tests = (each for _, part in subject.own_expressions for each in walk(part))
    compared = {text.span: (record, text) for test in tests for record, text in _names_in(test)}
    for record, text in list(compared.values())[:_MOST_TEXTS]:
        entry = _meant(text.value, subject.rules.schema.catalog.get(record, {}))
        if entry and fold_name(entry.name) != fold_name(text.value):
            yield Diagnostic(
                "misspelt-entry",
                f'The catalogue\'s {record} is called "{entry.name}", so this is never true of it.',
                text.span,
                f'Write "{entry.name}" for "{shorten(text.value)}". `is` forgives only letter case.',
                severity="warning",
            )


def _names_in(test: Expression) -> Iterator[tuple[str, Constant]]:
    """The type of the record and each text, for `a.name is "..."`."""
    if not (isinstance(test, Is) and test.operands[0].type.kind == "text"):
        return
    sides = [folded.operands[0] for folded in test.operands]
    for name in (each for each in sides if isinstance(each, FieldRead) and each.key == "name"):
        texts = (each for each in sides if isinstance(each, Constant) and each.value)
        yield from ((name.operands[0].type.name, each) for each in texts)


def _meant(text: str, entries: dict[str, Entry]) -> Entry | None:
    title = fold_title(shorten(text))
    near = [title] if title in entries else get_close_matches(title, entries, 1, _NEARNESS)
    return entries[near[0]] if near else None
