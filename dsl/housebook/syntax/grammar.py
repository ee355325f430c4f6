"""grammar.lark, made ready to run.

Lark works out the terminals and the parse table. The two loops that use them are here, because Lark's own
take most of the time that a whole check may take. The tests hold them to Lark's results.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from lark import Lark, Token
from platformdirs import user_cache_path

Reduction = tuple[int, str, Callable[[list[Any]], Any] | None]
"""How many values a rule takes, what it is called, and what builds it. None passes one value on."""


class Grammar:
    def __init__(self, builder: object) -> None:
        # Building the table takes longer than checking a whole game, so it is kept between runs.
        folder = user_cache_path("housebook", appauthor=False)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        self.lark = Lark(
            Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
            parser="lalr",
            lexer="basic",
            start=["file", "lone_expression", "unparsed"],
            transformer=builder,
            cache=str(folder / "grammar.cache"),
        )
        self._keywords, self._scanner = _scanner(self.lark)
        self._moves = _Moves(self.lark)

    def tokens(self, text: str, start: int = 0, end: int | None = None) -> list[Token]:
        """Each has the line on which it starts, counted from `start`."""
        tokens, line, counted = [], 1, start
        for found in self._scanner.finditer(text, start, len(text) if end is None else end):
            if kind := found.lastgroup:
                value, position = found[kind], found.start(kind)
                line += text.count("\n", counted, position)
                counted = position
                kind = self._keywords.get(value.lower(), kind) if kind == "NAME" else kind
                tokens.append(Token(kind, value, position, line, None, None, None, found.end()))
        return tokens

    def begin(self, start: str) -> "Parse":
        table = self._moves.table
        return Parse(self._moves, [table.start_states[start]], table.end_states[start])


def _scanner(lark: Lark) -> tuple[dict[str, str], re.Pattern[str]]:
    keywords, patterns, ignored = {}, [], []
    for terminal in sorted(lark.terminals, key=lambda each: -each.priority):
        if terminal.name in lark.lexer_conf.ignore:
            ignored.append(terminal.pattern.to_regexp())
        elif terminal.pattern.value.isalpha():
            keywords[terminal.pattern.value] = terminal.name
        else:
            patterns.append(f"(?P<{terminal.name}>{terminal.pattern.to_regexp()})")
    return keywords, re.compile(rf"(?:{'|'.join(ignored)})*+(?:{'|'.join(patterns)}|\Z)")


class _Moves(dict[int, dict[str, int | Reduction]]):
    """For each state and what comes next: the next state, or a reduction."""

    def __init__(self, lark: Any) -> None:
        settings = lark.parse_interactive("", "file").parser_state.parse_conf
        self.table, self._callbacks = settings.parse_table, settings.callbacks
        self._reductions: dict[int, Reduction] = {}

    def __missing__(self, state: int) -> dict[str, int | Reduction]:
        moves = self[state] = {
            kind: target if type(target) is int else self._reduction(target)
            for kind, (_, target) in self.table.states[state].items()
        }
        return moves

    def _reduction(self, rule: Any) -> Reduction:
        if id(rule) not in self._reductions:
            passes_on = rule.options.expand1 and len(rule.expansion) == 1 and not rule.alias
            build = None if passes_on else self._callbacks[rule]
            self._reductions[id(rule)] = (len(rule.expansion), str(rule.origin.name), build)
        return self._reductions[id(rule)]


class Parse:
    """A parse under way."""

    def __init__(self, moves: Any, states: list[int], end_state: int) -> None:
        self._moves, self._states, self._end_state = moves, states, end_state

    def copy(self) -> "Parse":
        return Parse(self._moves, self._states.copy(), self._end_state)

    def candidates(self) -> list[str]:
        """The kinds of token that may come next, and perhaps some that a reduction will then rule out."""
        return [kind for kind in self._moves[self._states[-1]] if kind.isupper()]

    def take(self, kind: str, values: list[Any] | None = None) -> bool:
        """Whether a token of this kind fits. Rules that it completes are built in `values`, if given."""
        moves, states = self._moves, self._states
        while (move := moves[states[-1]].get(kind)) is not None:
            if type(move) is int:
                states.append(move)
                return True
            size, name, build = move
            if build is None:
                states[-1] = moves[states[-2]][name]
                continue
            del states[len(states) - size :]
            states.append(moves[states[-1]][name])
            if values is not None:
                first = len(values) - size
                values[first:] = [build(values[first:])]
            if kind == "$END" and states[-1] == self._end_state:
                return True
        return False
