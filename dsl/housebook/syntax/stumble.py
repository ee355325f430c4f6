"""The place where the parser stopped, and what it would have made of other tokens there."""

from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile

from lark import Token

from housebook.source import Span
from housebook.syntax.grammar import Parse
from housebook.syntax.tokens import span_of
from housebook.syntax.vocabulary import FORMS, PREFIXES


class Stumble:
    def __init__(self, tokens: list[Token], index: int, start: Parse) -> None:
        """`index` is that of the token that did not fit, or one past the last."""
        self.tokens, self.index = tokens, index
        self.kinds = [*(token.type for token in tokens), "$END"]
        self.kind = self.kinds[index]
        self.is_at_end = index == len(tokens)
        self.token = tokens[min(index, len(tokens) - 1)]
        self._parses = {0: start}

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
        parse = self._parse_before(place)
        return {kind for kind in parse.candidates() if parse.copy().take(kind)}

    def progress(self, place: int, kinds: Iterable[str]) -> int:
        """How many of these the parser would take, from that place on."""
        return sum(1 for _ in takewhile(self._parse_before(place).copy().take, kinds))

    def _parse_before(self, place: int) -> Parse:
        if place not in self._parses:
            parse = self._parses[place] = self._parses[0].copy()
            for kind in self.kinds[:place]:
                parse.take(kind)
        return self._parses[place]
