"""The place where the parser stopped, and what it would have made of other tokens there."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from lark import Token, UnexpectedToken

from housebook.source import Span
from housebook.syntax.grammar import grammar
from housebook.syntax.tokens import span_of
from housebook.syntax.vocabulary import FORMS, PREFIXES, may_be_a_name


class FailedParse:
    def __init__(self, tokens: list[Token], index: int, start: str) -> None:
        """`index` is that of the token that did not fit, or one past the last."""
        self.tokens, self.index = tokens, index
        self.kinds = [*(token.type for token in tokens), "$END"]
        self.kind = self.kinds[index]
        self.is_at_end = index == len(tokens)
        self.token = tokens[min(index, len(tokens) - 1)]
        self._parsers: dict[int, Any] = {0: grammar().parse_interactive("", start)}

    @cached_property
    def line(self) -> range:
        """The places of the tokens on the line where it stopped."""
        places = [place for place, token in enumerate(self.tokens) if token.line == self.token.line]
        return range(places[0], places[-1] + 1)

    @property
    def is_between_lines(self) -> bool:
        return self.is_at_end or self.index == self.line.start

    @cached_property
    def clause(self) -> str:
        """The kind of token that starts the clause under way, if any does."""
        for place in reversed(range(self.index)):
            is_first = place == 0 or self.tokens[place - 1].line != self.tokens[place].line
            if self.kinds[place] in FORMS and (is_first or self.kinds[place - 1] in PREFIXES - {"EXTEND"}):
                return self.kinds[place]
        return ""

    def text(self, start: int, stop: int) -> str:
        return " ".join(" ".join(self.tokens[max(start, 0) : stop]).casefold().split())

    def span(self, start: int, stop: int) -> Span:
        tokens = self.tokens[max(start, 0) : stop]
        return span_of(tokens[0]).through(span_of(tokens[-1]))

    def acceptable(self, place: int) -> set[str]:
        """The kinds of token that could stand at a place that the parser reached."""
        kinds: set[str] = self._parser_before(place).accepts()
        return kinds

    def progress(self, place: int, kinds: Iterable[str]) -> int:
        """How many of these the parser would take, from that place on."""
        return _feed(_copy(self._parser_before(place)), kinds)

    def _parser_before(self, place: int) -> Any:
        if place not in self._parsers:
            known = max(each for each in self._parsers if each < place)
            self._parsers[place] = _copy(self._parsers[known])
            _feed(self._parsers[place], self.kinds[known:place])
        return self._parsers[place]


def _copy(parser: Any) -> Any:
    return parser.copy(deepcopy_values=False)


def _feed(parser: Any, kinds: Iterable[str]) -> int:
    taken = 0
    with suppress(UnexpectedToken):
        for kind in kinds:
            is_name = kind not in parser.choices() and may_be_a_name(kind)
            parser.feed_token(Token("NAME" if is_name else kind, ""))
            taken += 1
    return taken
