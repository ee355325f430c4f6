"""Slips in which lines a declaration has, and in its name."""

import re

from housebook.diagnostics import Diagnostic
from housebook.source import Span
from housebook.syntax.failed_parse import FailedParse
from housebook.syntax.tokens import span_of
from housebook.syntax.vocabulary import DECLARATION_STARTS, EFFECTS, FORMS, PREFIXES, in_words
from housebook.words import shorten

_NEW_RULE = "start a new rule above this line, as in `rule my_rule`"
_OWNERS = {
    **dict.fromkeys((*EFFECTS, "WHEN", "OVERRIDES"), "RULE"),
    **dict.fromkeys(("GIVEN", "USING", "DICE", "EXPECT"), "EXAMPLE"),
    **dict.fromkeys(("FIELD", "CHANGE_FIELD"), "RECORD"),
    **dict.fromkeys(("RESULTS", "REPEATS_EVERY"), "ACTION"),
    **dict.fromkeys(("ONLY_WHEN", "ROUNDING"), "FACT"),
    **dict.fromkeys(("OPENED_BY", "CLOSED_BY", "STANDING_WHILE", "ACTING_WHILE", "ORDER_BY"), "TURNS_OF"),
    "ROW": "TABLE",
}
_BODIES = {"RULE": "SET", "EXAMPLE": "EXPECT", "RECORD": "FIELD", "TABLE": "ROW"}


def declared_kind(failure: FailedParse) -> str:
    return next((kind for kind in failure.kinds[:2] if kind not in PREFIXES), "")


def misplaced_line(failure: FailedParse) -> Diagnostic | None:
    """A line that would do in another declaration, or in another order."""
    kind, inside = failure.kind, declared_kind(failure)
    has_effects = not EFFECTS.isdisjoint(failure.kinds[: failure.index])
    kind = "WHEN" if kind == "IF" and has_effects and inside == "RULE" else kind
    if kind not in _OWNERS or not (failure.is_between_lines or kind == "WHEN") or not ends_a_line(failure):
        return None
    owner = _OWNERS[kind]
    if kind == "WHEN" and inside == "RULE" and not has_effects:
        message, help = "A rule has only one `when`.", f"Join the two with `and` or `or`, or {_NEW_RULE}."
    elif kind == "WHEN" and inside == "RULE":
        message, help = "A condition comes before a rule's effects.", f"Put `when` first, or {_NEW_RULE}."
    elif kind == "WHEN" and inside == "FACT" and EFFECTS.isdisjoint(failure.kinds):
        message, help = "A fact does not take `when`.", f"Write it as in `{FORMS['ONLY_WHEN']}`."
    elif kind == "ROLL":
        message = "A plain `roll` belongs inside a rule."
        help = "Write `named roll` for one that is made for each target, or `shared roll` for one for all."
    elif owner == "EXAMPLE" and (title := _lone_text_before(failure)):
        return Diagnostic("syntax", "This title needs `example` before it.", title, "Add it.")
    else:
        message = f"{in_words(kind)} belongs under a line that starts with {in_words(owner)}."
        help = f"Add one above it, as in `{FORMS[owner]}`, or move this line."
    return Diagnostic("syntax", message, span_of(failure.token), help)


def _lone_text_before(failure: FailedParse) -> Span | None:
    """Quoted text after a blank line, just above the failure."""
    if failure.index < 2 or failure.kinds[failure.index - 1] != "TEXT":
        return None
    earlier, text = (failure.span(place, place + 1) for place in range(failure.index - 2, failure.index))
    return text if text.line > earlier.line + 1 else None


def ends_a_line(failure: FailedParse) -> bool:
    """Whether what comes before the failure is a finished clause."""
    return not failure.acceptable(failure.index).isdisjoint({"$END", "SOURCE", "FIELD", "ROW"})


def empty_declaration(failure: FailedParse) -> Diagnostic | None:
    kind = declared_kind(failure)
    if not (failure.is_at_end and kind in _BODIES and _BODIES[kind] in failure.acceptable(failure.index)):
        return None
    name = failure.kinds.index(kind) + 1
    message = "This rule does nothing." if kind == "RULE" else f"This {kind.lower()} is empty."
    help = f"Add a line such as `{FORMS[_BODIES[kind]]}`."
    return Diagnostic("syntax", message, failure.span(name, name + 1), help)


def loose_name(failure: FailedParse) -> Diagnostic | None:
    """`rule hot loads`, `rule hot-loads`, `rule "Hot loads"` or `rule 2nd_wind`."""
    kind = declared_kind(failure)
    if kind not in DECLARATION_STARTS - {"EXAMPLE", "IN"}:
        return None
    start = failure.kinds.index(kind) + 1
    if start - 1 not in failure.line or failure.is_at_end or failure.index > start + 1:
        return None
    if failure.kinds[start] in ("_EQUALS", "_COLON", "_OPEN"):
        return None
    signs = (
        x for x in failure.line if x > start and failure.kinds[x] in ("_EQUALS", "_COLON", "_OPEN", "TEXT")
    )
    stop = next(signs, failure.line.stop if kind in ("RULE", "ACTION", "RECORD") else start)
    words = re.findall(r"\w+", failure.text(start, stop))
    if not words or (len(words) == 1 and failure.kinds[start] not in ("TEXT", "STRAY")):
        return None
    name = shorten("_".join(words))
    help = "Start it with a letter." if name[0].isdigit() else f"Write `{name}`."
    message = "A name is one word of letters, digits and underscores, without quotes."
    return Diagnostic("syntax", message, failure.span(start, stop), help)
