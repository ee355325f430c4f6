"""One report for a name that is unknown in many places, pointing at its declaration if that is misspelt."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from housebook.diagnostics import Diagnostic, Note
from housebook.packs.reading import Pack
from housebook.syntax import tree
from housebook.words import fold_name, nearest

_MOST_NOTES = 3
_LONGEST_WORD = 100
_UNKNOWN_WORD = re.compile(r'`([^`]+)`(?= is | belongs |[^`]*$)|"([^"]+)"')
_COMMENT_OR_DESCRIPTION = re.compile(r'#.*|"[^"{\n]*"')
_NOUNS: dict[type, str] = {
    **dict.fromkeys((tree.Input, tree.Fact, tree.Roll, tree.Option), "name"),
    **dict.fromkeys((tree.Choices, tree.Record), "type"),
    **dict.fromkeys((tree.Table, tree.Function), "function"),
    tree.Action: "action",
    tree.Rule: "rule",
    tree.Unit: "choice",
}
_ALSO_NAMES = ("input", "roll", "option")


def merge_unknown_names(diagnostics: list[Diagnostic], packs: list[Pack]) -> list[Diagnostic]:
    others, by_word = [], dict[str, list[Diagnostic]]()
    for each in diagnostics:
        if each.code.startswith("unknown-") and (found := _UNKNOWN_WORD.search(each.message)):
            by_word.setdefault(fold_name(found[1] or found[2]), []).append(each)
        else:
            others.append(each)
    names = _Names(packs)
    return others + [each for word, uses in by_word.items() for each in _merged(word, uses, names)]


def declared_names(pack: Pack) -> Iterator[tuple[str, tree.Name]]:
    """Each name that the pack brings in, after the noun of its `unknown-` code."""
    for written in (each for file in pack.rule_files for each in file.declarations):
        if type(written) in _NOUNS and not written.replaces and not getattr(written, "extends", False):
            yield _NOUNS[type(written)], written.name
        match written:
            case tree.Choices():
                yield from (("choice", word) for word in written.words)
            case tree.Record():
                yield from (("field", each.name) for each in written.fields if not each.replaces)
            case tree.Rule():
                yield from (("name", each.name) for each in written.effects if isinstance(each, tree.Roll))
            case tree.Table(gives=tuple(columns)):
                yield from (("field", each.name) for each in columns)
        yield from (("name", each.name) for each in getattr(written, "parameters", ()))


class _Names:
    def __init__(self, packs: list[Pack]) -> None:
        self._packs = packs

    @cached_property
    def _never_used(self) -> dict[tuple[str, str], list[tuple[Pack, tree.Name]]]:
        """By noun, and by each shortened spelling."""
        texts = (_COMMENT_OR_DESCRIPTION.sub("", file.text) for pack in self._packs for file in pack.sources)
        counts = Counter(word for text in texts for word in re.findall(r"\w+", text.casefold()))
        found: dict[tuple[str, str], list[tuple[Pack, tree.Name]]] = {}
        for pack in self._packs:
            for noun, name in declared_names(pack):
                for spelling in _shortened(name.text) if counts[name.text] == 1 else ():
                    found.setdefault((noun, spelling), []).append((pack, name))
        return found

    def suspect(self, word: str, uses: list[Diagnostic]) -> tree.Name | None:
        """A declaration that nothing uses, that is one slip from the word, and whose own pack misses it."""
        files = {each.span.file.label for each in uses}
        nouns = {each.code.removeprefix("unknown-") for each in uses}
        suspects = {
            name.text: name
            for noun in sorted({"name" if each in _ALSO_NAMES else each for each in nouns})
            for spelling in sorted(_shortened(word))
            for pack, name in self._never_used.get((noun, spelling), ())
            if name.text != word and not files.isdisjoint(file.label for file in pack.sources)
        }
        return suspects.get(nearest(word, suspects) or word[::-1])  # Two swapped letters have no likeness.


def _shortened(word: str) -> set[str]:
    """Words that differ by a dropped, added, changed or swapped letter share one of these."""
    return {word, *(word[:place] + word[place + 1 :] for place in range(min(len(word), _LONGEST_WORD)))}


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
