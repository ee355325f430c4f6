"""The answer to `--why`: a statement, and the statements that it rests on."""

from __future__ import annotations

from typing import Any

from msgspec import UNSET, Struct, field

from housebook.source import Span


class Reason(Struct, kw_only=True, omit_defaults=True):
    text: str
    name: str | None = None
    value: Any = UNSET
    rule: str | None = None
    status: str | None = None
    file: str | None = None
    line: int | None = None
    because: list[Reason] = field(default_factory=list)

    def at(self, span: Span) -> Reason:
        self.file, self.line = span.file.label, span.line
        return self
