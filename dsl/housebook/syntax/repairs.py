"""Small changes near a failure that would let the parser go on. The best one names the likely slip."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal

from msgspec import Struct

from housebook.syntax.failed_parse import FailedParse
from housebook.syntax.vocabulary import FORMS, MEANT, RESERVED, spellings
from housebook.words import nearest

Slip = Literal["habit", "misspelt", "reserved", "missing", "extra"]

_LIKELIEST_FIRST = ("habit", "misspelt", "reserved", "extra", "missing")
_LOOKAHEAD = 60
_LONGEST_PHRASE = 3
_NEEDLESS = (":", ";", ".", ",", "then", "and", ")", "{", "}", "+", "-", "the", "=")
_LEFT_OUT = {"NAME", "_AND", "_BY", "_ELSE", "_FROM", "_GIVES", "_IS", "_OTHERWISE", "_THEN", "_TO", "_WITH"}
_LEFT_OUT |= {"_COLON", "_COMMA", "_EQUALS", "_OPEN", "CLOSE", "CLOSE_LIST", "AT_LEAST", "AT_MOST", "ORDER"}
_LEFT_OUT |= {"HIGHEST", "LOWEST"}


class Repair(Struct, frozen=True):
    """The tokens from `start` up to `stop` give way to one of this kind, or to none."""

    slip: Slip
    start: int
    stop: int
    kind: str | None
    spelling: str = ""


def best_repairs(failure: FailedParse) -> list[Repair]:
    """Those that take the parser furthest, and are of the likeliest sort. Empty if none convinces."""
    ranked: dict[tuple[int, int, int], list[Repair]] = {}
    for repair in _candidates(failure):
        if (reach := _reach(failure, repair)) > _must_pass(failure, repair):
            place = repair.start + (repair.slip == "missing" and _is_first(failure, repair)) * _LOOKAHEAD
            ranked.setdefault((reach, -_LIKELIEST_FIRST.index(repair.slip), place), []).append(repair)
    return ranked[max(ranked)] if ranked else []


def _is_first(failure: FailedParse, repair: Repair) -> bool:
    return repair.start == failure.line.start and repair.kind in FORMS


def _reach(failure: FailedParse, repair: Repair) -> int:
    put = [repair.kind] if repair.kind else []
    rest = failure.kinds[repair.stop : failure.index + _LOOKAHEAD]
    return repair.stop + failure.progress(repair.start, put + rest) - len(put)


def _must_pass(failure: FailedParse, repair: Repair) -> int:
    """A likeness of words is evidence in itself. Any other repair must mend the whole line."""
    if repair.slip in ("habit", "misspelt"):
        return max(failure.index, repair.stop)
    return min(failure.line.stop, failure.index + _LOOKAHEAD - 1)


def _candidates(failure: FailedParse) -> Iterator[Repair]:
    index, count = failure.index, len(failure.tokens)
    for start in sorted({failure.line.start, *range(max(0, index - _LONGEST_PHRASE), index + 1)}):
        acceptable = failure.acceptable(start)
        for stop in range(start + 1, min(start + _LONGEST_PHRASE, count) + 1):
            if failure.tokens[start].line == failure.tokens[stop - 1].line == failure.token.line:
                yield from _replacements(failure, start, stop, acceptable)
        if start in (index, failure.line.start):
            starts_line = start == failure.line.start and "NAME" not in acceptable
            wanted = _LEFT_OUT | FORMS.keys() if starts_line else _LEFT_OUT
            yield from (Repair("missing", start, start, kind) for kind in sorted(acceptable & wanted))
    if index < count and failure.text(index, index + 1) in (*_NEEDLESS, failure.text(index - 1, index)):
        yield Repair("extra", index, index + 1, None)


def _replacements(failure: FailedParse, start: int, stop: int, acceptable: set[str]) -> Iterator[Repair]:
    text, kinds = failure.text(start, stop), failure.kinds[start:stop]
    for kind in MEANT.get(text, ()):
        if kind in acceptable and stop > failure.index:
            yield Repair("habit", start, stop, kind, spellings(kind)[0])
    if text in RESERVED and "NAME" in acceptable and _could_be_a_name(failure, start):
        yield Repair("reserved", start, stop, "NAME")
    if "NAME" in kinds and "TEXT" not in kinds:
        for kind in sorted(acceptable):
            alike = [each for each in spellings(kind) if _is_alike(text, each)]
            if alike and (spelling := nearest(text, alike) or alike[0]):
                yield Repair("misspelt", start, stop, kind, spelling)


def _could_be_a_name(failure: FailedParse, place: int) -> bool:
    """A keyword inside a line, unless the parser took it and is waiting for what follows it."""
    if place == 0 or place < failure.index:
        return False
    return failure.tokens[place - 1].line == failure.tokens[place].line


def _is_alike(text: str, keyword: str) -> bool:
    if not keyword[0].isalpha() or text.count(" ") > keyword.count(" ") or len(text) > len(keyword) + 3:
        return False
    is_jumbled = sorted(text) == sorted(keyword)
    return is_jumbled or SequenceMatcher(None, text, keyword).ratio() >= (0.7 if len(keyword) > 3 else 0.6)
