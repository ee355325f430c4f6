"""Comparing, suggesting and listing the words that users type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def fold_name(text: str) -> str:
    """The form in which names and choices compare: `Rail gun` is `rail_gun`."""
    if text.isascii() and text.isidentifier():
        return text.lower()
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", text.strip()).casefold())


@lru_cache(2048)
def fold_title(text: str) -> str:
    """The form in which catalogue names compare, without case, accents, punctuation or a leading "The"."""
    plain = unicodedata.normalize("NFKD", text.strip()).casefold()
    return re.sub(r"^\W*the\W+(?=\w)|[^\w\u0900-\u1fff\u3099\u309a]|_", "", plain) or plain


def nearest(word: str, known: Iterable[str]) -> str | None:
    import difflib  # Only mistakes need it.

    by_folded = {name.casefold(): name for name in sorted(known)}
    wanted = word.casefold()[:100]
    close = difflib.get_close_matches(wanted, by_folded, n=1) or [
        name for name in by_folded if len(wanted) > 2 and wanted in name
    ]
    return by_folded[close[0]] if close else None


def listing(items: Iterable[str], last: str = "or") -> str:
    *first, final = list(items) or ["none"]
    return f"{', '.join(first)} {last} {final}" if first else final


def advice(word: str, known: Iterable[str]) -> str | None:
    """The nearest match, or else all the possibilities if they are few."""
    names = list(known)
    if match := nearest(word, names):
        return f"Did you mean `{match}`?"
    return f"It can be {listing(f'`{name}`' for name in names)}." if 0 < len(names) <= 25 else None


def shorten(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:57]}..."


def printable(text: str) -> str:
    """Text that a terminal will show and not obey."""
    return _CONTROL.sub("\ufffd", text)
