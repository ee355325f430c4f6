"""The inputs, facts and rolls of one action."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from housebook import limits
from housebook.check.action_scope import ActionScope
from housebook.check.assignment import accept
from housebook.check.context import Context, over_limit
from housebook.check.conversions import common_type, convert
from housebook.check.expressions import ExpressionChecker, FindCallee
from housebook.check.graph import report_cycle
from housebook.check.marks import about
from housebook.check.namespace import Declared
from housebook.check.presence import Present
from housebook.check.sections import Members
from housebook.check.types import check_rounding, resolve_type
from housebook.check.units import with_unit
from housebook.diagnostics import Note
from housebook.model.expressions import Constant, Expression, FieldRead, Read, place_of
from housebook.model.rules import Action, Node
from housebook.model.types import DICE, NOTHING, UNKNOWN, WHOLE, Type
from housebook.packs.reading import Pack
from housebook.source import Span
from housebook.syntax import tree

_KINDS: dict[type, Any] = {tree.Input: "input", tree.Fact: "fact", tree.Roll: "roll"}


class Nodes:
    """Checks each fact when it is first read, since its type may come from its default."""

    def __init__(self, context: Context, action: Action, members: Members, find_callee: FindCallee) -> None:
        self.context = context
        self.action = action
        self.values = members.values
        self.implied: dict[str, Present] = {}
        self.read_so_far: list[tuple[str, Span]] = []
        self.rules_saying_so_far: set[str] = set()
        self.has_totals = False
        self._find_callee = find_callee
        self._unchecked = {each.key: each for each in self.values}
        self._in_progress: dict[str, Span] = {}
        """The nodes being checked, outermost first, each with the place that read it."""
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

    def checker(
        self, pack: Pack, rule: str | None = None, in_example: bool = False, allows_so_far: bool = False
    ) -> ExpressionChecker:
        scope = ActionScope(self, pack, rule, in_example, allows_so_far or in_example)
        return ExpressionChecker(scope, self._find_callee)

    def check_all(self) -> None:
        for declared in self.values:
            node = self.node(declared.key)
            pack, written = next(
                (each for each in reversed(declared.versions) if each[1].shown), declared.versions[-1]
            )
            node.shown = self.checker(pack, allows_so_far=True).condition(written.shown)

    def node(self, key: str, read_at: Span | None = None) -> Node:
        node = self.action.nodes[key]
        if declared := self._unchecked.pop(key, None):
            if len(self._in_progress) >= limits.DEPENDENCY_CHAIN:
                message = f"`{key}` is part of a chain of over {limits.DEPENDENCY_CHAIN} facts."
                raise over_limit(message, node.span, "Work it out in fewer steps.")
            self._in_progress[key] = read_at or node.span
            (self._check_fact if node.kind == "fact" else self._check_default)(node, declared)
            del self._in_progress[key]
        elif key in self._in_progress and node.type is UNKNOWN:
            self._report_untyped_cycle(key, read_at or node.span)
        return node

    def _report_untyped_cycle(self, key: str, read_at: Span) -> None:
        """Such a read is dropped like any mistake, so the graph of reads would not show the cycle."""
        keys = list(self._in_progress)
        circle = keys[keys.index(key) :]
        spans = [*(self._in_progress[each] for each in circle[1:]), read_at]
        report_cycle(self.context, self.action, [*circle, key], spans)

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
                declared_field=field,
            )
        return self.action.nodes[key]

    def _declare(self, declared: Declared[tree.Value]) -> Node:
        written = declared.declaration
        stated = resolve_type(self.context, written.type, declared.author) if written.type else UNKNOWN
        return Node(
            kind=_KINDS[type(written)],
            type=WHOLE if isinstance(written, tree.Roll) else with_unit(self.context, stated, declared),
            rounding=next((each.rounding for _, each in reversed(declared.versions) if each.rounding), None),
            private=declared.private,
            shared=isinstance(written, tree.Roll) and written.shared,
            **about(self.context, declared),
        )

    def _extend(self, pack: Pack, extension: tree.FactExtension) -> None:
        declared = self.values.use(extension.name, pack)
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
        node.default = accept(self.context, node, default)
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
        if otherwise and not _can_share_a_type(default.type, otherwise.type):
            message = f"`{node.key}` is {default.type} here, but {otherwise.type} after `otherwise`."
            notes = [Note(otherwise.span, "the other value")]
            self.context.problems.error("wrong-type", message, default.span, "Change one of the two.", notes)
            return UNKNOWN
        return replace(inferred, kind="whole") if node.rounding and inferred.is_numeric else inferred


def _can_share_a_type(first: Type, second: Type) -> bool:
    kinds = {first.kind, second.kind}
    return len(kinds) == 1 or bool(kinds & {"nothing", "unknown"}) or kinds <= {"whole", "number", "dice"}


def _strict(read: Expression) -> Expression:
    if isinstance(read, Read | FieldRead):
        return replace(read, lenient=False, operands=tuple(map(_strict, read.operands)))
    return read
