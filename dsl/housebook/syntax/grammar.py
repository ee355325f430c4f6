"""grammar.lark, run by Lark: text to tokens, and tokens to a parse tree."""

import pickle
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path

import lark
from lark import Lark, ParseTree, Token, UnexpectedToken
from lark.lark import PostLex

from housebook.source import Span
from housebook.syntax.cache import cached
from housebook.syntax.vocabulary import RESERVED

GRAMMAR = Path(__file__).with_name("grammar.lark")


class Version1Words(PostLex):
    """Version 1's words and signs mean the same everywhere. Any other is looked for only where it fits."""

    always_accept = """
        NAME COLUMN DICE_LITERAL COMMA_NUMBER NUMBER TEXT UNCLOSED_TEXT STRAY
        ORDER PLUS MINUS TIMES DIVIDED _EQUALS _COLON _COMMA _OPEN CLOSE _OPEN_LIST CLOSE_LIST
        AT_LEAST AT_MOST CHANGE_FIELD NAMED_ROLL OFFER_THE_GM _ONE_OF ONLY_WHEN _OR_ELSE _OR_MORE _UP_TO
        ORDERED_CHOICES _PLACED_BEFORE REPEATS_EVERY ROUNDING ROUNDS_WHILE SHARED_ROLL SHOWN_WHEN TELL_THE_GM
    """.split()  # noqa: SIM905

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        for token in stream:
            if token.type == "NAME" and token.lower() in RESERVED:
                token.type = "RESERVED"  # No rule takes this.
            yield token


def build(text: str) -> Lark:
    starts = ["file", "lone_expression"]
    return Lark(text, parser="lalr", lexer="contextual", postlex=Version1Words(), start=starts)


@cache
def grammar() -> Lark:
    def tables() -> object:
        build(GRAMMAR.read_text(encoding="utf-8")).save(saved := BytesIO())
        return pickle.loads(saved.getvalue())

    # The cache is given data and not Lark's pickle, so that it can vet what it loads.
    return Lark.load(BytesIO(pickle.dumps(cached(f"tables {lark.__version__}", tables))))


def scan(span: Span) -> list[Token]:
    """Tokens and comments, read without the parser: any word that can be a keyword is taken for one."""
    tokens = grammar().lex(span.file.text[span.start : span.end], dont_ignore=True)
    return [_moved(token, span.start, 0) for token in tokens if token.type != "SPACE"]


def parse_tokens(text: str, scanned: list[Token], start: str) -> tuple[list[Token], ParseTree | int]:
    """The tokens as they read in context, with their tree or the place of the first that does not fit."""
    offset, lines_above = scanned[0].start_pos or 0, (scanned[0].line or 1) - 1
    parser = grammar().parse_interactive(text[offset : scanned[-1].end_pos], start)
    taken: list[Token] = []
    try:
        for token in parser.iter_parse():
            taken.append(_moved(token, offset, lines_above))
        return taken, parser.feed_token(Token("$END", ""))
    except UnexpectedToken as error:
        if error.token.type == "$END":
            return taken, len(taken)
        misfit = taken.pop()
        rest = [each for each in scanned if (each.start_pos or 0) >= (misfit.start_pos or 0)]
        # The scan may have taken the misfit for the end of a phrase.
        first = [] if rest and rest[0].start_pos == misfit.start_pos else [misfit]
        return taken + first + rest, len(taken)


def _moved(token: Token, characters: int, lines: int) -> Token:
    token.start_pos = (token.start_pos or 0) + characters
    token.end_pos = token.start_pos + len(token)
    token.line = (token.line or 1) + lines
    return token
