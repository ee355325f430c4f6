"""Fills the list of codes in docs/diagnostics.md from the data behind `rulecheck --explain`."""

import re
import textwrap
from pathlib import Path

from housebook.lints.codes import Code, Sample, all_codes, sample_game

PAGE = Path(__file__).parents[1] / "docs" / "diagnostics.md"
_GENERATED = re.compile(r"(?<=<!-- codes -->\n).*(?=<!-- /codes -->)", re.DOTALL)
_LANGUAGES = {"yaml": "yaml", "py": "python"}


def filled(page: str) -> str:
    codes = all_codes().values()
    parts = _files("The samples below are house packs over this one, `game`", sample_game())
    for severity in ("error", "warning"):
        group = [each for each in codes if each.severity == severity]
        links = ", ".join(f"[{each.code}](#{each.code})" for each in sorted(group, key=lambda x: x.code))
        parts += [f"## {severity.capitalize()}s", _wrapped(links), *map(_section, group)]
    return _GENERATED.sub(lambda found: "\n\n".join(parts) + "\n", page)


def _section(code: Code) -> str:
    samples = [*_files("Wrong", code.bad), *_files("Right", code.good)]
    return "\n\n".join([f"### {code.code}", _wrapped(code.reason), *samples])


def _files(caption: str, sample: Sample) -> list[str]:
    blocks = []
    for index, (label, text) in enumerate(sample.items()):
        language = _LANGUAGES.get(label.partition(",")[0].rpartition(".")[2], "rules")
        place = "" if list(sample) == ["house.rules"] else f", in {label}"
        blocks.append(f"{f'And in {label}' if index else caption + place}:\n\n```{language}\n{text}```")
    return blocks


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 110, break_on_hyphens=False, break_long_words=False)


if __name__ == "__main__":
    PAGE.write_text(filled(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
