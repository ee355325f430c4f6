"""What the packs declare, and how much of it this copy of the book may hold."""

import re
from collections.abc import Iterator

from msgspec import Struct

from housebook.packs.finding import SHIPPED
from housebook.packs.reading import Pack
from housebook.ruleset import RuleSet, packs_of, programs_of
from housebook.service.book.in_play import places_in_play
from housebook.service.book.secrecy import Foes, figures_in, is_for_the_gm, is_marked_secret, kept_back
from housebook.source import Span
from housebook.syntax import tree


class Item(Struct, frozen=True, eq=False):
    pack: Pack
    written: tree.Declaration
    within: frozenset[str]
    """The actions that it belongs to, or a field's record."""


class Contents:
    def __init__(self, rule_set: RuleSet, for_gm: bool) -> None:
        self.rules, self.packs, self.for_gm = programs_of(rule_set).rules, packs_of(rule_set), for_gm
        self.items = [item for pack in self.packs for item in _items_of(pack)]
        self._foes = Foes(self.rules)
        self._secret_names = {x.written.name.text for x in self.items if is_marked_secret(x.written)}
        own = [each.written for each in self.items if is_own(each.pack)]
        self._kept_back = [] if for_gm else kept_back(own, self._foes)
        # With no sentence, and a formula that cannot be shown, there would be only its name.
        self._kept_back += (each for each in own if not each.description and not self.may_spell_out(each))
        self._hidden = {each.name.span for each in self._kept_back}
        self._hidden |= {row.span for each in self._kept_back for row in getattr(each, "rows", ())}
        self._in_play = places_in_play(programs_of(rule_set))
        spelt = set(re.findall(r"\b\w\w+", " ".join(each.written.description for each in self.shown())))
        self._abbreviations = {each.lower() for each in spelt if each.isupper()} - spelt

    def words(self, name: str) -> str:
        """A name as the packs' own sentences would spell it, abbreviations and all."""
        words = re.split(r"[_ -]+", name.rpartition(":")[2])
        return " ".join(each.upper() if each in self._abbreviations else each for each in words)

    def title(self, name: str) -> str:
        words = self.words(name)
        return words[:1].upper() + words[1:]

    def shows(self, place: Span) -> bool:
        """Takes the place of a declaration's name, or of a table's row."""
        return place not in self._hidden

    def shown(self) -> Iterator[Item]:
        """Without what has been replaced or turned off."""
        for item in self.items:
            written = item.written
            may_be_gone = isinstance(
                written,
                tree.Rule | tree.Input | tree.Fact | tree.Roll | tree.Table | tree.Function | tree.Turns,
            )
            is_in_play = not may_be_gone or written.name.span in self._in_play
            if is_in_play and self.shows(written.name.span) and (self.for_gm or not is_for_the_gm(written)):
                yield item

    def may_say(self, text: str) -> bool:
        return self.for_gm or not self._foes.are_named_in(text)

    def may_spell_out(self, written: tree.Declaration) -> bool:
        """A formula can give away a secret figure that its sentence does not."""
        return self.for_gm or self._secret_names.isdisjoint(figures_in(written))

    def left_out(self) -> list[str]:
        names = (
            f"{'an exception to ' * isinstance(x, tree.Disabling)}{x.name.text}" for x in self._kept_back
        )
        return list(dict.fromkeys(names))


def is_own(pack: Pack) -> bool:
    return pack.folder.parent != SHIPPED


def is_house(pack: Pack) -> bool:
    """A pack of one's own that extends nothing is a game."""
    return is_own(pack) and bool(pack.beneath)


def _items_of(pack: Pack) -> Iterator[Item]:
    for file in pack.rule_files:
        actions = frozenset[str]()
        for written in file.declarations:
            match written:
                case tree.Section():
                    actions = frozenset(each.text for each in written.actions)
                case tree.Record():
                    yield from (Item(pack, each, frozenset([written.name.text])) for each in written.fields)
                case tree.Action():
                    actions = frozenset([written.name.text])
                    yield Item(pack, written, actions)
                case tree.Input() | tree.Fact() | tree.Roll() | tree.FactExtension() | tree.Rule():
                    yield Item(pack, written, actions)
                case tree.Example():
                    pass
                case _:
                    yield Item(pack, written, frozenset())
