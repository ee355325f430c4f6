"""Problems found in users' files, each tied to a place."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

from housebook.errors import HousebookError
from housebook.source import Span
from housebook.words import printable

_LINE_WIDTH = 160


class Note(Struct, frozen=True):
    """A second place that bears on a problem."""

    span: Span
    text: str


class Diagnostic(Struct, frozen=True):
    code: str
    message: str
    span: Span
    help: str | None = None
    notes: tuple[Note, ...] = ()
    severity: Literal["error", "warning"] = "error"
    mended: str = ""
    """Text to stand in place of the whole rule, where the help advises that."""
    rivals: tuple[str, ...] = ()
    """The rules that the help advises naming after `overrides`."""

    def to_json(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity,
            "message": self.message,
            **_place(self.span),
            "help": self.help,
            "notes": [{"message": note.text, **_place(note.span)} for note in self.notes],
        }

    def render(self) -> str:
        lines = [f"{self.severity}[{self.code}]: {self.message}", *_excerpt(self.span, "")]
        for note in self.notes:
            lines += _excerpt(note.span, note.text)
        if self.help:
            lines.append(f"  help: {self.help}")
        return printable("\n".join(lines))


class DiagnosticError(HousebookError):
    """Raised where a problem in a file stops the work at hand."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        first = diagnostics[0]
        more = f" (and {len(diagnostics) - 1} more)" if len(diagnostics) > 1 else ""
        super().__init__(
            first.code,
            f"{first.span}: {first.message}{more}",
            suggestion=first.help,
            diagnostics=[each.to_json() for each in diagnostics],
        )
        self.diagnostics = diagnostics


class Problems:
    """Collects diagnostics. The same one twice, as from a rule that serves two actions, counts once."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}
        self.has_errors = False

    def add(self, *diagnostics: Diagnostic) -> None:
        self._found.update(dict.fromkeys(diagnostics))
        self.has_errors |= any(each.severity == "error" for each in diagnostics)

    def error(
        self, code: str, message: str, span: Span, help: str | None = None, notes: Iterable[Note] = ()
    ) -> None:
        self.add(Diagnostic(code, message, span, help, tuple(notes)))

    def warning(
        self, code: str, message: str, span: Span, help: str | None = None, notes: Iterable[Note] = ()
    ) -> None:
        self.add(Diagnostic(code, message, span, help, tuple(notes), "warning"))

    def report(self, error: HousebookError, span: Span) -> None:
        """Add an error, at `span` unless it has places of its own."""
        if isinstance(error, DiagnosticError):
            self.add(*error.diagnostics)
        else:
            self.error(error.code, error.message, span, error.suggestion)

    def in_order(self) -> list[Diagnostic]:
        return sorted(self._found, key=lambda each: (each.span.file.label, each.span.start, each.code))


def _place(span: Span) -> dict[str, Any]:
    return {"file": span.file.shown_path, "line": span.line, "column": span.column}


def _excerpt(span: Span, remark: str) -> list[str]:
    skipped = max(0, span.column - _LINE_WIDTH // 2) if span.column > _LINE_WIDTH else 0
    text = span.file.line_text(span.line).replace("\t", " ")[skipped : skipped + 2 * _LINE_WIDTH]
    offset = span.column - 1 - skipped
    carets = "^" * max(1, min(span.end - span.start, len(text) - offset))
    return [
        f"  --> {span.file.shown_path}:{span.line}:{span.column}",
        f"{span.line:>5} | {text}",
        f"      | {' ' * offset}{carets} {remark}".rstrip(),
    ]
