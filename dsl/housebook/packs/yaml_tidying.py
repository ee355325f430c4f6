"""Undoing what editors and web pages do to YAML, while keeping every line in its place."""

import re

from housebook.diagnostics import Diagnostic, DiagnosticError
from housebook.source import SourceFile, Span

_INDENT = re.compile(r"^[ \t]*\t[ \t]*(?=[^\s#])", re.MULTILINE)
_CURLY_QUOTED = re.compile(
    r"""((?:^|[:\-,] |[\[{,]) *)(?:[“„]([^“”"\n]*)[”“]|‘([^‘"\n]*?)’)(?= *(?:[,\]}:]| #|$))""", re.MULTILINE
)
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)


def tidied(source: SourceFile) -> str:
    _refuse_mixed_indentation(source)
    text = re.sub("[\xa0\u2007\u202f]", " ", source.text)
    text = re.sub("[\u200b\ufeff]", "", text)
    text = re.sub("[\x85\u2028\u2029]", " ", text)
    text = _INDENT.sub(lambda found: found[0].replace("\t", "  "), text).replace("\t", " ")
    text = _CURLY_QUOTED.sub(_straightened, text)
    return _SURROGATE_PAIR.sub(_one_escape, text)


def _straightened(found: re.Match[str]) -> str:
    before = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.end(1)]
    if before.count('"') % 2:  # Inside straight quotes, curly ones are part of the text.
        return found[0]
    inner = found[2] if found[2] is not None else found[3]
    return found[1] + '"' + inner.replace("\\", "\\\\") + '"'


def _one_escape(found: re.Match[str]) -> str:
    """JSON writes an emoji as two escapes, and YAML wants one."""
    return f"\\U{ord(bytes.fromhex(found[1] + found[2]).decode('utf-16-be')):08x}"


def _refuse_mixed_indentation(source: SourceFile) -> None:
    """How such lines nest depends on the width of a tab in the user's editor."""
    tabbed = re.search(r"^ *\t[ \t]*(?=[^\s#])", source.text, re.MULTILINE)
    if tabbed and re.search(r"^ [ \t]*[^\s#]", source.text, re.MULTILINE):
        message = "Some lines here are indented with tabs and others with spaces."
        span = Span(source, tabbed.start(), tabbed.end())
        raise DiagnosticError(Diagnostic("bad-yaml", message, span, "Indent this line with spaces."))
