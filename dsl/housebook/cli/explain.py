"""`housebook explain`: what a name stands for, once all the packs are layered."""

from typing import Any

import click

from housebook.cli.output import say, say_json
from housebook.cli.wrapping import Piece, accent, bold, dim, plain, say_pairs, say_wrapped
from housebook.service.packs import load
from housebook.service.topics import Item, Topic, topics

_IN_HEADING = ("kind", "name", "file", "line", "description")
_TITLES = {
    "set_by": "Set by (winners first)",
    "adjusted_by": "Adjusted by (in this order, after any `set`)",
    "finally": "Finally (after all of those, and in the same order)",
    "rows": "Rows (the first that matches is used)",
    "facts": "Facts that a rule can read or change",
}


@click.command()
@click.argument("name", nargs=-1)
@click.option("--rules", metavar="PACK", default=".", help="The pack to look in; this folder if left out.")
@click.option("--action", metavar="NAME", help="Which action's, for a name that several have.")
@click.option("--json", "as_json", is_flag=True, help="Print a list of the things with that name.")
def explain(name: tuple[str, ...], rules: str, action: str | None, as_json: bool) -> None:
    """Show a fact, rule, option, action or anything else with a NAME.

    It is shown as it stands after every pack has had its say: who sets it, in what order, and
    where. With no NAME, list the actions and options.

    \b
    Examples:
      housebook explain attack --rules rifts-sdc
      housebook explain damage --rules rifts-sdc
    """
    found = topics(load(rules), " ".join(name), action)
    if as_json:
        say_json(found)
        return
    for number, each in enumerate(found):
        if number:
            say("\n")
        _say_topic(each)


def _say_topic(topic: Topic) -> None:
    say_wrapped("", bold(f"{topic['kind']} {topic['name']}"), _place(topic), hang=4)
    if "description" in topic:
        say_wrapped("  ", plain(topic["description"]))
    pairs: list[tuple[str, list[Piece]]] = []
    for key, value in topic.items():
        if isinstance(value, list) and isinstance(value[0], dict):
            _say_group(None, pairs)
            _say_group(_TITLES.get(key, _label(key).capitalize()), list(map(_pair, value)))
            pairs = []
        elif key not in _IN_HEADING:
            pairs.append((_label(key), _pieces(key, value)))
    _say_group(None, pairs)


def _say_group(title: str | None, pairs: list[tuple[str, list[Piece]]]) -> None:
    if pairs:
        say(f"\n{title}" if title else "", bold=True)
        say_pairs(pairs)


def _label(key: str) -> str:
    return key.replace("_", " ")


def _pieces(key: str, value: Any) -> list[Piece]:
    hint = "(choose one with --action)" if key == "also_in" else ""
    return [plain(", ".join(value) if isinstance(value, list) else value), dim(hint)]


def _pair(item: Item) -> tuple[str, list[Piece]]:
    shape = [item[key] for key in ("type", "dice") if key in item]
    shape += [f"default {item['default']}"] if "default" in item else []
    return item["name"], [
        accent(f"= {item['value']}" if "value" in item else ""),
        plain(f"  {item['text']}"),
        dim(f"({'; '.join(shape)})" if shape else ""),
        _place(item),
    ]


def _place(data: Topic) -> Piece:
    return dim(f"  {data['file']}:{data['line']}" if "file" in data else "")
