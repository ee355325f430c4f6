"""What a pack's file holds. An unchanged file is not read twice, in this process or a later one."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from housebook import limits
from housebook.diagnostics import Diagnostic, Problems
from housebook.packs.yaml_reading import read_document
from housebook.source import SourceFile
from housebook.syntax.cache import cached


class Contents(Struct, frozen=True):
    """Shared by every load of the file, so nothing may change it."""

    source: SourceFile
    value: Any
    """A rule file's tree, or a catalogue's data."""
    mistakes: tuple[Diagnostic, ...] = ()


def contents_of(source: SourceFile, is_rules: bool) -> Contents:
    """Its `source` may be an earlier one with the same text."""
    latest = _latest(source.label, source.path)
    if (contents := latest.get(source.text)) is None:
        read = _rules if is_rules else _catalog
        contents = cached(read.__name__, lambda: read(source), source)
        latest.clear()
        latest[source.text] = contents
    return contents


@lru_cache(limits.PACK_FILES)
def _latest(label: str, path: Path | None) -> dict[str, Contents]:
    """A place for one version of each file, so that typing in it does not fill the memory."""
    return {}


def _rules(source: SourceFile) -> Contents:
    from housebook.syntax.parser import parse  # Lark is slow to import, and unchanged files do without.

    problems = Problems()
    return Contents(source, parse(source, problems), tuple(problems.in_order()))


def _catalog(source: SourceFile) -> Contents:
    return Contents(source, read_document(source))
