"""What may be typed at a place in a rule file. The parser knows the keywords, and the checker the names."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from lark import Token

from housebook.packs.reading import Draft
from housebook.service.editing import Analysis
from housebook.source import SourceFile, Span
from housebook.syntax.failed_parse import FailedParse
from housebook.syntax.grammar import parse_tokens, scan
from housebook.syntax.vocabulary import DECLARATION_STARTS, FORMS, PREFIXES, spellings

_UNKNOWN_WORD = "qqqq0qqqq"
_ENDINGS = ("", ' say ""', " = 0", " by 1", ")", ') say ""', " then 0 else 0", " else 0", '}"', '"')
"""What may finish a declaration that stops at the cursor."""
_AMOUNT_ALONE = re.compile(
    r'(?:finally +)?\b(?:add|subtract) ((?:(?!\b(?:to|from)\b)[^"\n])*)\Z', re.IGNORECASE
)


def completions(folder: Path, draft: Draft, file: str, line: int, column: int) -> list[dict[str, Any]]:
    """The words that fit at a place in a drafted file, and start with what is typed there."""
    source = SourceFile(draft.get(file, ""), file)
    if not file.casefold().endswith(".rules") or not 1 <= line < len(source.line_starts):
        return []
    text, line_start = source.text, source.line_starts[line - 1]
    cursor = line_start + min(max(column - 1, 0), len(source.line_text(line)))
    typed = re.split(r"\W", text[line_start:cursor])[-1]
    word = cursor - len(typed)
    first, last = _declaration_around(source, word, cursor)
    before, after = text[first:word], re.sub(r"^\w+", "", text[cursor:last])
    names, keywords = _what_follows(before)
    found = []
    if names and (finished := _finished(before + _UNKNOWN_WORD, after)):
        analysis = Analysis(
            folder, {**draft, file: f"{text[:first]}{finished}\n{text[last:]}"}, names_only=True
        )
        found = analysis.instead_of(_UNKNOWN_WORD, calls="NUMBER" in keywords)
    words = sorted((word, FORMS.get(kind, "")) for kind in keywords for word in spellings(kind))
    found += [
        {"text": word, "kind": "keyword", "description": form} for word, form in words if word[0].isalpha()
    ]
    return [each for each in found if each["text"].startswith(typed.casefold())]


def _declaration_around(source: SourceFile, word: int, cursor: int) -> tuple[int, int]:
    tokens = _scanned(source.text)
    starts = [
        token.start_pos or 0
        for previous, token in pairwise(tokens)
        if token.type in DECLARATION_STARTS and token.line != previous.line and previous.type not in PREFIXES
    ]
    first = max((each for each in starts if each < word), default=0)
    return first, min((each for each in starts if each > cursor), default=len(source.text))


def _what_follows(before: str) -> tuple[bool, set[str]]:
    """Whether a name may, and which other kinds of token."""
    last_line = before.rpartition("\n")[2]
    on_it = scan(Span(SourceFile(last_line, ""), 0, len(last_line)))
    if on_it and on_it[-1].type in ("COMMENT", "UNCLOSED_TEXT"):
        return on_it[-1].type != "COMMENT" and last_line.rfind("{") > last_line.rfind("}"), set()
    if before.endswith("."):
        return True, set()
    if not (scanned := _scanned(before)):
        return False, set(DECLARATION_STARTS)
    tokens, parsed = parse_tokens(before, scanned, "file")
    if isinstance(parsed, int) and parsed < len(tokens):
        return False, set() if on_it else set(DECLARATION_STARTS)
    kinds = FailedParse(tokens, len(tokens), "file").acceptable(len(tokens))
    # The grammar would let a declaration start in the middle of a line, but nobody means that.
    is_midway = on_it and on_it[-1].type not in PREFIXES
    return "NAME" in kinds, kinds - DECLARATION_STARTS if is_midway else kinds


def _finished(start: str, after: str) -> str | None:
    """The declaration in a form that parses, without what follows the cursor if that is in the way."""
    if amount := _AMOUNT_ALONE.search(start):  # With nothing to add it to, the checker would pass it over.
        closing = ")" * (amount[1].count("(") - amount[1].count(")"))
        start, after = f'{start[: amount.start()]}say "{{{amount[1]}{closing}}}"', ""
    attempts = (f"{start}{ending}{rest}" for rest in (after, "") for ending in _ENDINGS)
    return next((x for x in attempts if not isinstance(parse_tokens(x, _scanned(x), "file")[1], int)), None)


def _scanned(text: str) -> list[Token]:
    return [each for each in scan(Span(SourceFile(text, ""), 0, len(text))) if each.type != "COMMENT"]
