"""Putting rule files into the one layout."""

from codecs import BOM_UTF8
from pathlib import Path

from housebook.diagnostics import DiagnosticError, Problems
from housebook.errors import HousebookError
from housebook.packs.finding import files_in, find_pack, is_rule_file
from housebook.packs.reading import read_inside
from housebook.packs.writing import write_whole
from housebook.source import SourceFile, decode_source
from housebook.syntax.layout import laid_out
from housebook.syntax.parser import parse


def formatted(text: str, name: str = "This file") -> str:
    """The text of one rule file, laid out. Raises DiagnosticError if it has a syntax error."""
    return _laid_out(decode_source(text.encode(errors="replace"), name))


def rule_files(wanted: str) -> tuple[Path, list[Path]]:
    """The folder of the pack and its own rule files, or just the rule file that was named."""
    folder = find_pack(wanted)
    if (path := Path(wanted).absolute()).is_file() and is_rule_file(path):
        return folder, [path]
    return folder, list(filter(is_rule_file, files_in(folder)))


def format_file(folder: Path, path: Path, write: bool) -> bool:
    """Whether the layout was other than it should be. The file keeps its kind of line ending."""
    source = read_inside(folder, path, path.name)
    if (text := _laid_out(source)) == source.text:
        return False
    if write:
        saved = path.read_bytes()
        if decode_source(saved, path.name).text != source.text:
            message = f"{path.name} was saved by something else meanwhile, so it was left alone."
            raise HousebookError("unwritable-file", message, suggestion="Run the command again.")
        content = text.replace("\n", "\r\n" if b"\r\n" in saved else "\n").encode()
        write_whole(path.resolve(), BOM_UTF8 * saved.startswith(BOM_UTF8) + content)
    return True


def _laid_out(source: SourceFile) -> str:
    parse(source, problems := Problems())
    if problems.has_errors:
        raise DiagnosticError(*problems.in_order())
    return laid_out(source)
