"""Which stretches of a file an editor colours. It needs no pack, and no mistake stops it."""

import re
from collections.abc import Iterator
from typing import Any

from housebook.source import SourceFile, Span
from housebook.syntax.parser import tokens_of
from housebook.syntax.vocabulary import DECLARATION_STARTS, PREFIXES, spellings

_KINDS = {
    "COMMENT": "comment",
    "TEXT": "text",
    "UNCLOSED_TEXT": "text",
    **dict.fromkeys(("NUMBER", "COMMA_NUMBER", "DICE_LITERAL"), "value"),
    **dict.fromkeys(("YES", "NO", "TRUE", "FALSE", "NOTHING"), "value"),
}
_BEFORE_A_TITLE = DECLARATION_STARTS - PREFIXES | {"FIELD", "CHANGE_FIELD"}
_YAML = re.compile(
    r"""(?P<comment> (?<!\S) \# .* ) | (?P<text> " (?:[^"\\\n]|\\.)* " )
      | (?P<keyword> (?<![\w-]) \w[\w-]* (?=:(?:\s|$)) ) | (?P<value> (?<![\w.-]) \d[\w.]* )""",
    re.VERBOSE,
)


def colours(file: str, text: str) -> list[dict[str, Any]]:
    """Each is a place and a `kind`: keyword, title, value, text or comment."""
    source = SourceFile(text, file)
    if file.casefold().endswith(".rules"):
        found = _in_rules(source)
    else:
        found = ((each.lastgroup or "", *each.span()) for each in _YAML.finditer(source.text))
    return [{"kind": kind, **ends_of(Span(source, start, end))} for kind, start, end in found]


def ends_of(span: Span) -> dict[str, int]:
    end = Span(span.file, span.end, span.end)
    return {"line": span.line, "column": span.column, "end_line": end.line, "end_column": end.column}


def _in_rules(source: SourceFile) -> Iterator[tuple[str, int, int]]:
    previous = ""
    for token in tokens_of(source):
        is_word = token.type != "RESERVED" and any(each[0].isalpha() for each in spellings(token.type))
        kind = _KINDS.get(token.type) or ("keyword" if is_word else None)
        if token.type == "NAME" and previous in _BEFORE_A_TITLE:
            kind = "title"
        if kind:
            yield kind, token.start_pos or 0, token.end_pos or 0
        previous = token.type
