"""The table's rules as a book: in parts, or as one page to print."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from housebook.ruleset import RuleSet, packs_of
from housebook.service.book import house_rules, reference
from housebook.service.book.contents import Contents
from housebook.service.book.markup import Html, tag

SIGNATURE = '<meta name="generator" content="Housebook">'
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_PARTS = {
    "house-rules": ("House rules", house_rules.house_rules),
    "options": ("Options", reference.options),
    "tables": ("Tables", reference.tables),
    "catalogue": ("Our own catalogue", reference.catalogue),
    "game": ("The rest of the rules", reference.game_rules),
    "sources": ("Sources", reference.sources),
}


class Part(Struct, frozen=True):
    id: str
    title: str
    html: Html
    """Reads well with no style sheet. Its headings start at h3."""


class Book(Struct, frozen=True):
    title: str
    description: str
    is_for_gm: bool
    parts: list[Part]
    left_out: list[str]
    """The names of what was kept from the players. For the GM's eyes, so neither form below has it."""

    def to_json(self) -> dict[str, Any]:
        parts = [{"id": each.id, "title": each.title, "html": str(each.html)} for each in self.parts]
        return {"title": self.title, "gm": self.is_for_gm, "parts": parts}

    def page(self) -> str:
        """One file, which runs nothing and fetches nothing."""
        style = Path(__file__).with_name("book.css").read_text(encoding="utf-8")
        head = (
            f'<meta charset="utf-8">\n{SIGNATURE}\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
            f"{tag('title', self.title)}\n<style>\n{style}</style>"
        )
        header = tag(
            "header",
            tag(
                "p",
                "The GM's copy. It holds secrets" if self.is_for_gm else "The rules of our table",
                kind="edition",
            ),
            tag("h1", self.title),
            self.description and tag("p", self.description),
            tag("nav", *(tag("a", each.title, href=f"#{each.id}") for each in self.parts)),
        )
        parts = "\n".join(tag("section", tag("h2", x.title), x.html, id=x.id) for x in self.parts)
        body = f"<body>\n{header}\n{parts}\n</body>"
        return f'<!doctype html>\n<html lang="en">\n<head>\n{head}\n</head>\n{body}\n</html>\n'


def book_of(rules: RuleSet, for_gm: bool = False) -> Book:
    """A part with nothing in it is left out."""
    contents, top = Contents(rules, for_gm), packs_of(rules)[-1]
    parts = [Part(key, title, Html("\n".join(write(contents)))) for key, (title, write) in _PARTS.items()]
    if not parts[0].html:
        parts = [Part(x.id, "Rules", x.html) if x.id == "game" else x for x in parts]
    description = top.description if contents.may_say(top.description) else ""
    return Book(
        contents.title(top.name), description, for_gm, [x for x in parts if x.html], contents.left_out()
    )
