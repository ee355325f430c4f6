"""Undoing what editors and web pages do to YAML, while keeping every line in its place."""

import re

from housebook.source import SourceFile, Span

_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_FENCE_OR_HEADER = re.compile(r"^(```\w*[ ]*|%(YAML|TAG) .*)$", re.MULTILINE)
# Straight-quoted text is matched only to be passed over: curly quotes inside it are part of it.
_QUOTED = re.compile(
    r"""  "(?:[^"\\\n]|\\.)*"?
        | ( (?:^ | [:\-][ ] | [\[{,]) [ ]* ) (?: [“„]([^“”„"\n]*)[”“] | ‘([^‘"\n]*?)’ )
          (?= [ ]* (?:[,\]}:] | [ ]\# | $) )""",
    re.MULTILINE | re.VERBOSE,
)
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)


def tidied(source: SourceFile, tab_width: int) -> SourceFile:
    text = re.sub("[\xa0\u2007\u202f\x85\u2028\u2029]", " ", source.text)
    text = re.sub("[\u200b\ufeff]", "", text)
    text = _INDENT.sub(lambda found: found[0].expandtabs(tab_width), text).replace("\t", " ")
    text = _QUOTED.sub(_straightened, _FENCE_OR_HEADER.sub("", text))
    return SourceFile(_SURROGATE_PAIR.sub(_one_character, text), source.label, source.path)


def first_tab(source: SourceFile) -> Span | None:
    """The first indentation with a tab in it."""
    found = re.search(r"^ *\t[ \t]*(?=[^\s#])", source.text, re.MULTILINE)
    return Span(source, found.start(), found.end()) if found else None


def _straightened(found: re.Match[str]) -> str:
    if found[1] is None:
        return found[0]
    inner = found[2] if found[2] is not None else found[3]
    return found[1] + '"' + inner.replace("\\", "\\\\") + '"'


def _one_character(found: re.Match[str]) -> str:
    """JSON writes an emoji as two escapes, which YAML refuses."""
    return bytes.fromhex(found[1] + found[2]).decode("utf-16-be")
