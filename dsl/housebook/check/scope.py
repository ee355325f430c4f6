"""Where an expression's names come from."""

from __future__ import annotations

from typing import NamedTuple

from housebook.check.context import Context
from housebook.check.conversions import invalid
from housebook.check.presence import NONE_KNOWN, Present
from housebook.model.expressions import Expression, Read
from housebook.model.types import Type
from housebook.packs.reading import Pack
from housebook.source import Span
from housebook.syntax import tree


class Local(NamedTuple):
    key: str
    type: Type
    declared: tree.Name


class Scope:
    """The options, and some local names: a function's parameters, or a record's fields."""

    allows_places = False

    def __init__(self, context: Context, pack: Pack, local: dict[str, Local] | None = None) -> None:
        self.context = context
        self.pack = pack
        self._local = local or {}

    def read(self, name: tree.Name, lenient: bool = False) -> Expression | None:
        if local := self._local.get(name.text):
            self.context.uses.add(name, local.declared)
            return Read(local.type, name.span, (), local.key)
        if option := self.context.options.use(name, self.pack):
            return Read(self.context.schema.options[option.key].type, name.span, (), f"${option.key}")
        return None

    def names(self) -> list[str]:
        return [*self._local, *self.context.options.names(self.pack)]

    def stated_types(self) -> dict[str, Type]:
        """Of the names whose types are known without checking anything more."""
        return {name: local.type for name, local in self._local.items()}

    def several(self) -> str | None:
        """The name of the input that may be a list of targets."""
        return None

    def why_unknown(self, name: str) -> tuple[str, str] | None:
        """A message and a remedy, for a name that exists but cannot be read from here."""
        return None

    def afterwards(self, before: Expression, written: tree.Reference) -> Expression:
        message = "`afterwards` only makes sense in an action."
        self.context.problems.error("wrong-kind", message, written.span, "Pass the value in from the action.")
        return invalid(written.span)

    def so_far(self, value: Expression, written: tree.Reference) -> Expression:
        message = "`so far` can be used only in a rule, or after `shown when`."
        help = "It means the value without the rules that say `so far`, so put it in such a rule."
        self.context.problems.error("wrong-kind", message, written.span, help)
        return invalid(written.span)

    def total_of(self, value: Expression, span: Span) -> Expression:
        message = "`total of` adds up over the targets, and no input here is marked `several`."
        self.context.problems.error("wrong-kind", message, span, "Mark one, or leave out `total of`.")
        return invalid(span)

    def roll_read(self, value: Expression) -> str | None:
        """The key of the roll, if that is what the expression reads. Its single dice are then kept."""
        return None

    def implied_by(self, key: str) -> Present:
        return NONE_KNOWN


def fields_scope(context: Context, pack: Pack, record: str) -> Scope:
    checked = context.schema.records[record].fields
    local = {
        each.name: Local(each.key, checked[each.key].type, each.declaration.name)
        for each in context.fields[record]
        if each.is_visible_from(pack)
    }
    return Scope(context, pack, local)
