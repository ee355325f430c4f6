"""Text to tree. Each declaration is parsed alone, so one slip hides nothing else."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, TextSlice, Token, UnexpectedToken
from platformdirs import user_cache_path

from housebook import limits
from housebook.diagnostics import Diagnostic, DiagnosticError, Problems
from housebook.source import SourceFile, Span
from housebook.syntax import tree
from housebook.syntax.build_declarations import TreeBuilder
from housebook.syntax.mistakes import explain_all, explain_in_braces, may_open_section
from housebook.syntax.stumble import Stumble
from housebook.syntax.tokens import current_file, span_of
from housebook.syntax.vocabulary import DECLARATION_STARTS, PREFIXES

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
    return list(_lex(source.text))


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
        words = {word for token in chunk for word in token.casefold().split(".")}
        first = tree.Name(chunk[0].casefold(), span_of(chunk[0]))
        opens_section |= chunk[0].type not in DECLARATION_STARTS
        return [tree.Unreadable(name=first, words=frozenset(words), opens_section=opens_section)]

    def mistakes(self) -> list[Diagnostic]:
        return [*self._others, *explain_all(self._stumbles)]


class _StumbleError(Exception):
    def __init__(self, stumble: Stumble) -> None:
        self.stumble = stumble


@cache
def _lark() -> Lark:
    # Building the tables takes longer than checking a whole game, so they are kept between runs.
    folder = user_cache_path("housebook", appauthor=False)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start=["file", "lone_expression", "unparsed"],
        transformer=TreeBuilder(_parse_inside_text),
        cache=str(folder / "grammar.cache"),
    )


def _lex(text: Any) -> Iterator[Token]:
    lexer: Any = _lark().parse_interactive(text, "file").lexer_thread
    tokens: Iterator[Token] = lexer.lex(None)
    return tokens


def _chunks(tokens: list[Token]) -> Iterator[list[Token]]:
    """Cut before each line that starts a declaration."""
    # Text that lacks its opening quote may begin with a word such as "In".
    prose = {token.line for token in tokens if token.type == "UNCLOSED_TEXT" and len(token.strip()) == 1}
    start = 0
    for index in range(1, len(tokens)):
        token, previous = tokens[index], tokens[index - 1]
        if (
            token.type in DECLARATION_STARTS
            and token.line != previous.end_line
            and previous.type not in PREFIXES
            and (token.line not in prose or token.type == "EXAMPLE")
        ):
            yield tokens[start:index]
            start = index
    if tokens:
        yield tokens[start:]


def _parse_tokens(tokens: list[Token], start: str) -> Any:
    parser: Any = _lark().parse_interactive("", start)
    feed = parser.parser_state.feed_token
    index = 0
    try:
        for index, token in enumerate(tokens):  # noqa: B007 - the index is read on failure
            feed(token)
        index = len(tokens)
        return parser.feed_eof(tokens[-1])
    except UnexpectedToken:
        raise _StumbleError(Stumble(tokens, index, parser.parser_state.parse_conf)) from None


def _parse_inside_text(span: Span) -> tree.Expression:
    tokens = list(_lex(TextSlice(span.file.text, span.start, span.end)))
    blank = Token("STRAY", span.text, start_pos=span.start, end_pos=span.end)
    try:
        expression: tree.Expression = _parse_tokens(tokens or [blank], "lone_expression")
    except _StumbleError as error:
        raise DiagnosticError(explain_in_braces(error.stumble, span)) from None
    return expression
