"""One report for a name that is unknown in many places, pointing at its declaration if that is misspelt."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from housebook.diagnostics import Diagnostic, Note
from housebook.packs.reading import Pack
from housebook.syntax import tree
from housebook.words import fold_name

_MOST_NOTES = 3
_NAMED = (tree.Value, tree.Action, tree.Rule, tree.Choices, tree.Unit, tree.Record, tree.Table, tree.Function)
_UNKNOWN_WORD = re.compile(r'`([^`]+)`(?= is | belongs |[^`]*$)|"([^"]+)"')
_COMMENT_OR_DESCRIPTION = re.compile(r'#.*|"[^"{\n]*"')


def merge_unknown_names(diagnostics: list[Diagnostic], packs: list[Pack]) -> list[Diagnostic]:
    others, by_word = [], dict[str, list[Diagnostic]]()
    for each in diagnostics:
        if each.code.startswith("unknown-") and (found := _UNKNOWN_WORD.search(each.message)):
            by_word.setdefault(fold_name(found[1] or found[2]), []).append(each)
        else:
            others.append(each)
    names = _Names(packs)
    return others + [each for word, uses in by_word.items() for each in _merged(word, uses, names)]


def declared_names(pack: Pack) -> Iterator[tree.Name]:
    for written in (each for file in pack.rule_files for each in file.declarations):
        is_new = not written.replaces and not getattr(written, "extends", False)
        if is_new and isinstance(written, _NAMED):
            yield written.name
        yield from written.words if isinstance(written, tree.Choices) else ()
        for attribute in ("fields", "parameters", "gives", "effects"):
            parts = getattr(written, attribute, ())
            for part in parts if isinstance(parts, tuple) else ():
                if isinstance(part, tree.Field | tree.Parameter | tree.Roll):
                    yield part.name


class _Names:
    def __init__(self, packs: list[Pack]) -> None:
        self._packs = packs

    @cached_property
    def _never_used(self) -> dict[str, list[tuple[Pack, tree.Name]]]:
        """By each shortened spelling."""
        texts = (_COMMENT_OR_DESCRIPTION.sub("", file.text) for pack in self._packs for file in pack.sources)
        counts = Counter(word for text in texts for word in re.findall(r"\w+", text.casefold()))
        found: dict[str, list[tuple[Pack, tree.Name]]] = {}
        for pack in self._packs:
            for name in declared_names(pack):
                for spelling in _shortened(name.text) if counts[name.text] == 1 else ():
                    found.setdefault(spelling, []).append((pack, name))
        return found

    def suspect(self, word: str, uses: list[Diagnostic]) -> tree.Name | None:
        """A declaration that nothing uses, that is one slip from the word, and whose own pack misses it."""
        files = {each.span.file.label for each in uses}
        for spelling in sorted(_shortened(word)):
            for pack, name in self._never_used.get(spelling, ()):
                if name.text != word and files & {file.label for file in pack.sources}:
                    return name
        return None


def _shortened(word: str) -> set[str]:
    """Words that differ by a dropped, added, changed or swapped letter share one of these."""
    return {word, *(word[:place] + word[place + 1 :] for place in range(len(word) if len(word) < 100 else 0))}


def _merged(word: str, uses: list[Diagnostic], names: _Names) -> list[Diagnostic]:
    first, suspect = uses[0], names.suspect(word, uses)
    if suspect and len(uses) > 1:
        return [
            Diagnostic(
                first.code,
                f"This declares `{suspect.text}`, but {len(uses)} places look for `{word}`.",
                suspect.span,
                f"Did you mean `{word}`? If not, change those places to `{suspect.text}`.",
                tuple(Note(each.span, "used here") for each in uses[:_MOST_NOTES]),
            )
        ]
    if suspect:
        return [replace(first, notes=(Note(suspect.span, "or is it misspelt here? Nothing uses this"),))]
    if len(uses) <= 2:
        return uses
    notes = tuple(Note(each.span, "and here") for each in uses[1 : 1 + _MOST_NOTES])
    return [replace(first, message=f"{first.message} It is used in {len(uses)} places.", notes=notes)]
