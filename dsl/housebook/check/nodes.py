"""The inputs, facts and rolls of one action."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from housebook import limits
from housebook.check.context import Context
from housebook.check.conversions import common_type, convert, invalid, require_present
from housebook.check.expressions import ExpressionChecker, FindCallee
from housebook.check.marks import about
from housebook.check.namespace import Declared
from housebook.check.presence import NONE_KNOWN, Present
from housebook.check.scope import Scope
from housebook.check.sections import Members
from housebook.check.types import check_rounding, resolve_type
from housebook.diagnostics import Note
from housebook.model.expressions import Constant, Expression, FieldRead, Read, place_of
from housebook.model.rules import Action, Node
from housebook.model.types import DICE, NOTHING, UNKNOWN, WHOLE, Type
from housebook.packs.reading import Pack
from housebook.syntax import tree

_KINDS: dict[type, Any] = {tree.Input: "input", tree.Fact: "fact", tree.Roll: "roll"}


class Nodes:
    """Checks each fact when it is first read, since its type may come from its default."""

    def __init__(self, context: Context, action: Action, members: Members, find_callee: FindCallee) -> None:
        self.context = context
        self.action = action
        self.values = members.values
        self.implied: dict[str, Present] = {}
        self._find_callee = find_callee
        self._unchecked = {each.key: each for each in self.values}
        self._depth = 0
        self._set_by_rules = {
            effect.target.word
            for rule in members.rules
            for effect in rule.effects
            if isinstance(effect, tree.Adjustment)
        }
        for declared in self.values:
            action.nodes[declared.key] = self._declare(declared)
        for pack, extension in members.fact_extensions:
            self._extend(pack, extension)

    def checker(self, pack: Pack, rule: str | None = None, in_example: bool = False) -> ExpressionChecker:
        return ExpressionChecker(ActionScope(self, pack, rule, in_example), self._find_callee)

    def check_all(self) -> None:
        for declared in self.values:
            node = self.node(declared.key)
            pack, written = next(
                (each for each in reversed(declared.versions) if each[1].shown), declared.versions[-1]
            )
            node.shown = self.checker(pack).condition(written.shown)

    def node(self, key: str) -> Node:
        node = self.action.nodes[key]
        # A chain that is too long is reported once the whole graph is known.
        if self._depth <= limits.DEPENDENCY_CHAIN and (declared := self._unchecked.pop(key, None)):
            self._depth += 1
            (self._check_fact if node.kind == "fact" else self._check_default)(node, declared)
            self._depth -= 1
        return node

    def field_node(self, before: Expression, written: tree.Reference) -> Node | None:
        """The node for the value afterwards of the field that `before` reads."""
        place = place_of(before) or ("",)
        root = self.action.nodes.get(place[0])
        if (
            not isinstance(before, FieldRead)
            or root is None
            or root.kind != "input"
            or before.type.kind == "record"
        ):
            message = (
                f"`{written.span.text}` is not a plain field of an input, so an action cannot change it."
            )
            self.context.problems.error(
                "wrong-kind", message, written.span, "Name one field, as in `target.name`."
            )
            return None
        key = ".".join(place)
        if key not in self.action.nodes:
            field = self.context.schema.records[before.operands[0].type.name].fields[before.key]
            self.action.nodes[key] = Node(
                key=key,
                kind="field",
                type=field.type,
                default=_strict(replace(before, type=field.type)),
                rounding=field.rounding,
                pack=field.pack,
                span=field.span,
                description=field.description,
                marks=field.marks,
            )
        return self.action.nodes[key]

    def _declare(self, declared: Declared[tree.Value]) -> Node:
        written = declared.declaration
        stated = resolve_type(self.context, written.type, declared.author) if written.type else UNKNOWN
        return Node(
            kind=_KINDS[type(written)],
            type=WHOLE if isinstance(written, tree.Roll) else stated,
            rounding=next((each.rounding for _, each in reversed(declared.versions) if each.rounding), None),
            private=declared.private,
            shared=isinstance(written, tree.Roll) and written.shared,
            **about(self.context, declared),
        )

    def _extend(self, pack: Pack, extension: tree.FactExtension) -> None:
        declared = self.values.find(extension.name.text, pack)
        if declared and isinstance(declared.declaration, tree.Fact):
            self.action.nodes[declared.key].rounding = extension.rounding
        else:
            facts = [
                each.name
                for each in self.values
                if isinstance(each.declaration, tree.Fact) and each.is_visible_from(pack)
            ]
            self.context.unknown(
                "name", extension.name, facts, f"There is no fact called `{extension.name.text}`."
            )

    def _check_default(self, node: Node, declared: Declared[tree.Value]) -> None:
        written = declared.declaration
        owner = written.owner.text if isinstance(written, tree.Roll) and written.owner else None
        if written.default and not owner:
            wanted = DICE if node.kind == "roll" else node.type
            node.default = self.checker(declared.author).expect(written.default, wanted)
        elif node.type.optional:
            node.default = Constant(NOTHING, node.span, (), None)

    def _check_fact(self, node: Node, declared: Declared[tree.Value]) -> None:
        written, checker = declared.declaration, self.checker(declared.author)
        assert written.default is not None
        stated = node.type if written.type else None
        node.guard = checker.condition(written.guard.condition if written.guard else None)
        present = checker.shown_by(node.guard)
        default = checker.check(written.default, present, stated)
        otherwise = None
        if written.guard:
            outside = checker.shown_by(node.guard, False)
            otherwise = checker.check(written.guard.otherwise, outside, stated or default.type)
        node.type = stated or self._inferred(node, default, otherwise)
        check_rounding(self.context, node.rounding, node.type, written.name)
        node.default = self.accept(node, default)
        node.otherwise = otherwise and convert(self.context, otherwise, node.type)
        if otherwise is None or (isinstance(otherwise, Constant) and otherwise.value is False):
            is_settled = node.private and declared.name not in self._set_by_rules
            self.implied[node.key] = present | checker.shown_by(default) if is_settled else present

    def _inferred(self, node: Node, default: Expression, otherwise: Expression | None) -> Type:
        inferred = common_type(default.type, (otherwise or default).type)
        if inferred.kind == "nothing":
            message = f"Nothing says what `{node.key}` is when it is something."
            self.context.problems.error(
                "wrong-type", message, node.span, f"State its type: `fact {node.key}: optional whole`."
            )
            return UNKNOWN
        return replace(inferred, kind="whole") if node.rounding and inferred.is_numeric else inferred

    def accept(self, node: Node, value: Expression, verb: str = "set") -> Expression:
        """The value as the node's default, or as what a rule does to it."""
        wanted = node.type.unbounded()
        if verb != "set":
            wanted = WHOLE if wanted.kind == "dice" and verb == "multiply" else wanted.present()
        if node.type.kind == "whole" and (value.type.kind == "number" or verb == "divide"):
            if node.rounding and verb not in ("at_least", "at_most"):
                return convert(self.context, value, replace(wanted, kind="number"))
            if not node.rounding and value.type.is_numeric:
                return self._unrounded(node, value)
        return (
            convert(self.context, value, wanted)
            if verb == "set"
            else require_present(self.context, convert(self.context, value, wanted))
        )

    def _unrounded(self, node: Node, value: Expression) -> Expression:
        how = f"`extend fact {node.key} round down`" if node.kind == "fact" else "`round down` on the field"
        self.context.problems.error(
            "unrounded-fraction",
            f"This can make `{node.key}` a fraction, and nothing says how to round it to a whole number.",
            value.span,
            f"Use round_down(...) or round_up(...), or state a rounding with {how}.",
            [Note(node.span, "declared here")] if node.span.line != value.span.line else [],
        )
        return invalid(value.span)


def _strict(read: Expression) -> Expression:
    if isinstance(read, Read | FieldRead):
        return replace(read, lenient=False, operands=tuple(map(_strict, read.operands)))
    return read


class ActionScope(Scope):
    def __init__(self, nodes: Nodes, pack: Pack, rule: str | None, in_example: bool) -> None:
        super().__init__(nodes.context, pack)
        self._nodes = nodes
        self._rule = rule
        self.allows_places = in_example

    def read(self, name: tree.Name, lenient: bool = False) -> Expression | None:
        declared = self._nodes.values.find(name.text, self.pack)
        option = self.context.options.find(name.text, self.pack)
        if (
            declared is None
            or self._foreign_owner(declared)
            or (option and declared.pack.name in option.pack.beneath)
        ):
            return super().read(name)
        node = self._nodes.node(declared.key)
        if lenient and node.kind == "input" and declared.declaration.default is None:
            return Read(node.type.or_nothing(), name.span, (), node.key, lenient=True)
        return Read(node.type, name.span, (), node.key)

    def names(self) -> list[str]:
        return [*self._nodes.values.names(self.pack), *super().names()]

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

    def implied_by(self, key: str) -> Present:
        return self._nodes.implied.get(key, NONE_KNOWN)

    def _foreign_owner(self, declared: Declared[tree.Value]) -> str | None:
        written = declared.declaration
        if isinstance(written, tree.Roll) and written.owner and not self.allows_places:
            return written.owner.text if written.owner.text != self._rule else None
        return None
