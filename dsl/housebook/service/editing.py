"""What an editor asks about a pack as it is being typed, mistakes and all.

A file of the pack goes by its path in the pack's folder. Lines and columns count characters from 1.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from housebook.check.checker import check_packs
from housebook.check.uses import Uses
from housebook.diagnostics import Problems
from housebook.packs.finding import manifest_in
from housebook.packs.reading import Draft, read_packs
from housebook.review import review_checked
from housebook.source import SourceFile, Span
from housebook.syntax import tree
from housebook.syntax.parser import parse

Json = dict[str, Any]

_UNKNOWN_WORD = "qqqq0qqqq"
_ENDINGS = ("", ' say ""', " = 0", " to x", ")", ') say ""')
"""What may finish a declaration that stops at the cursor."""


class Analysis:
    """One check of a pack, with unsaved text over its files."""

    def __init__(self, folder: Path, draft: Draft | None = None) -> None:
        self._folder = folder = folder.absolute()
        self._problems, self._uses = Problems(), Uses()
        self._packs = packs = read_packs(folder, self._problems, draft) or []
        self._rules = check_packs(packs, self._problems, self._uses) if packs else None
        self._has_manifest = bool(packs)
        if draft and not packs:  # While the manifest is being typed, names go by the saved one.
            manifest = manifest_in(folder)
            rest = {name: text for name, text in draft.items() if folder / name != manifest}
            saved = Analysis(folder, rest) if rest != draft else self
            self._packs, self._uses = saved._packs, saved._uses

    def diagnostics(self) -> list[Json]:
        """All that `rulecheck` would find. Lints and examples wait until the pack loads."""
        found = self._problems.in_order()
        if self._has_manifest:
            found = review_checked(self._rules, self._packs, self._problems).diagnostics
        return [
            each.to_json()
            | self._place(each.span)
            | {"notes": [{"message": note.text, **self._place(note.span)} for note in each.notes]}
            for each in found
        ]

    def files(self) -> list[Json]:
        """Those of the packs beneath too, with the text that places count in."""
        return [self._file(file) | {"text": file.text} for pack in self._packs for file in pack.sources]

    def declarations(self) -> list[Json]:
        return list(self._declared.values())

    def uses(self, file: str) -> list[Json]:
        """In order. A rule that serves several actions may mean a different declaration in each."""
        path = self._folder / file
        meant: dict[Span, dict[Span, Json]] = {}
        for use, name in self._uses.found:
            if use.span.file.path == path and use.span != name.span:
                meant.setdefault(use.span, {})[name.span] = self._declared[name.span]
        in_order = sorted(meant, key=lambda span: span.start)
        return [self._place(span) | {"declarations": list(meant[span].values())} for span in in_order]

    @cached_property
    def _declared(self) -> dict[Span, Json]:
        return {
            name.span: {"name": name.text, "kind": kind, "description": about, **self._place(name.span)}
            for pack in self._packs
            for file in pack.rule_files
            for declaration in file.declarations
            for kind, name, about in _names_in(declaration)
        }

    def _file(self, file: SourceFile) -> Json:
        """`pack` is null for the pack being edited."""
        if file.path and file.path.is_relative_to(self._folder):
            return {"pack": None, "file": file.path.relative_to(self._folder).as_posix()}
        pack, _, name = file.label.partition("/")
        return {"pack": pack, "file": name}

    def _place(self, span: Span) -> Json:
        end = Span(span.file, span.end, span.end)
        ends = {"line": span.line, "column": span.column, "end_line": end.line, "end_column": end.column}
        return self._file(span.file) | ends


def completions(folder: Path, draft: Draft, file: str, line: int, column: int) -> list[str]:
    """The names that fit at a place in a drafted file, and start with what is typed there.

    An unknown word is put at the place, and the checker says what it would have accepted.
    """
    source = SourceFile(draft.get(file, ""), file)
    if not 1 <= line < len(source.line_starts):
        return []
    cursor = source.line_starts[line - 1] + min(max(column - 1, 0), len(source.line_text(line)))
    typed = re.split(r"\W", source.text[source.line_starts[line - 1] : cursor])[-1]
    start, rest = source.text[: cursor - len(typed)], re.sub(r"^\w+", "", source.text[cursor:])
    text = min((f"{start}{_UNKNOWN_WORD}{ending}{rest}" for ending in _ENDINGS), key=_syntax_errors)
    unknown = Analysis(folder, {**draft, file: text})._uses.unknown
    fitting = {name for span, names in unknown.items() if _UNKNOWN_WORD in span.text for name in names}
    return sorted(name for name in fitting if name.startswith(typed.casefold()))


def _syntax_errors(text: str) -> int:
    declarations = parse(SourceFile(text, ""), Problems()).declarations
    return sum(isinstance(each, tree.Unreadable) for each in declarations)


def _names_in(written: tree.Declaration) -> Iterator[tuple[str, tree.Name, str]]:
    """The kind, name and description of all that it declares."""
    kind, about = type(written).__name__.lower(), written.description
    declares = tree.Value | tree.Action | tree.Rule | tree.Choices | tree.Unit | tree.Record | tree.Table
    if isinstance(written, declares | tree.Function) and not getattr(written, "extends", False):
        yield kind, written.name, about
    match written:
        case tree.Choices():
            yield from (("choice", word, about) for word in written.words)
        case tree.Record(fields=parts) | tree.Rule(effects=parts):
            yield from (each for part in parts if isinstance(part, tree.Value) for each in _names_in(part))
        case tree.Table() | tree.Function():
            yield from (("parameter", each.name, "") for each in written.parameters)
            if isinstance(written.gives, tuple):
                yield from (("column", each.name, "") for each in written.gives)
