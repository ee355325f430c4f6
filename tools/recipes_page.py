"""Fills docs/recipes.md from the recipes that the editor offers."""

import re
import textwrap
from itertools import groupby
from pathlib import Path

from housebook.service.recipes import Recipe, all_recipes
from housebook.words import listing

PAGE = Path(__file__).parents[1] / "docs" / "recipes.md"
_GENERATED = re.compile(r"(?<=<!-- recipes -->\n).*(?=<!-- /recipes -->)", re.DOTALL)


def filled(page: str) -> str:
    index = ["| You want | In |", "|---|---|"]
    index += [f"| [{each.wish}](#{_anchor(each)}) | {_games(each)} |" for each in all_recipes()]
    parts = ["\n".join(index)]
    for topic, group in groupby(all_recipes(), lambda each: each.topic):
        parts += [f"## {topic}", *map(_section, group)]
    return _GENERATED.sub(lambda found: "\n\n".join(parts) + "\n", page)


def _section(recipe: Recipe) -> str:
    note = textwrap.fill(f"For {_games(recipe)}. {recipe.note}", 110, break_on_hyphens=False)
    return f"### {recipe.wish}\n\n{note}\n\n```rules\n{recipe.text}```"


def _games(recipe: Recipe) -> str:
    return listing((f"`{each}`" for each in recipe.games), "and")


def _anchor(recipe: Recipe) -> str:
    return re.sub(r"[^\w -]", "", recipe.wish).lower().replace(" ", "-")


if __name__ == "__main__":
    PAGE.write_text(filled(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
