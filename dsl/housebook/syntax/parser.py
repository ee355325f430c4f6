"""Text to tree. Each declaration is parsed alone, so one slip hides nothing else."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, TextSlice, Token, UnexpectedToken
from platformdirs import user_cache_path

from housebook import limits
from housebook.diagnostics import DiagnosticError, Problems
from housebook.source import SourceFile, Span
from housebook.syntax import tree
from housebook.syntax.build_declarations import TreeBuilder
from housebook.syntax.mistakes import explain
from housebook.syntax.tokens import current_file, span_of
from housebook.syntax.vocabulary import DECLARATION_STARTS, PREFIXES


def parse(source: SourceFile, problems: Problems) -> tree.RuleFile:
    limits.allow_deep_rules()
    current_file.set(source)
    tokens = list(_lex(source.text))
    declarations: list[tree.Declaration] = []
    for chunk in _chunks([token for token in tokens if token.type != "COMMENT"]):
        try:
            declarations += _parse_tokens(chunk, "file")
        except DiagnosticError as error:
            problems.add(*error.diagnostics)
            declarations.append(_unreadable(chunk))
    comments = tuple(span_of(token) for token in tokens if token.type == "COMMENT")
    return tree.RuleFile(source, tuple(declarations), comments)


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
    start = 0
    for index in range(1, len(tokens)):
        token, previous = tokens[index], tokens[index - 1]
        if (
            token.type in DECLARATION_STARTS
            and token.line != previous.end_line
            and previous.type not in PREFIXES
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
        raise DiagnosticError(explain(tokens, index, _acceptable(tokens[:index], start))) from None


def _acceptable(tokens: list[Token], start: str) -> set[str]:
    """The kinds of token that could follow these. A failed parser has moved on, so this starts afresh."""
    table = _lark().parse_interactive("", start).parser_state.parse_conf

    def advance(stack: list[Any], kind: str) -> bool:
        while (step := table.states[stack[-1]].get(kind)) is not None:
            action, argument = step
            if str(action) == "Shift":
                stack.append(argument)
                return True
            del stack[len(stack) - len(argument.expansion) :]
            stack.append(table.states[stack[-1]][argument.origin.name][1])
            if kind == "$END" and stack[-1] == table.end_state:
                return True
        return False

    stack = [table.start_state]
    for token in tokens:
        advance(stack, token.type)
    return {kind for kind in table.states[stack[-1]] if kind.isupper() and advance(stack.copy(), kind)}


def _parse_inside_text(span: Span) -> tree.Expression:
    tokens = list(_lex(TextSlice(span.file.text, span.start, span.end)))
    blank = Token("STRAY", span.text, start_pos=span.start, end_pos=span.end)
    expression: tree.Expression = _parse_tokens(tokens or [blank], "lone_expression")
    return expression


def _unreadable(chunk: list[Token]) -> tree.Unreadable:
    words = {word for token in chunk if token.type == "NAME" for word in token.casefold().split(".")}
    # A stray line at the top of a file may be a damaged `in` or `action`.
    opens = chunk[0].type in ("IN", "ACTION") or chunk[0].type not in DECLARATION_STARTS
    first = tree.Name(chunk[0].casefold(), span_of(chunk[0]))
    return tree.Unreadable(name=first, words=frozenset(words), opens_section=opens)
