"""Text wrapped to the terminal, with hanging indents."""

import re
import shutil
import sys
from typing import Any

from housebook.cli.output import show, styled
from housebook.service.wording import spell

Piece = tuple[str, dict[str, object]]
_PIPED_WIDTH = 100
_NARROWEST = 24
_WORD = re.compile(r"(\s*)(\S+(?: = \S+)?(?: \[\S+)?)")  # A name stays on one line with its value.


def plain(text: str) -> Piece:
    return text, {}


def dim(text: str) -> Piece:
    return text, {"dim": True}


def bold(text: str) -> Piece:
    return text, {"bold": True}


def accent(text: str) -> Piece:
    return text, {"fg": "cyan"}


def fields_of(values: dict[str, Any]) -> str:
    return ", ".join(f"{key} = {spell(value)}" for key, value in values.items())


def width() -> int:
    """Output to a file or a pipe is the same whatever window it was made in."""
    return shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else _PIPED_WIDTH


def say_wrapped(lead: str, *pieces: Piece, hang: int = 0) -> None:
    """The pieces after `lead`. Further lines start beneath the first piece, and `hang` further in."""
    limit = max(width(), len(lead) + _NARROWEST)
    line, used, is_empty = [styled(lead)], len(lead), True
    for text, style in pieces:
        for space, word in _WORD.findall(text):
            gap = "" if is_empty else " " * max(1, len(space))
            if not is_empty and used + len(gap) + len(word) > limit:
                show(*line)
                used, gap = len(lead) + hang, ""
                line = [" " * used]
            line.append(gap + styled(word, **style))
            used, is_empty = used + len(gap) + len(word), False
    show("".join(line).rstrip())


def say_pairs(pairs: list[tuple[str, list[Piece]]], indent: str = "  ") -> None:
    """Names in a column. One too long for it has a line to itself."""
    column = max((len(name) for name, _ in pairs if len(name) <= width() // 3), default=0)
    for name, pieces in pairs:
        if len(name) > column:
            say_wrapped(indent, plain(name), hang=4)
            name = ""
            if not any(text for text, _ in pieces):
                continue
        say_wrapped(f"{indent}{name:<{column}}  ", *pieces)
