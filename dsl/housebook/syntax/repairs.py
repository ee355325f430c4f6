"""Small changes near a stumble that would let the parser go on. The best one names the likely slip."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from housebook.syntax.stumble import Stumble
from housebook.syntax.vocabulary import FORMS, MEANT, spellings
from housebook.words import nearest

Slip = Literal["habit", "misspelt", "reserved", "missing", "extra"]

_LIKELIEST_FIRST = ("habit", "misspelt", "reserved", "extra", "missing")
_LOOKAHEAD = 60
_LONGEST_PHRASE = 3
_NEEDLESS = (":", ";", ".", ",", "then", "and", ")", "{", "}", "+", "-", "the", "=")
_LEFT_OUT = {"NAME", "_AND", "_BY", "_ELSE", "_FROM", "_GIVES", "_IS", "_OTHERWISE", "_THEN", "_TO", "_WITH"}
_LEFT_OUT |= {"_COLON", "_COMMA", "_EQUALS", "_OPEN", "CLOSE", "CLOSE_LIST", "AT_LEAST", "AT_MOST", "ORDER"}


class Repair(Struct, frozen=True):
    """The tokens from `start` up to `stop` give way to one of this kind, or to none."""

    slip: Slip
    start: int
    stop: int
    kind: str | None
    spelling: str = ""


def best_repairs(stumble: Stumble) -> list[Repair]:
    """Those that take the parser furthest, and are of the likeliest sort. Empty if none convinces."""
    ranked: dict[tuple[int, int, int], list[Repair]] = {}
    for repair in _candidates(stumble):
        if (reach := _reach(stumble, repair)) > _must_pass(stumble, repair):
            place = repair.start + (repair.slip == "missing" and _is_first(stumble, repair)) * _LOOKAHEAD
            ranked.setdefault((reach, -_LIKELIEST_FIRST.index(repair.slip), place), []).append(repair)
    return ranked[max(ranked)] if ranked else []


def _is_first(stumble: Stumble, repair: Repair) -> bool:
    return repair.start == stumble.line.start and repair.kind in FORMS


def _reach(stumble: Stumble, repair: Repair) -> int:
    put = [repair.kind] if repair.kind else []
    rest = stumble.kinds[repair.stop : stumble.index + _LOOKAHEAD]
    return repair.stop + stumble.progress(repair.start, put + rest) - len(put)


def _must_pass(stumble: Stumble, repair: Repair) -> int:
    """A likeness of words is evidence in itself. Any other repair must mend the whole line."""
    if repair.slip in ("habit", "misspelt"):
        return max(stumble.index, repair.stop)
    return min(stumble.line.stop, stumble.index + _LOOKAHEAD - 1)


def _candidates(stumble: Stumble) -> Iterator[Repair]:
    index, count = stumble.index, len(stumble.tokens)
    for start in sorted({stumble.line.start, *range(max(0, index - _LONGEST_PHRASE), index + 1)}):
        acceptable = stumble.acceptable(start)
        for stop in range(start + 1, min(start + _LONGEST_PHRASE, count) + 1):
            if stumble.tokens[start].line == stumble.tokens[stop - 1].line == stumble.token.line:
                yield from _replacements(stumble, start, stop, acceptable)
        if start in (index, stumble.line.start):
            starts_line = start == stumble.line.start and "NAME" not in acceptable
            wanted = _LEFT_OUT | FORMS.keys() if starts_line else _LEFT_OUT
            yield from (Repair("missing", start, start, kind) for kind in sorted(acceptable & wanted))
    if index < count and stumble.text(index, index + 1) in (*_NEEDLESS, stumble.text(index - 1, index)):
        yield Repair("extra", index, index + 1, None)


def _replacements(stumble: Stumble, start: int, stop: int, acceptable: set[str]) -> Iterator[Repair]:
    text, kinds = stumble.text(start, stop), stumble.kinds[start:stop]
    for kind in MEANT.get(text, ()):
        if kind in acceptable and stop > stumble.index:
            yield Repair("habit", start, stop, kind, spellings(kind)[0])
    if len(kinds) == 1 and text.isalpha() and "NAME" in acceptable and _could_be_a_name(stumble, start):
        yield Repair("reserved", start, stop, "NAME")
    if "NAME" in kinds and "TEXT" not in kinds:
        for kind in sorted(acceptable):
            alike = [each for each in spellings(kind) if _is_alike(text, each)]
            if alike and (spelling := nearest(text, alike) or alike[0]):
                yield Repair("misspelt", start, stop, kind, spelling)


def _could_be_a_name(stumble: Stumble, place: int) -> bool:
    """A keyword inside a line, unless the parser took it and is waiting for what follows it."""
    if not spellings(stumble.kinds[place]) or place == 0 or place < stumble.index:
        return False
    return stumble.tokens[place - 1].line == stumble.tokens[place].line


def _is_alike(text: str, keyword: str) -> bool:
    from difflib import SequenceMatcher  # Only mistakes need it.

    if not keyword[0].isalpha() or text.count(" ") > keyword.count(" ") or len(text) > len(keyword) + 3:
        return False
    is_jumbled = sorted(text) == sorted(keyword)
    return is_jumbled or SequenceMatcher(None, text, keyword).ratio() >= (0.7 if len(keyword) > 3 else 0.6)
