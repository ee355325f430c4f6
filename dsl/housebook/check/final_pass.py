"""`finally`: a node whose rules say it is split in two, and the second starts from the first."""

from msgspec.structs import replace

from housebook.model.expressions import Constant, Not, Or, Read
from housebook.model.rules import Action, Adjustment, Node
from housebook.model.types import YES_NO


def split_final_passes(action: Action) -> None:
    for node in list(action.nodes.values()):
        if any(each.is_final for each in node.adjustments()):
            first = _split(node)
            action.nodes[first.key] = first


def _split(node: Node) -> Node:
    first = node.first_pass = replace(
        node,
        key=f"{node.key} before finally",
        type=node.type.unbounded(),
        sets=[each for each in node.sets if not each.is_final],
        modifiers=[each for each in node.modifiers if not each.is_final],
        stands_for=node.known_as,
        private=True,
        marks=node.marks & {"secret"},
    )
    node.default = Read(first.type, node.span, (), first.key)
    node.sets = [each for each in node.sets if each.is_final]
    node.modifiers = [_unless_set(each, node.sets) for each in node.modifiers if each.is_final]
    return first


def _unless_set(modifier: Adjustment, sets: list[Adjustment]) -> Adjustment:
    """A `finally set` is the last word."""
    if not sets:
        return modifier
    by_name = sorted(sets, key=lambda each: each.rule.key)
    holds = tuple(each.rule.condition or Constant(YES_NO, each.span, (), True) for each in by_name)
    none_holds = Not(YES_NO, modifier.span, (Or(YES_NO, modifier.span, holds),))
    return replace(modifier, rule=modifier.rule.narrowed(none_holds, first=True))
