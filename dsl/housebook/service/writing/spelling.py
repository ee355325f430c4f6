"""Values and names as a rule file has them."""

from fractions import Fraction
from typing import Any

from housebook.dice.value import Dice
from housebook.model.paths import at_place
from housebook.model.rules import Action, Node, Rules
from housebook.model.types import Type
from housebook.model.values import spell


def quoted(text: str) -> str:
    escaped = " ".join(text.split()).replace('"', '\\"').replace("{", "{{").replace("}", "}}")
    return f'"{escaped}"'


def literal(value: Any, kind: Type) -> str:
    """Not for a record."""
    if isinstance(value, Dice):
        return quoted(str(value)) if value.unit else str(value)
    if isinstance(value, str) and kind.kind != "choice":
        return quoted(value)
    return str(value).replace("/", " / ") if isinstance(value, Fraction) else spell(value)


def path_text(rules: Rules, action: Action, path: str, place: int | None = None) -> str:
    """`target.wounds.head` is written `target.wounds[head]` if `wounds` has a value for each choice."""
    first, *rest = path.split(".")
    text, kind = at_place(first, place), action.nodes[first].type
    for key in rest:
        record = rules.schema.records[kind.name]
        text, kind = text + (f"[{key}]" if record.each else f".{key}"), record.fields[key].type
    return text


def can_be_named(rules: Rules, node: Node) -> bool:
    """By the topmost pack."""
    return ":" not in node.key and not node.stands_for and (not node.private or node.pack == rules.packs[-1])


def words_of(rules: Rules, kind: Type) -> list[str] | None:
    """Every value, if they are few."""
    if kind.kind == "yes_no":
        return ["yes", "no"]
    choices = rules.schema.choices.get(kind.name) if kind.kind == "choice" else None
    return list(choices.words) if choices else None
