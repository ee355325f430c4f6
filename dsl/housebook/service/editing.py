"""What an editor asks about a pack as it is being typed, mistakes and all.

A file of the pack goes by its path in the pack's folder. Lines and columns count characters from 1.
"""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from housebook.check.callees import BUILT_IN_NAMES
from housebook.check.checker import check_packs
from housebook.check.uses import Uses
from housebook.diagnostics import Problems
from housebook.limits import collecting_later
from housebook.packs.finding import manifest_in
from housebook.packs.reading import Draft, read_packs
from housebook.review import review_checked
from housebook.service.colours import ends_of
from housebook.source import SourceFile, Span
from housebook.syntax import tree

Json = dict[str, Any]

_KINDS_BY_CODE = {
    "unknown-name": {"input", "fact", "roll", "option", "parameter"},
    "unknown-field": {"field", "column"},
    "unknown-type": {"record", "choices"},
}


class Analysis:
    """One check of a pack, with unsaved text over its files."""

    @collecting_later()
    def __init__(self, folder: Path, draft: Draft | None = None, names_only: bool = False) -> None:
        """`names_only` is enough for `instead_of`, and skips what the pack's own names do not bear on."""
        self._folder = folder = folder.absolute()
        self._problems, self._uses = Problems(), Uses(names_only)
        self._packs = packs = read_packs(folder, self._problems, draft) or []
        self._rules = check_packs(packs, self._problems, self._uses) if packs else None
        self._has_manifest = bool(packs)
        self.loads = self._rules is not None
        if draft and not packs:  # While the manifest is being typed, names go by the saved one.
            manifest = manifest_in(folder)
            rest = {name: text for name, text in draft.items() if folder / name != manifest}
            saved = Analysis(folder, rest) if rest != draft else self
            self._packs, self._uses = saved._packs, saved._uses

    @collecting_later()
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

    def uses(self, file: str, pack: str | None = None) -> list[Json]:
        """In order. A rule that serves several actions may mean a different declaration in each."""
        place = {"pack": pack, "file": file}
        sources = {x for each in self._packs for x in each.sources if self._file(x) == place}
        meant: dict[Span, dict[Span, Json]] = {}
        for use, name in self._uses.found:
            if use.span.file in sources and use.span != name.span and name.span in self._declared:
                meant.setdefault(use.span, {})[name.span] = self._declared[name.span]
        in_order = sorted(meant, key=lambda span: span.start)
        return [self._place(span) | {"declarations": list(meant[span].values())} for span in in_order]

    def instead_of(self, word: str, calls: bool) -> list[Json]:
        """What the checker would have taken for an unknown word. With `calls`, tables and functions too."""
        places = {span: names for span, names in self._uses.unknown.items() if word in span.text}
        codes = {each.code for each in self._problems.in_order() if each.span in places}
        kinds = {kind for code in codes for kind in _KINDS_BY_CODE.get(code, [code.partition("-")[2]])}
        meanings: dict[str, set[tuple[str, str]]] = {
            name: set() for names in places.values() for name in names
        }
        for pack in self._packs:
            for written in (each for file in pack.rule_files for each in file.declarations):
                for kind, name, about in _names_in(written):
                    if kind in kinds and name.text in meanings:
                        meanings[name.text].add((kind, about))
        found = [_suggestion(name, meanings[name]) for name in sorted(meanings)]
        return found + self._callees() if calls and "unknown-name" in codes else found

    def _callees(self) -> list[Json]:
        meanings = dict.fromkeys(BUILT_IN_NAMES, ("function", ""))
        for pack in self._packs:
            for written in (each for file in pack.rule_files for each in file.declarations):
                is_seen = not written.private or pack is self._packs[-1]
                if is_seen and isinstance(written, tree.Table | tree.Function):
                    meanings[written.name.text] = type(written).__name__.lower(), written.description
        return [_suggestion(name, {meanings[name]}) for name in sorted(meanings)]

    @cached_property
    def _declared(self) -> dict[Span, Json]:
        return {
            name.span: {"name": name.text, "kind": kind, "description": about, **self._place(name.span)}
            | {"written": name.span.file.line_text(name.span.line).strip()}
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
        return self._file(span.file) | ends_of(span)


def _suggestion(name: str, meanings: set[tuple[str, str]]) -> Json:
    """Of a name with several meanings, only what they agree on is told."""
    kinds, descriptions = ({each[part] for each in meanings} - {""} for part in (0, 1))
    return {
        "text": name,
        "kind": kinds.pop() if len(kinds) == 1 else "name",
        "description": descriptions.pop() if len(descriptions) == 1 else "",
    }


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
