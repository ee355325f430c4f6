"""The order in which rules act on a node, which owes nothing to the order in which they were written."""

from graphlib import CycleError, TopologicalSorter

from housebook.check.context import Context
from housebook.diagnostics import Note
from housebook.model.rules import Action, Adjustment, Node


def order_adjustments(context: Context, action: Action, overrides: dict[str, frozenset[str]]) -> None:
    """`overrides` has every rule, disabled ones too, so that disabling one breaks no chain."""
    beneath = {pack.name: pack.beneath for pack in context.packs}
    position = {pack.name: index for index, pack in enumerate(context.packs)}
    for node in action.nodes.values():
        node.modifiers.sort(key=lambda each: (each.verb.step, position[each.rule.layer], each.rule.key))
        node.sets.sort(key=lambda each: each.rule.key)
        if len(node.sets) > 1:
            _rank_sets(context, node, overrides, beneath)


def _reachable(start: str, edges: dict[str, frozenset[str]]) -> frozenset[str]:
    found: set[str] = set()
    pending = [start]
    while pending:
        fresh = edges.get(pending.pop(), frozenset()) - found
        found |= fresh
        pending += fresh
    return frozenset(found)


def _rank_sets(
    context: Context, node: Node, overrides: dict[str, frozenset[str]], beneath: dict[str, frozenset[str]]
) -> None:
    by_key = {each.rule.key: each for each in node.sets}
    named: dict[str, frozenset[str]] = {}
    for key, each in by_key.items():
        named[key] = _reachable(key, overrides)
        context.count_checked(each.span, len(named[key]))
    in_layer: dict[str, list[str]] = {}
    for key, each in by_key.items():
        in_layer.setdefault(each.rule.layer, []).append(key)

    def beaten_by(winner: Adjustment) -> frozenset[str]:
        key = winner.rule.key
        lower = [other for layer in beneath[winner.rule.layer] for other in in_layer.get(layer, ())]
        context.count_checked(winner.span, len(lower) // 4)
        return frozenset(named[key] & by_key.keys() | {other for other in lower if key not in named[other]})

    edges = {key: beaten_by(each) for key, each in by_key.items()}
    try:
        losers_first = list(
            TopologicalSorter({key: sorted(edges[key]) for key in reversed(edges)}).static_order()
        )
    except CycleError as error:
        circle = [by_key[key].rule for key in reversed(error.args[1])]
        message = f"These rules override each other in a circle: {' -> '.join(rule.key for rule in circle)}."
        notes = [Note(rule.span, "part of the circle") for rule in circle[1:-1]]
        context.problems.error("cycle", message, circle[0].span, "Remove one `overrides`.", notes)
        return
    rank = {key: place for place, key in enumerate(losers_first)}
    for key in losers_first:
        beaten: set[str] = set()
        for other in sorted(edges[key], key=rank.__getitem__, reverse=True):
            if other not in beaten:
                beaten |= {other, *by_key[other].beats}
        by_key[key].beats = frozenset(beaten)
    node.sets = [by_key[key] for key in reversed(losers_first)]
