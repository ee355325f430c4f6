"""The place where the parser stopped, and what it would have made of other tokens there."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from lark import Token

from housebook.source import Span
from housebook.syntax.tokens import span_of
from housebook.syntax.vocabulary import FORMS, PREFIXES


class Stumble:
    def __init__(self, tokens: list[Token], index: int, tables: Any) -> None:
        """`index` is that of the token that did not fit, or one past the last."""
        self.tokens, self.index, self._tables = tokens, index, tables
        self.kinds = [*(token.type for token in tokens), "$END"]
        self.kind = self.kinds[index]
        self.is_at_end = index == len(tokens)
        self.token = tokens[min(index, len(tokens) - 1)]
        self._stacks: dict[int, list[Any]] = {}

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
        stack = self._stack_before(place)
        return {x for x in self._tables.states[stack[-1]] if x.isupper() and self._advance(stack.copy(), x)}

    def progress(self, place: int, kinds: Iterable[str]) -> int:
        """How many of these the parser would take, from that place on."""
        stack, taken = self._stack_before(place).copy(), 0
        for kind in kinds:
            if not self._advance(stack, kind):
                break
            taken += 1
        return taken

    def _stack_before(self, place: int) -> list[Any]:
        if place not in self._stacks:
            stack = self._stacks[place] = [self._tables.start_state]
            for kind in self.kinds[:place]:
                self._advance(stack, kind)
        return self._stacks[place]

    def _advance(self, stack: list[Any], kind: str) -> bool:
        """One move of the parser, building nothing."""
        states = self._tables.states
        while (step := states[stack[-1]].get(kind)) is not None:
            action, argument = step
            if str(action) == "Shift":
                stack.append(argument)
                return True
            del stack[len(stack) - len(argument.expansion) :]
            stack.append(states[stack[-1]][argument.origin.name][1])
            if kind == "$END" and stack[-1] == self._tables.end_state:
                return True
        return False
