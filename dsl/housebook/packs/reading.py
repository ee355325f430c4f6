"""Reading a pack and the packs beneath it, parsed but not yet checked."""

import os
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from housebook import limits
from housebook.diagnostics import Problems
from housebook.errors import HousebookError
from housebook.packs import finding
from housebook.packs.file_contents import contents_of
from housebook.packs.named_rows import keys_of, named_file, named_table
from housebook.packs.sections import known_keys, mapping_at, text_at, texts_at
from housebook.packs.spreadsheets import Table, grids_in
from housebook.packs.unread_files import advice_on
from housebook.packs.yaml_reading import read_document, span_at
from housebook.source import SourceFile, Span, decode_source, read_bytes
from housebook.syntax.tree import RuleFile
from housebook.words import listing, shorten

LANGUAGE = 1
_MANIFEST_KEYS = ("name", "description", "extends", "options", "language")

Draft = Mapping[str, str]
"""Unsaved text, by each file's path in the pack's folder. It stands in for the file, or adds one."""


class Pack(Struct, eq=False):
    name: str
    folder: Path
    description: str
    span: Span
    options: dict[str, Any]
    beneath: frozenset[str] = frozenset()
    """The names of all the packs that this one extends, directly or not."""
    sources: list[SourceFile] = field(default_factory=list)
    rule_files: list[RuleFile] = field(default_factory=list)
    catalog_files: list[tuple[Any, Span]] = field(default_factory=list)
    tables: dict[SourceFile, Table] = field(default_factory=dict)
    """By the catalogue file that names each as its `rows`."""
    is_whole: bool = True
    """False if a file could not be read at all, so that any name may be missing."""

    def sees(self, other: "Pack") -> bool:
        return other is self or other.name in self.beneath


def read_packs(folder: Path, problems: Problems, draft: Draft | None = None) -> list[Pack] | None:
    """The pack in `folder`, last, after those it extends. None if a manifest is at fault."""
    reader = _Layers(problems, drafted_files(folder, draft or {}))
    return list(reader.packs.values()) if reader.visit(folder, ()) else None


def digest_of(packs: list[Pack]) -> str:
    content = "".join(f"{file.label}\0{file.text}\0" for pack in packs for file in pack.sources)
    return sha256(content.encode(errors="replace")).hexdigest()[:16]


def drafted_files(folder: Path, draft: Draft) -> dict[Path, bytes]:
    files = {}
    for name, text in draft.items():
        path = folder / name
        is_plain = all(re.fullmatch(r"[^.\\:][^\\:]*", part) for part in name.split("/"))
        is_skipped = any(part.startswith(finding.SKIPPED) for part in name.split("/"))
        is_text = finding.is_read(path, folder) or path.suffix.casefold() in finding.TEXT_SHEETS
        is_read = is_plain and not is_skipped and is_text
        if not is_read and path != finding.manifest_in(folder):
            message = f"`{shorten(name)}` is not a rule file, catalogue or manifest of this pack."
            raise HousebookError("bad-request", message, suggestion="Name it like `house.rules`.")
        files[path] = text.encode(errors="replace")
    if len(files) > limits.PACK_FILES or sum(map(len, files.values())) > limits.PACK_BYTES:
        raise HousebookError("limit", "The unsaved text is more than a pack may hold.")
    return files


class _Layers:
    def __init__(self, problems: Problems, drafted: dict[Path, bytes]) -> None:
        self._drafted = drafted
        self.problems = problems
        self.packs: dict[Path, Pack] = {}

    def visit(self, folder: Path, above: tuple[Path, ...]) -> Pack | None:
        if folder in self.packs:
            return self.packs[folder]
        path = finding.manifest_in(folder) or folder / "pack.yaml"
        start, data = _start_of(path, f"{folder.name}/{path.name}"), None
        try:
            source = self._source(folder, path, start.file.label)
            start, data = Span(source, 0, 0), read_document(source)
            return self._add(folder, data, source, (*above, folder))
        except HousebookError as error:
            self.problems.report(error, span_at(data, error.path, start))
            return None

    def _add(self, folder: Path, data: Any, source: SourceFile, chain: tuple[Path, ...]) -> Pack | None:
        manifest = known_keys({} if data is None else data, _MANIFEST_KEYS, "A pack.yaml")
        _check_language(text_at(manifest, "language", "A pack.yaml", str(LANGUAGE)))
        name, description = _pack_name(manifest), text_at(manifest, "description", "A pack.yaml", "")
        pack = Pack(
            name,
            folder,
            description,
            span_at(data, "name", Span(source, 0, 0)),
            mapping_at(manifest, "options"),
        )
        for parent_name in sorted(texts_at(manifest, "extends")):
            if (parent := self.visit(_parent(parent_name, chain), chain)) is None:
                return None
            pack.beneath |= {parent.name, *parent.beneath}
        if any(other.name.casefold() == name.casefold() for other in self.packs.values()):
            message = f"Another pack in play is already called `{name}`."
            raise HousebookError(
                "duplicate-name", message, path="name", suggestion="Give this one a name of its own."
            )
        source.label = f"{name}/pack.yaml"
        pack.sources.append(source)
        files = sorted({*finding.files_in(folder), *(self._drafted if len(chain) == 1 else ())})
        for path in files:
            if finding.is_read(path, folder):
                self._read_file(pack, path)
        named = {self._read_rows(pack, data, start, files) for data, start in pack.catalog_files}
        for path in files:
            if path not in named and not finding.is_read(path, folder):
                self._warn_of(pack, path)
        self.packs[folder] = pack
        return pack

    def _source(self, folder: Path, path: Path, label: str) -> SourceFile:
        if path in self._drafted:
            return decode_source(self._drafted[path], label, path)
        return read_inside(folder, path, label)

    def _warn_of(self, pack: Pack, path: Path) -> None:
        # A catalogue that cannot be read may well name the spreadsheet.
        if (pack.is_whole or not finding.is_spreadsheet(path)) and (advice := advice_on(path, pack.folder)):
            label = _label(pack, path)
            message = f"{label.partition('/')[2]} is not being read."
            self.problems.warning("misnamed-file", message, _start_of(path, label), advice)

    def _read_rows(self, pack: Pack, catalog: Any, start: Span, files: list[Path]) -> Path | None:
        """Gives the spreadsheet that a catalogue file names."""
        keys, path = keys_of(catalog), None
        if "rows" not in keys or start.file.path is None:
            return None
        try:
            if sum(len(each.text) for each in pack.sources) > limits.PACK_BYTES:
                message = f"With its spreadsheets, this pack is over {limits.PACK_BYTES:,} bytes."
                raise HousebookError("limit", message, suggestion="Remove what the table does not use.")
            path = named_file(keys, start.file.path.parent, files)
            label = _label(pack, path)
            content = (
                self._drafted[path] if path in self._drafted else _bytes_inside(pack.folder, path, label)
            )
            pack.tables[start.file] = table = named_table(keys, grids_in(content, label, path))
            pack.sources.append(table.source)
        except HousebookError as error:
            self.problems.report(error, span_at(catalog, error.path, span_at(catalog, "rows", start)))
            pack.is_whole = False
        return path

    def _read_file(self, pack: Pack, path: Path) -> None:
        label = _label(pack, path)
        try:
            is_rules = finding.is_rule_file(path)
            pack.sources.append(self._source(pack.folder, path, label))
            contents = contents_of(pack.sources[-1], is_rules)
            pack.sources[-1] = contents.source
            self.problems.add(*contents.mistakes)
            if is_rules:
                pack.rule_files.append(contents.value)
            else:
                pack.catalog_files.append((contents.value, Span(contents.source, 0, 0)))
        except HousebookError as error:
            self.problems.report(error, _start_of(path, label))
            pack.is_whole = False


def _label(pack: Pack, path: Path) -> str:
    return f"{pack.name}/{path.relative_to(pack.folder).as_posix()}"


def _start_of(path: Path, label: str) -> Span:
    """A place for a problem with a file whose text cannot be had."""
    return Span(SourceFile("", label, path), 0, 0)


def read_inside(folder: Path, path: Path, label: str) -> SourceFile:
    return decode_source(_bytes_inside(folder, path, label), label, path.absolute())


def _bytes_inside(folder: Path, path: Path, label: str) -> bytes:
    # The walk enters no linked folder, but on Windows it does enter a junction.
    may_lead_out = os.path.islink(path) or path.parent != folder  # noqa: PTH114 - never raises
    is_outside = may_lead_out and not Path(os.path.realpath(path)).is_relative_to(folder.resolve())
    if is_outside or not os.path.isfile(path):  # noqa: PTH113 - never raises
        if not os.path.lexists(path):
            message = f"{label} is missing."
            raise HousebookError("unreadable-file", message, suggestion="Put it back in the pack's folder.")
        message = f"{label} is not a plain file inside the pack's folder."
        raise HousebookError("unreadable-file", message, suggestion="Copy the file itself into the pack.")
    return read_bytes(path, label)


def _check_language(version: str) -> None:
    if version != str(LANGUAGE):
        raise HousebookError(
            "bad-manifest",
            f"This pack is in version {version} of the language, but this Housebook reads {LANGUAGE}.",
            path="language",
            suggestion="Install a newer Housebook.",
        )


def _pack_name(manifest: dict[str, Any]) -> str:
    name = text_at(manifest, "name", "A pack.yaml")
    if not name or re.search(r"[/\\:@\n]", name):
        message = "A pack's name cannot be empty, or hold / \\ : or @."
        raise HousebookError(
            "bad-manifest", message, path="name", suggestion="Use words and hyphens, as in my-table."
        )
    return name


def _parent(name: str, chain: tuple[Path, ...]) -> Path:
    try:
        folder = finding.find_parent(name, chain[-1])
    except HousebookError as error:
        error.path = "extends"
        raise
    if folder in chain:
        names = listing((each.name for each in chain[chain.index(folder) :]), "and")
        raise HousebookError(
            "cycle", f"{names} extend in a circle.", path="extends", suggestion="Remove one link."
        )
    if len(chain) >= limits.PACK_LAYERS:
        raise HousebookError("limit", f"Packs can be stacked {limits.PACK_LAYERS} deep.", path="extends")
    return folder
