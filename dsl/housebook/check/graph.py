"""What depends on what: cycles, chains, and which values hang on dice or on the target."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from housebook import limits
from housebook.check.context import Context
from housebook.diagnostics import Note
from housebook.model.expressions import TARGET_PLACE, Expression, Read, TotalOf, keys_read, walk
from housebook.model.rules import Action, Effect, Node, Refusal
from housebook.source import Span
from housebook.words import listing

_VARIES = {"several", "per_target", "target_choice"}
_BY_ITS_SIZE = "To change a value by its own size, use `add`, `multiply` or `keep`."


def trace_dependencies(context: Context, action: Action, has_totals: bool) -> None:
    for node in action.nodes.values():
        node.reads = keys_read(*node.expressions())
    _find_several(context, action)
    for key in _in_dependency_order(context, action):
        node = action.nodes[key]
        _inherit(context, action, node, _outside_totals(node.expressions()) if has_totals else node.reads)
    depths = {effect: _place_effect(context, action, effect, has_totals) for effect in action.effects}
    # A rule's messages stay together, in the order written.
    of_rule: dict[str, int] = {}
    for effect, depth in depths.items():
        of_rule[effect.rule.key] = max(depth, of_rule.get(effect.rule.key, 0))
    action.effects.sort(key=lambda effect: (of_rule[effect.rule.key], effect.rule.key))


def _find_several(context: Context, action: Action) -> None:
    for node in action.nodes_of("input"):
        if "several" in node.marks and action.several:
            message = f"Both `{action.several}` and `{node.key}` are marked `several`."
            context.problems.error("wrong-kind", message, node.span, "Mark one `per_target` instead.")
        elif "several" in node.marks:
            action.several = node.key


def _in_dependency_order(context: Context, action: Action) -> list[str]:
    edges = {key: sorted(node.reads & action.nodes.keys()) for key, node in sorted(action.nodes.items())}
    for _ in range(20):
        try:
            return list(TopologicalSorter(edges).static_order())
        except CycleError as error:
            circle = error.args[1][::-1]
            spans = [_read_span(action.nodes[reader], read) for reader, read in pairwise(circle)]
            reader, read = report_cycle(context, action, circle, spans)
            edges[reader].remove(read)
    return []


def _read_span(node: Node, key: str) -> Span:
    reads = (each for part in node.expressions() for each in walk(part) if isinstance(each, Read))
    return next(each.span for each in reads if each.key == key)


def report_cycle(context: Context, action: Action, circle: list[str], spans: list[Span]) -> tuple[str, str]:
    """Blame, and give back, the likely newest link: from the topmost pack, and in a rule if possible."""
    links = list(pairwise(circle))
    layers = {source: index for index, pack in enumerate(context.packs) for source in pack.sources}
    by_rule = [
        span.line != action.nodes[reader].span.line for span, (reader, _) in zip(spans, links, strict=True)
    ]
    start = max(
        range(len(links)), key=lambda index: (layers[spans[index].file], by_rule[index], spans[index].start)
    )
    links, spans = links[start:] + links[:start], spans[start:] + spans[:start]
    path = " -> ".join([*(reader for reader, _ in links), links[0][0]])
    notes = [
        Note(span, f"{reader} reads {read}")
        for span, (reader, read) in zip(spans[1:6], links[1:], strict=False)
    ]
    help = _way_out(action, action.nodes[links[0][1]], circle)
    context.problems.error("cycle", f"`{links[0][0]}` depends on itself: {path}.", spans[0], help, notes)
    return links[0]


def _way_out(action: Action, read: Node, circle: list[str]) -> str:
    if read.kind == "field":
        return f"Without `afterwards`, `{read.key}` is its value before the action."
    sources = (action.nodes.get(key) for key in sorted(keys_read(read.default) - set(circle)))
    earlier = [
        f"`{each.key}`" for each in sources if each and each.type.kind == read.type.kind and not each.private
    ]
    instead = f"an earlier fact, such as {listing(earlier[:3])}" if earlier else "an earlier fact"
    return f"A value is not known until all its rules have applied. Read {instead}. {_BY_ITS_SIZE}"


def _outside_totals(expressions: Sequence[Expression]) -> frozenset[str]:
    """The keys that are read for one target, and not added up over them all."""
    found = list(expressions)
    for each in found:
        if type(each) is not TotalOf:
            found += each.operands
    return frozenset([each.key for each in found if type(each) is Read])


def _varying(action: Action, keys: frozenset[str]) -> str | None:
    """One of the keys whose value differs from target to target."""
    of_nodes = (key for key in keys if key in action.nodes and action.nodes[key].per_target)
    return TARGET_PLACE if TARGET_PLACE in keys else min(of_nodes, default=None)


def _inherit(context: Context, action: Action, node: Node, own_reads: frozenset[str]) -> None:
    sources = [action.nodes[key] for key in sorted(node.reads) if key in action.nodes]
    node.depth = 1 + max((each.depth for each in sources), default=0)
    node.random = node.kind == "roll" or any(each.random for each in sources)
    varying = _varying(action, own_reads)
    is_own = bool(node.marks & _VARIES) or (node.kind == "roll" and not node.shared)
    node.per_target = action.several is not None and not node.shared and (is_own or varying is not None)
    if node.depth == limits.DEPENDENCY_CHAIN + 1:
        message = f"`{node.key}` ends a chain of over {limits.DEPENDENCY_CHAIN} facts."
        context.problems.error("limit", message, node.span, "Work it out in fewer steps.")
    if node.shared and varying:
        span = _read_span(node, varying)
        name = span.text if varying == TARGET_PLACE else varying
        message = f"`{node.key}` is shared by all targets, but its dice depend on `{name}`, which is not."
        context.problems.error("shared-roll", message, span, "Make it a `named roll`.")


def _place_effect(context: Context, action: Action, effect: Effect, has_totals: bool) -> int:
    reads = keys_read(*effect.expressions())
    sources = [action.nodes[key] for key in sorted(reads) if key in action.nodes]
    effect.per_target = bool(_varying(action, _outside_totals(effect.expressions()) if has_totals else reads))
    if isinstance(effect, Refusal) and (random := next((each for each in sources if each.random), None)):
        message = f"A refusal comes before any dice, and this one reads `{random.key}`, which needs a roll."
        context.problems.error(
            "refusal-reads-dice", message, effect.span, "Test the inputs instead, or use `say`."
        )
    return max((each.depth for each in sources), default=0)
