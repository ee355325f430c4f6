"""Text to tree. Each declaration is parsed alone, so one slip hides nothing else."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from lark import Token

from housebook import limits
from housebook.diagnostics import Diagnostic, DiagnosticError, Problems
from housebook.source import SourceFile, Span
from housebook.syntax import tree
from housebook.syntax.build_declarations import TreeBuilder
from housebook.syntax.grammar import Grammar
from housebook.syntax.mistakes import explain_all, explain_in_braces, may_open_section
from housebook.syntax.stumble import Stumble
from housebook.syntax.tokens import current_file, span_of
from housebook.syntax.vocabulary import DECLARATION_STARTS, PREFIXES
from housebook.words import fold_name

_NAMING = DECLARATION_STARTS - PREFIXES - {"EXAMPLE", "IN", "RULE", "UNIT"} | {"FIELD", "ROLL"}
_MOST_MISTAKES = 100
"""In one file. More than this is not a rule file, and explaining each takes time."""


def parse(source: SourceFile, problems: Problems) -> tree.RuleFile:
    limits.allow_deep_rules()
    current_file.set(source)
    tokens = tokens_of(source)
    reader = _ChunkReader()
    chunks = _chunks([token for token in tokens if token.type != "COMMENT"])
    declarations = tuple(each for chunk in chunks for each in reader.read(chunk))
    problems.add(*reader.mistakes())
    comments = tuple(span_of(token) for token in tokens if token.type == "COMMENT")
    return tree.RuleFile(source, declarations, comments)


def tokens_of(source: SourceFile) -> list[Token]:
    return grammar().tokens(source.text)


class _ChunkReader:
    def __init__(self) -> None:
        self._stumbles: list[Stumble] = []
        self._others: list[Diagnostic] = []

    def read(self, chunk: list[Token]) -> list[tree.Declaration]:
        opens_section = any(token.type in ("IN", "ACTION") for token in chunk[:2])
        try:
            declarations: list[tree.Declaration] = _parse_tokens(chunk, "file")
            return declarations
        except DiagnosticError as error:
            self._others += error.diagnostics
        except _StumbleError as error:
            if len(self._stumbles) < _MOST_MISTAKES:
                self._stumbles.append(error.stumble)
                opens_section |= may_open_section(error.stumble)
        first = tree.Name(chunk[0].casefold(), span_of(chunk[0]))
        opens_section |= chunk[0].type not in DECLARATION_STARTS
        return [tree.Unreadable(name=first, words=_words_in(chunk), opens_section=opens_section)]

    def mistakes(self) -> list[Diagnostic]:
        return [*self._others, *explain_all(self._stumbles)]


def _words_in(chunk: list[Token]) -> frozenset[str]:
    words = {word for token in chunk for word in token.casefold().split(".")}
    words |= {fold_name(token[1:-1]) for token in chunk if token.type == "TEXT"}
    is_nameless = any(
        keyword.type in _NAMING
        and (following.type in ("_COLON", "_EQUALS", "_OPEN") or following.line != keyword.line)
        for keyword, following in pairwise(chunk)
    )
    return frozenset(words | {tree.ANY_WORD} if is_nameless else words)


class _StumbleError(Exception):
    def __init__(self, stumble: Stumble) -> None:
        self.stumble = stumble


@cache
def grammar() -> Grammar:
    return Grammar(TreeBuilder(_parse_inside_text))


def _chunks(tokens: list[Token]) -> Iterator[list[Token]]:
    """Cut before each line that starts a declaration."""
    # Text that lacks its opening quote may begin with a word such as "In".
    prose = {token.line for token in tokens if token.type == "UNCLOSED_TEXT" and len(token.strip()) == 1}
    start = 0
    for index in range(1, len(tokens)):
        token, previous = tokens[index], tokens[index - 1]
        if (
            token.type in DECLARATION_STARTS
            and token.line != previous.line
            and previous.type not in PREFIXES
            and (token.line not in prose or token.type == "EXAMPLE")
        ):
            yield tokens[start:index]
            start = index
    if tokens:
        yield tokens[start:]


def _parse_tokens(tokens: list[Token], start: str) -> Any:
    take = grammar().begin(start).take
    values: list[Any] = []
    for index, token in enumerate(tokens):
        if not take(token.type, values):
            raise _StumbleError(Stumble(tokens, index, grammar().begin(start)))
        values.append(token)
    if not take("$END", values):
        raise _StumbleError(Stumble(tokens, len(tokens), grammar().begin(start)))
    return values[-1]


def _parse_inside_text(span: Span) -> tree.Expression:
    tokens = grammar().tokens(span.file.text, span.start, span.end)
    blank = Token("STRAY", span.text, start_pos=span.start, end_pos=span.end)
    try:
        expression: tree.Expression = _parse_tokens(tokens or [blank], "lone_expression")
    except _StumbleError as error:
        raise DiagnosticError(explain_in_braces(error.stumble, span)) from None
    return expression
