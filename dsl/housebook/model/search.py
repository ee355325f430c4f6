"""Forgiving search of the catalogue."""

from difflib import SequenceMatcher
from typing import Any

from housebook.model.reader import Reader, known_key
from housebook.model.schema import Entry, Schema
from housebook.model.values import to_json
from housebook.words import fold_title

_LONGEST_QUERY = 100
_CLOSE = 0.75


def search_catalog(schema: Schema, query: str, record_type: str | None = None) -> list[Entry]:
    """Entries that hold every word of the query, best first; failing that, those that nearly do."""
    wanted_type = record_type and known_key(record_type, schema.records, "type")
    entries = [entry for entry in schema.entries() if wanted_type in (None, "", entry.type)]
    query = query[:_LONGEST_QUERY]
    words = [
        fold_title(word) for word in query.split() if word.casefold() != "the" and any(map(str.isalnum, word))
    ]
    if not words:
        return entries
    whole = "".join(words)
    found = [
        entry for entry in entries if any(all(word in title for word in words) for title in _titles(entry))
    ]
    found = found or [entry for entry in entries if all(word in _labels(entry) for word in words)]
    found = found or [entry for entry in entries if _is_close(words, entry)]
    return sorted(found, key=lambda entry: -max(_likeness(whole, title) for title in _titles(entry)))


def entry_to_json(reader: Reader, entry: Entry) -> dict[str, Any]:
    """The entry's fields, beside `name`, `aliases` and `catalog`, which holds what is said about it."""
    about = {"type": entry.type, "pack": entry.pack, "note": entry.note, "source": entry.source}
    return {
        **to_json(reader.entry(entry)),
        "name": entry.name,
        "aliases": list(entry.aliases),
        "catalog": about,
    }


def _titles(entry: Entry) -> list[str]:
    return [fold_title(title) for title in (entry.name, *entry.aliases)]


def _labels(entry: Entry) -> str:
    return fold_title(f"{entry.name} {entry.type} {entry.source or ''}")


def _likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, first, second).ratio()


def _is_close(words: list[str], entry: Entry) -> bool:
    own = [
        fold_title(word) for title in (entry.name, *entry.aliases) for word in title.replace("-", " ").split()
    ]
    by_word = all(any(word in each or _likeness(word, each) >= _CLOSE for each in own) for word in words)
    return by_word or any(_likeness("".join(words), title) >= _CLOSE for title in _titles(entry))
