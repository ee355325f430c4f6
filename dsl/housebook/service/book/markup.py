"""HTML in which anything not made here is text."""

import re
from collections.abc import Iterable
from html import escape

from housebook.words import printable

# In a journal, Foundry makes rolls of `[[` and links of `@Name[`, however they are escaped.
_ENRICHED = re.compile(r"(?<=\[)(?=\[)|(?<=[@&])(?=\w+\[)")
_WORD_JOINER = "\u2060"


class Html(str):
    __slots__ = ()


def tag(name: str, *children: str | None, kind: str | None = None, **attributes: str) -> Html:
    """`kind` is its class. Empty children are skipped."""
    named = ({"class": kind} if kind else {}) | attributes
    start = "".join(f' {key}="{escape(value)}"' for key, value in named.items())
    return Html(f"<{name}{start}>{''.join(_as_html(each) for each in children if each)}</{name}>")


def table(headings: Iterable[str], rows: Iterable[Html]) -> Html:
    return tag("table", tag("thead", tag("tr", *(tag("th", each) for each in headings))), tag("tbody", *rows))


def row(cells: Iterable[str], kind: str | None = None) -> Html:
    return tag("tr", *(tag("td", each) for each in cells), kind=kind)


def _as_html(child: str) -> str:
    return (
        child
        if isinstance(child, Html)
        else escape(_ENRICHED.sub(_WORD_JOINER, printable(child)), quote=False)
    )
