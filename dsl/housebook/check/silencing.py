"""Which warnings are shown: those about the topmost pack that no `# rulecheck: allow CODE` comment covers."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache

from housebook.diagnostics import Diagnostic
from housebook.packs.reading import Pack
from housebook.source import SourceFile, Span
from housebook.words import advice, fold_name, shorten

WARNINGS = (
    "always-overridden",
    "and-or",
    "backward-bound",
    "bad-allow",
    "counted-twice",
    "hidden-exception",
    "idle-dice-clause",
    "idle-override",
    "lasting-change",
    "misnamed-file",
    "missing-total",
    "misspelt-entry",
    "never-applies",
    "not-a-die",
    "past-the-range",
    "set-then-changed",
    "shadowed-name",
    "skipped-row",
    "shifted-face",
    "stray-figure",
    "stuck-turns",
    "table-gap",
    "uncovered-rule",
    "unearned-change",
    "unreachable-roll",
    "unusable-entry",
    "unused-fact",
    "unused-option",
    "unused-roll",
)

_DIRECTIVE = re.compile(r"(?<!\S)#+[ \t]*rulecheck[ \t]*:[ \t]*(allow\b)?(.*)", re.IGNORECASE)
_CODES = re.compile(r"[ \t:]*([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)")


class Silencer:
    """A comment covers the declaration that it is in or above; in YAML, its own line or the next."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._starts = {
            file.source: [x.name.span.line for x in file.declarations] for file in pack.rule_files
        }
        self._allowed: set[tuple[str, str, int]] = set()
        self.mistakes: list[Diagnostic] = []
        for comment, found in self._directives():
            self._read(comment, found)

    def shown(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        return [each for each in diagnostics if each.severity == "error" or self._is_wanted(each)]

    def _is_wanted(self, warning: Diagnostic) -> bool:
        file = warning.span.file
        is_own = file.label.startswith(f"{self._pack.name}/")
        return (
            is_own and (warning.code, file.label, self._extent(file, warning.span.line)) not in self._allowed
        )

    def _extent(self, file: SourceFile, line: int) -> int:
        return bisect_right(self._starts[file], line) if file in self._starts else line

    def _directives(self) -> Iterator[tuple[Span, re.Match[str]]]:
        comments = {file.source: file.comments for file in self._pack.rule_files}
        for file in self._pack.sources:
            if "rulecheck" in file.text.casefold():
                for span in comments.get(file, [Span(file, 0, len(file.text))]):
                    for found in _DIRECTIVE.finditer(file.text[span.start : span.end]):
                        yield Span(file, span.start + found.start(), span.start + found.end()), found

    def _read(self, comment: Span, found: re.Match[str]) -> None:
        listed = _CODES.match(found[2]) if found[1] else None
        if listed is None:
            self._mistake("This comment allows nothing.", comment, "Write `# rulecheck: allow CODE`.")
            return
        for written in listed[1].split(","):
            if (code := fold_name(written).replace("_", "-")) in WARNINGS:
                self._allowed.add(
                    (code, comment.file.label, self._extent(comment.file, _line_meant(comment)))
                )
            else:
                help = f"{advice(code, WARNINGS)} Errors cannot be silenced."
                self._mistake(f"There is no warning called `{shorten(code)}`.", comment, help)

    def _mistake(self, message: str, span: Span, help: str) -> None:
        self.mistakes.append(Diagnostic("bad-allow", message, span, help, severity="warning"))


@lru_cache(1)
def _code_lines(file: SourceFile) -> list[int]:
    lines = enumerate(file.text.split("\n"), 1)
    return [number for number, line in lines if line.strip() and not line.lstrip().startswith("#")]


def _line_meant(comment: Span) -> int:
    """The comment's own line if it follows something, or else the next that is not blank or a comment."""
    lines = _code_lines(comment.file)
    place = bisect_left(lines, comment.line)
    return lines[place] if place < len(lines) else comment.line
