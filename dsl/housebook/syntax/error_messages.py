"""Syntax errors, in words."""

from housebook.diagnostics import Diagnostic
from housebook.source import Span
from housebook.syntax.failed_parse import FailedParse
from housebook.syntax.layout_errors import empty_declaration, ends_a_line, loose_name, misplaced_line
from housebook.syntax.notation_errors import notation_slip, unclosed_text
from housebook.syntax.repairs import Repair, best_repairs
from housebook.syntax.tokens import span_of
from housebook.syntax.vocabulary import DECLARATION_STARTS, FORMS, RESERVED, in_words
from housebook.words import listing, nearest, shorten

_GO_ON_WITH_A_VALUE = {"_AND", "_OR", "_IS", "_OR_ELSE", "ORDER", "PLUS", "MINUS", "TIMES", "DIVIDED"}
_GO_ON_WITH_A_VALUE |= {"EXISTS", "AFTERWARDS", "COLUMN", "_OPEN", "_OPEN_LIST", "SO_FAR", "WITHOUT_UNIT"}
_GO_ON_WITH_A_VALUE |= {"KEEPING_HIGHEST", "KEEPING_LOWEST", "DROPPING_HIGHEST", "DROPPING_LOWEST"}
_GO_ON_WITH_A_VALUE |= {"REROLLING", "EXPLODING_ON", "COUNTING"}
_RARE = {"CHANGE_FIELD", "OFFER_THE_GM", "ORDERED_CHOICES", "ROLL", "FINALLY"}
_MOST_LISTED = 4


def explain_all(failures: list[FailedParse]) -> list[Diagnostic]:
    """A reserved word that is declared as a name is one slip, however often the file goes on to use it."""
    declared = {word: each for each in reversed(failures) if (word := _reserved_declaration(each))}
    return [
        _reserved(each, each.index) if each in declared.values() else explain(each)
        for each in failures
        if each in declared.values() or not any(each.text(x, x + 1) in declared for x in _suspects(each))
    ]


def explain(failure: FailedParse) -> Diagnostic:
    for recognise in (unclosed_text, notation_slip, misplaced_line, empty_declaration, loose_name):
        if found := recognise(failure):
            return found
    repairs = best_repairs(failure)
    return _repaired(failure, repairs) if repairs else _unexplained(failure)


def explain_in_braces(failure: FailedParse | None, inside: Span) -> Diagnostic:
    help = "Braces hold a name or a formula, as in {target.name}. Double a brace to show it."
    fallback = Diagnostic("syntax", f"`{shorten(inside.text)}` cannot be worked out.", inside, help)
    return (failure and notation_slip(failure)) or fallback


def may_open_section(failure: FailedParse) -> bool:
    """Whether the line may be a damaged `in` or `action`, which says where later declarations belong."""
    return any(each.kind in ("IN", "ACTION", "EXTEND") for each in best_repairs(failure)) or (
        "ACTION" in failure.kinds
    )


def _suspects(failure: FailedParse) -> range:
    return range(max(failure.index - 1, 0), failure.index + 1)


def _reserved_declaration(failure: FailedParse) -> str | None:
    index = failure.index
    follows_keyword = index and failure.kinds[index - 1] in DECLARATION_STARTS | {"FIELD", "ROLL"}
    word = failure.text(index, index + 1)
    is_declared = follows_keyword and not failure.is_between_lines and word in RESERVED
    return word if is_declared and "NAME" in failure.acceptable(index) else None


def _reserved(failure: FailedParse, place: int) -> Diagnostic:
    word = failure.text(place, place + 1)
    message = f"`{word}` is a word of the language, so it cannot be a name."
    return Diagnostic("syntax", message, failure.span(place, place + 1), f"Use another, such as `my_{word}`.")


def _repaired(failure: FailedParse, repairs: list[Repair]) -> Diagnostic:
    repair = repairs[0]
    if repair.slip == "missing":
        return _missing(failure, repair.start, {each.kind for each in repairs if each.kind})
    if repair.slip == "reserved":
        return _reserved(failure, repair.start)
    span = failure.span(repair.start, repair.stop)
    if repair.slip == "extra":
        return Diagnostic("syntax", f"`{span.text}` does not belong here.", span, "Leave it out.")
    if repair.slip == "habit":
        message = f"`{repair.spelling}` belongs here, not `{span.text}`."
        clause = repair.kind if repair.kind in FORMS else failure.clause
        return Diagnostic("syntax", message, span, f"Write `{repair.spelling}` instead.{_sample(clause)}")
    meant = nearest(span.text, (each.spelling for each in repairs)) or repair.spelling
    return Diagnostic(
        "syntax", f"`{shorten(span.text)}` means nothing here.", span, f"Did you mean `{meant}`?"
    )


def _missing(failure: FailedParse, place: int, kinds: set[str]) -> Diagnostic:
    """The blame goes to the line that lacks something, which may be the one above the failure."""
    if place == failure.line.start and (starts := sorted(kinds & FORMS.keys() - _RARE or kinds & _RARE)):
        message = f"This line needs {listing(map(in_words, starts[:_MOST_LISTED]))} at its start."
        help = f"Write it as in {listing(f'`{FORMS[each]}`' for each in starts[:2])}."
        return Diagnostic("syntax", message, failure.span(place, place + 1), help)
    is_carried_over = place == failure.line.start and failure.kinds[place] not in (*FORMS, "TEXT", "$END")
    side, beside = ("before", place) if is_carried_over or not place else ("after", place - 1)
    span = failure.span(beside, beside + 1)
    message = f"{_capital(_wanted(failure, kinds))} is missing {side} `{shorten(span.text)}`."
    return Diagnostic("syntax", message, span, f"Add it.{_sample(failure.clause)}")


def _unexplained(failure: FailedParse) -> Diagnostic:
    acceptable, span = failure.acceptable(failure.index), span_of(failure.token)
    if failure.is_between_lines and not ends_a_line(failure):
        before = failure.span(failure.index - 1, failure.index)
        help = f"Go on with {_wanted(failure, acceptable)}.{_sample(failure.clause)}"
        return Diagnostic("syntax", f"This stops short after `{shorten(before.text)}`.", before, help)
    if failure.is_between_lines:
        starts = sorted(acceptable & FORMS.keys() - DECLARATION_STARTS - _RARE) or [
            "RULE",
            "FACT",
            "EXAMPLE",
            "IN",
        ]
        help = f"Start it with {listing(map(in_words, starts))}. Text needs quotes, and a comment `#`."
        return Diagnostic("syntax", f"A line cannot start with `{shorten(span.text)}` here.", span, help)
    wanted = "a new line" if ends_a_line(failure) else _wanted(failure, acceptable)
    help = f"Expected {wanted}.{_sample(failure.clause)}"
    return Diagnostic("syntax", f"`{shorten(span.text)}` cannot go here.", span, help)


def _wanted(failure: FailedParse, kinds: set[str]) -> str:
    here = failure.acceptable(failure.index)
    if "NAME" in kinds and "DICE_LITERAL" in here:
        return "a value"
    if "NAME" in kinds and {"DICE", "UNIT"} <= here:
        return "a type"
    needed = kinds - _GO_ON_WITH_A_VALUE if len(kinds) > _MOST_LISTED else kinds
    return listing(sorted(set(map(in_words, needed - {"$END"} or kinds - {"$END"}))))


def _sample(clause: str | None) -> str:
    return f" Such a line looks like `{FORMS[clause]}`." if clause else ""


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
