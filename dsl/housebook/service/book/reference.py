"""The parts of the book that are looked things up in."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from housebook.explain.wording import key_in_words, written
from housebook.model.expressions import Callee, Constant, Expression, Key, Read, Row
from housebook.model.values import spell, to_json
from housebook.service.book.contents import Contents, is_house, is_own
from housebook.service.book.house_rules import sentence_of
from housebook.service.book.markup import Html, row, table, tag
from housebook.syntax import tree
from housebook.words import listing


def options(contents: Contents) -> Iterator[Html]:
    """Those that the table has changed come first."""
    shown = [
        each
        for each in contents.rules.schema.options.values()
        if contents.shows(each.span)
        and (contents.for_gm or each.type.kind != "record")
        and contents.may_say(spell(each.value))
    ]
    rows = [
        row(
            [
                tag(
                    "div",
                    tag("strong", f"{contents.title(each.key)}."),
                    each.description and f" {each.description}",
                ),
                _plain(each.value, each.type.kind),
                _plain(each.default, each.type.kind) if each.value != each.default else "the same",
            ],
            "house" if each.value != each.default else None,
        )
        for each in sorted(shown, key=lambda each: each.value == each.default)
    ]
    if rows:
        yield table(["Option", "We play", "Usually"], rows)


def tables(contents: Contents) -> Iterator[Html]:
    """The table's own come first."""
    house = {pack.name for pack in contents.packs if is_house(pack)}
    found = [x for x in contents.rules.callees.values() if x.kind == "table" and contents.shows(x.span)]
    figures = [
        _figure(contents, each, house)
        for each in sorted(found, key=lambda each: house.isdisjoint(line.pack for line in each.rows))
    ]
    if figures:
        yield tag("div", *figures, kind="columns")


def catalogue(contents: Contents) -> Iterator[Html]:
    """Only for the GM, since any entry may be a foe, or a foe's gear."""
    own = {pack.name for pack in contents.packs if is_own(pack) and contents.for_gm}
    entries = sorted((x for x in contents.rules.schema.entries() if x.pack in own), key=lambda x: x.type)
    for record, group in groupby(entries, lambda each: each.type):
        rows = [
            row(
                [
                    tag("strong", each.name),
                    _fields(to_json(contents.rules.reader.entry(each))),
                    each.note or "",
                ]
            )
            for each in group
        ]
        yield tag("h3", contents.title(record))
        yield table(["Name", "Figures", "Note"], rows)


def game_rules(contents: Contents) -> Iterator[Html]:
    """A topic for each file."""
    rules = [
        x for x in contents.shown() if isinstance(x.written, tree.Rule | tree.Turns) and not is_house(x.pack)
    ]
    for pack, of_pack in groupby(rules, lambda each: each.pack):
        topics = [
            tag(
                "div",
                tag("h4", contents.title(PurePosixPath(label).stem)),
                tag("ul", *(tag("li", sentence_of(contents, each.written)) for each in of_file)),
            )
            for label, of_file in groupby(of_pack, lambda each: each.written.name.span.file.label)
        ]
        yield tag("h3", contents.title(pack.name))
        yield tag("div", *topics, kind="columns")


def sources(contents: Contents) -> Iterator[Html]:
    """A citation is the work, a comma, and the places in it. Long remarks in brackets are left out."""
    places = defaultdict[str, dict[str, None]](dict)
    for item in contents.shown():
        if item.written.source:
            work, _, place = re.sub(r" \([^()]{12,}\)", "", item.written.source).partition(",")
            places[work.strip()] |= dict.fromkeys(each.strip() for each in place.split(";"))
    games = [
        x for x in contents.packs[:-1] if x.description and (not is_own(x) or contents.may_say(x.description))
    ]
    lines = [tag("li", tag("strong", contents.title(each.name)), f" {each.description}") for each in games]
    lines += [
        tag("li", tag("cite", work), f" {'; '.join(sorted(filter(None, places[work])))}") for work in places
    ]
    if lines:
        yield tag("ul", *lines, kind="terms")


def _figure(contents: Contents, callee: Callee, house: set[str]) -> Html:
    lines = [each for each in callee.rows if contents.shows(each.span)]
    added = [each for each in lines if each.pack in house and callee.pack not in house]
    headings = [*callee.parameters, *(each or "gives" for each in callee.columns)]
    rows = [row(_cells(contents, callee, each), "house" if each in added else None) for each in lines]
    note = f"The first {len(added)} rows are" if added[1:] else "The first row is"
    return tag(
        "div",
        tag("h3", contents.title(callee.name)),
        callee.description and tag("p", callee.description),
        table(map(contents.title, headings), rows),
        tag("p", tag("small", f"{note} ours, and tried before the others.")) if added else None,
        kind="figure",
    )


def _cells(contents: Contents, callee: Callee, line: Row) -> list[str]:
    otherwise = ["otherwise", *[""] * (len(callee.parameters) - 1)]
    keys = [_key(contents, each) for each in line.keys] if line.keys else otherwise
    return [*keys, *(_cell(contents, each) for each in line.cells)]


def _key(contents: Contents, key: Key) -> str:
    words = key_in_words(key)
    is_choices = key.values and re.fullmatch(r"[\w ]+", words)
    return listing(map(contents.words, words.split(" or "))) if is_choices else words


def _cell(contents: Contents, cell: Expression) -> str:
    if isinstance(cell, Constant) and cell.type.kind != "record":
        return _plain(cell.value, cell.type.kind)
    is_option = isinstance(cell, Read) and cell.key.startswith("$")
    return (
        f"see the option {contents.title(written(cell.span))}"
        if is_option
        else tag("code", written(cell.span))
    )


def _plain(value: Any, kind: str) -> str:
    return spell(value).replace("_", " ") if kind == "choice" else spell(value)


def _fields(values: dict[str, Any]) -> str:
    return ", ".join(
        f"{key.replace('_', ' ')} {f'({_fields(value)})' if isinstance(value, dict) else spell(value)}"
        for key, value in values.items()
        if key != "name" and value is not None
    )
