"""The marks that each kind of declaration takes."""

from typing import Any

from housebook.check.context import Context
from housebook.check.namespace import Declared
from housebook.syntax import tree

_MARKS: dict[type, tuple[str, ...]] = {
    tree.Action: ("usual", "maker", "converter", "upkeep", "preview"),
    tree.Input: (
        "usual",
        "actor",
        "target",
        "gear",
        "several",
        "per_target",
        "target_choice",
        "actor_choice",
        "gm_only",
        "distance",
    ),
    tree.Field: ("usual", "status"),
    tree.Fact: ("announced", "secret"),
    tree.Roll: ("announced", "secret"),
}


def marks_of(context: Context, declaration: tree.Declaration) -> frozenset[str]:
    allowed = _MARKS.get(type(declaration), ())
    for mark in declaration.marks:
        if mark.text not in allowed:
            context.unknown("mark", mark, allowed, f"This cannot be marked `{mark.text}`.")
    return frozenset(mark.text for mark in declaration.marks)


def about(context: Context, declared: Declared[tree.Declaration]) -> dict[str, Any]:
    """The attributes of a `Named`. A replacement keeps the marks and description unless it has its own."""
    versions = [declaration for _, declaration in reversed(declared.versions)]
    return {
        "key": declared.key,
        "pack": declared.author.name,
        "span": versions[0].name.span,
        "source": versions[0].source,
        "description": next((each.description for each in versions if each.description), ""),
        "marks": marks_of(context, next((each for each in versions if each.marks), versions[0])),
    }
