"""`hit so far`: a copy of the value, and of what it reads, without the rules that say `so far`."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from msgspec.structs import replace

from housebook.diagnostics import Note
from housebook.model.expressions import Expression, Read, keys_read
from housebook.model.rules import Adjustment, Node
from housebook.source import Span

if TYPE_CHECKING:
    from housebook.check.nodes import Nodes


def so_far_key(key: str) -> str:
    return f"{key} so far"


def add_values_so_far(nodes: Nodes) -> None:
    if nodes.read_so_far:
        copier = _Copier(nodes)
        for key, span in nodes.read_so_far:
            copier.copy_all(key, span)


class _Copier:
    def __init__(self, nodes: Nodes) -> None:
        self._context, self._nodes, self._late = nodes.context, nodes.action.nodes, nodes.rules_saying_so_far
        self._changed_by = self._changed()
        self._pending: list[str] = []

    def _changed(self) -> dict[str, Adjustment]:
        """Each node that those rules can change, directly or not, with one way in which they do."""
        readers, changed = defaultdict(list), dict[str, Adjustment]()
        for key, node in self._nodes.items():
            for read in keys_read(*node.expressions()):
                readers[read].append(key)
            if late := [each for each in node.adjustments() if each.rule.key in self._late]:
                changed[key] = late[0]
        for key in (pending := list(changed)):
            fresh = {reader: changed[key] for reader in readers[key] if reader not in changed}
            changed |= fresh
            pending += fresh
        return changed

    def copy_all(self, first: str, asked_at: Span) -> None:
        self._pending = [first]
        while self._pending:
            node = self._nodes[self._pending.pop()]
            if (key := so_far_key(node.key)) not in self._nodes:
                self._context.count_checked(asked_at, len(node.expressions()))
                self._nodes[key] = replace(
                    self._copy(node, asked_at),
                    key=key,
                    stands_for=node.key,
                    is_so_far=True,
                    private=True,
                    marks=node.marks & {"secret"},
                )

    def _copy(self, node: Node, asked_at: Span) -> Node:
        if node.kind in ("roll", "input"):
            self._report(node, asked_at)
            return replace(node, default=None)
        if node.key not in self._changed_by:
            itself = Read(node.type, node.span, (), node.key)
            return Node(key="", kind="fact", type=node.type, default=itself, pack=node.pack, span=node.span)
        return replace(
            node,
            default=node.default and self._earlier(node.default),
            guard=node.guard and self._earlier(node.guard),
            otherwise=node.otherwise and self._earlier(node.otherwise),
            sets=self._without_late(node.sets),
            modifiers=self._without_late(node.modifiers),
        )

    def _without_late(self, adjustments: list[Adjustment]) -> list[Adjustment]:
        return [
            replace(
                each,
                rule=replace(each.rule, condition=each.rule.condition and self._earlier(each.rule.condition)),
                value=self._earlier(each.value),
                lasts=None,
            )
            for each in adjustments
            if each.rule.key not in self._late
        ]

    def _earlier(self, expression: Expression) -> Expression:
        if isinstance(expression, Read) and expression.key in self._changed_by:
            self._pending.append(expression.key)
            return replace(expression, key=so_far_key(expression.key))
        return replace(expression, operands=tuple(map(self._earlier, expression.operands)))

    def _report(self, node: Node, asked_at: Span) -> None:
        cause = self._changed_by[node.key]
        what, once = (
            ("dice", "A roll is made once") if node.kind == "roll" else ("default", "An input has one value")
        )
        self._context.problems.error(
            "cycle",
            f"`{asked_at.text}` needs `{node.key}`, whose {what} the rule `{cause.rule.key}` can change.",
            asked_at,
            f"{once}, so ask about a value that comes before it, or change one that comes after it.",
            [Note(cause.span, "this rule says `so far`")],
        )
