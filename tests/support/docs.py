"""Runs the fenced blocks of a page of the manual, from top to bottom.

| Block's tag                 | Does                                                                    |
|-----------------------------|-------------------------------------------------------------------------|
| `rules PATH`, `yaml PATH`   | Appends to that file, making it if need be (`python PATH` and so on too)|
| `rules PATH replace`        | Overwrites it                                                           |
| `console`                   | Runs each `$ ` line and compares what it prints with the lines below it |
| `console fails`             | The same, for commands that must exit with status 1                     |

In shown output, `...` alone on a line stands for any number of lines, and within a line for any text.
Commands are `housebook`, `rulecheck` and `cd`. They run in this process, which keeps a page quick.
"""

import re
import shlex
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

ROOT = Path(__file__).parents[2]
FENCE = re.compile(r"^```(?P<tag>[^\n]*)\n(?P<text>.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Block:
    language: str
    words: list[str]
    text: str
    place: str

    @property
    def is_file(self):
        return self.language != "console" and bool(self.words) and "." in self.words[0]


def blocks(page):
    """The fenced blocks of a page, given by its path from the repository's root."""
    text = (ROOT / page).read_text(encoding="utf-8")
    for match in FENCE.finditer(text):
        language, *words = match["tag"].split() or [""]
        line = text.count("\n", 0, match.start()) + 1
        yield Block(language, words, match["text"], f"{page}:{line}")


def write_files(page, folder):
    """Write the page's files into the folder, and run nothing."""
    for block in blocks(page):
        if block.is_file:
            _write(block, folder)


def run_page(page, folder):
    """Follow the page as a reader would, starting in the folder. Gives the number of commands run."""
    here, commands = Path(folder), 0
    for block in blocks(page):
        if block.is_file:
            _write(block, here)
        elif block.language == "console":
            for command, shown in _transcript(block):
                here = _run(command, shown, block, here)
                commands += 1
    return commands


def matches(shown, printed):
    """Whether the output shown on a page is what was printed, spaces at the ends of lines aside."""
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line).replace(r"\.\.\.", ".*") + r"\n"
        for line in _lines(shown)
    )
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in _lines(printed))) is not None


def _lines(text):
    return [line.rstrip().replace("\\", "/") for line in text.strip("\n").splitlines()]


def _write(block, folder):
    path = Path(folder) / block.words[0]
    path.parent.mkdir(parents=True, exist_ok=True)
    appending = path.exists() and "replace" not in block.words[1:]
    before = path.read_text(encoding="utf-8") + "\n" if appending else ""
    path.write_text(before + block.text, encoding="utf-8")


def _transcript(block):
    start, *steps = re.split(r"^\$ ", block.text, flags=re.MULTILINE)
    assert steps and not start, f"{block.place}: a console block starts with '$ '"
    for step in steps:
        command, _, shown = step.replace("\\\n", " ").partition("\n")
        yield command, shown


def _run(command, shown, block, here):
    program, *arguments = shlex.split(command, comments=True)
    if program == "cd":
        return here / arguments[0]
    with chdir(here):
        result = CliRunner().invoke(
            _programs()[program], arguments, prog_name=program, catch_exceptions=False
        )
    report = f"{block.place}: `{command}` exited with {result.exit_code} and printed:\n{result.output}"
    assert result.exit_code == (1 if "fails" in block.words else 0), report
    assert matches(shown, result.output), f"{report}\nThe page shows:\n{shown}"
    return here


def _programs():
    from housebook.cli.main import main
    from housebook.cli.rulecheck import rulecheck

    return {"housebook": main, "rulecheck": rulecheck}
