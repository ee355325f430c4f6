"""What may differ from the shipped packs as they were released, which were checked then."""

from functools import cache

from housebook.model.expressions import Expression, keys_read
from housebook.model.rules import Action, Node
from housebook.packs.finding import SHIPPED
from housebook.packs.reading import Pack
from housebook.source import Span
from housebook.syntax import tree


class Unsettled:
    def __init__(self, packs: list[Pack]) -> None:
        shipped = [each for each in packs[:-1] if each.folder.parent == SHIPPED]
        rest = [each for each in packs if each not in shipped]
        # Shipped packs have been checked together only as one of them stacks them.
        is_one_stack = bool(shipped) and shipped[-1].beneath == {each.name for each in shipped[:-1]}
        self._settled = {file for pack in shipped if is_one_stack for file in pack.sources}
        written = [each for pack in rest for file in pack.rule_files for each in file.declarations]
        self._reshapes = not is_one_stack or any(map(_reshapes, written))
        self._lost = _changed_by_lost_rules(packs, written)
        self._keys = cache(self._keys_in)

    def holds(self, span: Span) -> bool:
        return span.file not in self._settled

    def reaches(self, action: Action, node: Node, *conditions: Expression | None) -> bool:
        """Whether the rules that set the node may meet otherwise than they did, under these conditions."""
        if self._reshapes or self._has_lost_a_rule(node) or self.holds(node.span):
            return True
        return not keys_read(node.guard, *conditions).isdisjoint(self._keys(action))

    def _has_lost_a_rule(self, node: Node) -> bool:
        return "" in self._lost or not self._lost.isdisjoint(node.known_as.split("."))

    def _keys_in(self, action: Action) -> set[str]:
        keys: set[str] = set()
        for node in sorted(action.nodes.values(), key=lambda each: each.depth):
            spans = [node.span, *(each.span for each in node.expressions())]
            exceptions = (x.span for each in node.adjustments() for x in each.rule.exceptions)
            is_written = any(map(self.holds, (*spans, *exceptions))) or self._has_lost_a_rule(node)
            if is_written or not keys.isdisjoint(node.reads):
                keys.add(node.key)
        return keys


def _reshapes(written: tree.Declaration) -> bool:
    """Whether it changes a type, a table or a function, which any rule may lean on."""
    if isinstance(written, tree.Record):
        return any(each.replaces for each in written.fields)
    if isinstance(written, tree.Choices):
        return written.extends
    is_callee = isinstance(written, tree.Table | tree.Function) and written.replaces
    return is_callee or isinstance(written, tree.TableExtension | tree.FactExtension)


def _changed_by_lost_rules(packs: list[Pack], written: list[tree.Declaration]) -> set[str]:
    """The last name of whatever a disabled or replaced rule changed. A refusal, which guards all, is ""."""
    lost = {each.name.text for each in written if isinstance(each, tree.Rule) and each.replaces}
    lost |= {name.text for each in written if isinstance(each, tree.Disabling) for name in each.rules}
    rules = (each for pack in packs if lost for file in pack.rule_files for each in file.declarations)
    effects = [
        x for each in rules if isinstance(each, tree.Rule) and each.name.text in lost for x in each.effects
    ]
    names = {each.target.names[-1].text for each in effects if isinstance(each, tree.Adjustment)}
    return names | {"" for each in effects if isinstance(each, tree.Speech) and each.audience == "refusal"}
