"""A value left out at the end of a line, so that the description under it was read as the value."""

import re

from housebook.diagnostics import Diagnostic, Note
from housebook.source import Span

_LONGEST_COMMENT = 200
_CODES = ("wrong-type", "unknown-choice", "unknown-entry", "bad-dice")
_UNFINISHED = re.compile(r"([-=+*/<>]|\b(?:else|otherwise|is|and|or|not))\s*(?:#[^\"]*)?$", re.IGNORECASE)


def blame_lost_value(diagnostic: Diagnostic) -> Diagnostic:
    span, file = diagnostic.span, diagnostic.span.file
    is_sentence = span.text.startswith('"') and span.text.endswith('."') and " " in span.text
    if diagnostic.code not in _CODES or not is_sentence or span.line == 1:
        return diagnostic
    above = file.line_text(span.line - 1)
    found = _UNFINISHED.search(above, max(0, len(above) - _LONGEST_COMMENT))
    if not found or file.line_text(span.line)[: span.column - 1].strip():
        return diagnostic
    start = file.line_starts[span.line - 2]
    return Diagnostic(
        "syntax",
        f"A value is missing after `{found[1]}`.",
        Span(file, start + found.start(1), start + found.end(1)),
        "Add it.",
        (Note(span, "so this was taken for the value"),),
    )
