"""The names that an expression inside an action can read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from housebook.check.conversions import invalid
from housebook.check.namespace import Declared
from housebook.check.presence import NONE_KNOWN, Present
from housebook.check.scope import Scope
from housebook.check.so_far import so_far_key
from housebook.model.expressions import Expression, Read, TotalOf
from housebook.model.types import Type
from housebook.packs.reading import Pack
from housebook.source import Span
from housebook.syntax import tree

if TYPE_CHECKING:
    from housebook.check.nodes import Nodes


class ActionScope(Scope):
    def __init__(
        self, nodes: Nodes, pack: Pack, rule: str | None, in_example: bool, allows_so_far: bool
    ) -> None:
        super().__init__(nodes.context, pack)
        self._nodes = nodes
        self._rule = rule
        self.allows_places = in_example
        self._allows_so_far = allows_so_far

    def read(self, name: tree.Name, lenient: bool = False) -> Expression | None:
        declared = self._nodes.values.find(name.text, self.pack)
        option = self.context.options.find(name.text, self.pack)
        if (
            declared is None
            or self._foreign_owner(declared)
            or (option and declared.pack.name in option.pack.beneath)
        ):
            return super().read(name)
        self.context.uses.add(name, declared.declaration.name)
        node = self._nodes.node(declared.key, name.span)
        if lenient and node.kind == "input" and declared.declaration.default is None:
            return Read(node.type.or_nothing(), name.span, (), node.key, lenient=True)
        return Read(node.type, name.span, (), node.key)

    def names(self) -> list[str]:
        return [*self._nodes.values.names(self.pack), *super().names()]

    def stated_types(self) -> dict[str, Type]:
        inputs = (each for each in self._nodes.values if isinstance(each.declaration, tree.Input))
        return {each.name: self._nodes.action.nodes[each.key].type for each in inputs}

    def several(self) -> str | None:
        nodes = self._nodes.action.nodes
        return next((each.name for each in self._nodes.values if "several" in nodes[each.key].marks), None)

    def why_unknown(self, name: str) -> tuple[str, str] | None:
        for declared in self._nodes.values.namesakes(name):
            if owner := self._foreign_owner(declared):
                return (
                    f"`{name}` belongs to the rule `{owner}`.",
                    "Declare it with `named roll` to use it elsewhere.",
                )
            if declared.private:
                return (
                    f"`{name}` is private to {declared.pack.name}.",
                    "`housebook explain` shows the facts that it comes from.",
                )
        return None

    def afterwards(self, before: Expression, written: tree.Reference) -> Expression:
        node = self._nodes.field_node(before, written)
        return Read(node.type, written.span, (), node.key) if node else invalid(written.span)

    def so_far(self, value: Expression, written: tree.Reference) -> Expression:
        if not self._allows_so_far:
            return super().so_far(value, written)
        node = self._nodes.action.nodes.get(value.key) if isinstance(value, Read) else None
        if node is None or node.kind not in ("fact", "field"):
            message = f"No rule changes `{written.names[0].text}`, so it has no value `so far`."
            self.context.problems.error("wrong-kind", message, written.span, "Leave out `so far`.")
            return invalid(written.span)
        self._nodes.read_so_far.append((node.key, written.span))
        return Read(node.type, written.span, (), so_far_key(node.key))

    def total_of(self, value: Expression, span: Span) -> Expression:
        if not self.several():
            return super().total_of(value, span)
        self._nodes.has_totals = True
        return TotalOf(value.type.unbounded(), span, (value,))

    def roll_read(self, value: Expression) -> str | None:
        node = self._nodes.action.nodes.get(value.key) if isinstance(value, Read) else None
        if node is None or node.kind != "roll":
            return None
        node.has_dice_read = True
        return node.key

    def implied_by(self, key: str) -> Present:
        return self._nodes.implied.get(key, NONE_KNOWN)

    def _foreign_owner(self, declared: Declared[tree.Value]) -> str | None:
        written = declared.declaration
        if isinstance(written, tree.Roll) and written.owner and not self.allows_places:
            return written.owner.text if written.owner.text != self._rule else None
        return None
