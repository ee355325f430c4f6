"""Catalogue entries, with their fields kept apart from what is said about them."""

from typing import Any

from housebook.model.rules import Rules
from housebook.model.search import search_catalog
from housebook.model.values import to_json


def catalog(rules: Rules, query: str, record: str | None, limit: int | None) -> dict[str, Any]:
    found = search_catalog(rules.schema, query, record)
    entries = [
        {
            "name": entry.name,
            "aliases": entry.aliases,
            "record": entry.type,
            "note": entry.note,
            "source": entry.source,
            "fields": to_json(rules.reader.entry(entry)),
        }
        for entry in found[:limit]
    ]
    return {"entries": entries, "total": len(found)}
