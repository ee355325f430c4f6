"""A file of requests: YAML documents, JSON values or JSON Lines, each a request or a list of them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from housebook.packs.yaml_reading import cut_at, documents_in, read_documents
from housebook.source import SourceFile, Span
from housebook.words import fold_name

_NEXT_OBJECT = re.compile(r"(?<=[^\s,:\[])\s*\n(?=\{)")
_MARKER = re.compile(r"\A---")


def read_requests(source: SourceFile) -> Iterator[Any]:
    """The data of each request, or the DiagnosticError that reading it gave."""
    for document in read_documents(source, _json_or_yaml):
        yield from document if isinstance(document, list) else [document]


def _json_or_yaml(part: Span) -> Iterator[Any]:
    is_object = _content(part).lstrip().startswith("{")
    for piece in cut_at(_NEXT_OBJECT, part) if is_object else [part]:
        try:
            yield _JSON.decode(_content(piece))
        except (ValueError, RecursionError):
            # YAML takes in JSON's syntax, and its messages point at the line.
            yield from documents_in(piece)


def _content(part: Span) -> str:
    return _MARKER.sub("", part.file.text[part.start : part.end])


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len({fold_name(key) for key, _ in pairs}) < len(pairs):
        raise ValueError("A key is given twice.")
    return dict(pairs)


# Numbers become text, as in YAML. In JSON a point is never a thousands mark, so 30.000 is 30.
_JSON = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_int=str,
    parse_constant=str,
    parse_float=lambda text: repr(float(text)).removesuffix(".0"),
)
