"""Searching the catalogue."""

from typing import Any

from housebook.model.search import entry_to_json, search_catalog
from housebook.model.values import to_json
from housebook.ruleset import RuleSet, programs_of
from housebook.words import fold_title

Json = dict[str, Any]


def catalog(
    rules: RuleSet,
    query: str = "",
    record: str | None = None,
    limit: int | None = None,
    name: str | None = None,
) -> Json:
    """Entries with their fields kept apart. With `name`, only those that a request would get by it."""
    checked = programs_of(rules).rules
    found = search_catalog(checked.schema, query, record)
    if name is not None:
        title = fold_title(name)
        found = [entry for entry in found if checked.schema.catalog[entry.type].get(title) is entry]
    entries = [
        {
            "name": entry.name,
            "aliases": entry.aliases,
            "record": entry.type,
            "note": entry.note,
            "source": entry.source,
            "fields": to_json(checked.reader.entry(entry)),
        }
        for entry in found[:limit]
    ]
    return {"entries": entries, "total": len(found)}


def match(name: str, among: list[str]) -> Json:
    """The first of some names that is `name`, compared as the catalogue's are."""
    title = fold_title(name)
    return {"match": next((each for each in among if fold_title(each) == title), None)}


def flat_entries(rules: RuleSet, query: str, record: str | None) -> list[Json]:
    """Entries with their fields at the top, as `housebook catalog --json` gives them."""
    checked = programs_of(rules).rules
    return [entry_to_json(checked.reader, each) for each in search_catalog(checked.schema, query, record)]
