"""From the lexer's tokens to spans, names and numbers."""

import re
from contextvars import ContextVar
from fractions import Fraction

from lark import Token

from housebook import limits
from housebook.diagnostics import Diagnostic, DiagnosticError
from housebook.source import SourceFile, Span
from housebook.syntax import tree

# Lark binds its callbacks once, so they learn the file from here.
current_file: ContextVar[SourceFile] = ContextVar("current_file")


def span_of(token: Token) -> Span:
    return Span(current_file.get(), token.start_pos or 0, token.end_pos or 0)


def mistake(message: str, span: Span, help: str | None = None, code: str = "syntax") -> DiagnosticError:
    return DiagnosticError(Diagnostic(code, message, span, help))


def word_of(token: Token) -> str:
    """A keyword or phrase in one spelling: `At  Least` is `at_least`."""
    return "_".join(token.casefold().split())


def name_of(token: Token) -> tree.Name:
    if "." in token or "@" in token:
        raise mistake(
            f"A plain name belongs here, not `{token}`.", span_of(token), "Leave out the `.` or `@`."
        )
    return tree.Name(token.casefold(), span_of(token))


def reference_of(token: Token) -> tree.Reference:
    span = span_of(token)
    if "." not in token and "@" not in token:
        return tree.Reference(span, (tree.Name(token.casefold(), span),))
    names, place = [], None
    for part in re.finditer(r"([^.@]+)(?:@(\d+))?", token):
        start = span.start + part.start()
        names.append(tree.Name(part[1].casefold(), Span(span.file, start, start + len(part[1]))))
        if part[2]:
            place = int(part[2][:20])
    if place is not None and not 1 <= place <= limits.TARGETS:
        raise mistake(f"Targets are counted from 1 to {limits.TARGETS}.", span, "The first is `@1`.")
    if len(names) > limits.NESTING:
        raise mistake(f"This name has over {limits.NESTING} parts.", span, "Shorten it.", "limit")
    return tree.Reference(span, tuple(names), place)


def number_of(token: Token) -> int | Fraction:
    if len(token) > 30 or (value := Fraction(token) if "." in token else int(token)) > limits.NUMBER:
        raise mistake(f"Numbers go up to {limits.NUMBER:,}.", span_of(token), "Use a smaller one.", "limit")
    return int(value) if value.denominator == 1 else value


def unquoted(token: Token) -> str:
    return unescaped(token[1:-1])


def unescaped(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text).replace("\xa0", " ")
