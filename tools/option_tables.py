"""Fill each `<!-- options: PACK -->` block in the manual from the pack itself.

Run `python tools/option_tables.py` after changing an option.
"""

import re
from pathlib import Path

from housebook.model.schema import Option, Schema
from housebook.model.values import spell
from housebook.ruleset import load, programs_of

DOCS = Path(__file__).parents[1] / "docs"
BLOCK = re.compile(r"(?P<opening><!-- options: (?P<pack>\S+) -->\n).*?(?=<!-- /options -->)", re.DOTALL)


def table(pack: str) -> str:
    """The options of a pack and of those beneath it, in Markdown."""
    schema = programs_of(load(pack)).rules.schema
    rows = [_row(option, schema) for option in sorted(schema.options.values(), key=lambda each: each.key)]
    return "".join(f"{line}\n" for line in ["| Option | Default | Meaning |", "|---|---|---|", *rows])


def _row(option: Option, schema: Schema) -> str:
    meaning = option.description
    if choices := schema.choices.get(option.type.name or ""):
        meaning += f" One of {', '.join(f'`{word}`' for word in choices.words)}."
    default = "empty" if option.value is None else f"`{spell(option.value)}`"
    return "| " + " | ".join([f"`{option.key}`", default, meaning.replace("|", r"\|")]) + " |"


def filled(page: str) -> str:
    return BLOCK.sub(lambda block: block["opening"] + table(block["pack"]), page)


def main() -> None:
    for path in sorted(DOCS.glob("*.md")):
        before = path.read_text(encoding="utf-8")
        if (after := filled(before)) != before:
            path.write_text(after, encoding="utf-8", newline="\n")
            print(f"Updated {path.name}")


if __name__ == "__main__":
    main()
