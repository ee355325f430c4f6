"""Actions, and the inputs, rolls, facts and rules in them, as they stand after layering."""

from housebook.explain.readers import names_read, own_parts, parts_of_rule, readers_in, reading
from housebook.explain.topic import Item, Topic, item, topic
from housebook.explain.wording import type_in_full, type_in_words, written
from housebook.model.expressions import Expression
from housebook.model.operators import SET
from housebook.model.rules import Action, Adjustment, Node, Rule, Rules
from housebook.words import listing


def action_topic(rules: Rules, action: Action) -> Topic:
    repeats = action.repeats
    return topic(
        "action",
        action,
        results=action.results,
        repeats=repeats and f"every {repeats.rounds} rounds while {written(repeats.condition.span)}",
        inputs=[_summary(rules, node) for node in action.nodes_of("input")],
        rolls=[_summary(rules, node) for node in _in_order(action, "roll")],
        facts=[_summary(rules, node) for node in _in_order(action, "fact") if _is_usable(rules, node)],
        changes=sorted(node.key for node in action.nodes_of("field") if node.sets or node.modifiers),
        rules=sorted(action.rules),
    )


def node_topic(rules: Rules, action: Action, node: Node) -> Topic:
    default = _written(node.default)
    if node.kind == "input":
        default = "nothing" if node.default and node.default.span == node.span else default or "must be given"
    is_choice = node.type.kind == "choice"
    return topic(
        node.kind,
        node,
        actions=[action.key],
        type=type_in_words(node.type) if node.kind != "roll" else None,
        choices=rules.schema.choices[node.type.name].words if is_choice else None,
        **{"dice" if node.kind == "roll" else "default": default},
        made=_how_often(action, node),
        only_when=_written(node.guard),
        otherwise=_written(node.otherwise),
        shown_when=_written(node.shown),
        private_to=node.pack if node.private else None,
        set_by=setters(node),
        adjusted_by=modifiers(node),
        reads=names_read([*own_parts(node), *node.expressions()]),
        read_by=readers_in(action, reading(node.key)),
    )


def rule_topic(rules: Rules, action: Action, rule: Rule) -> Topic:
    own = [
        (node, each)
        for node in action.nodes.values()
        for each in node.sets + node.modifiers
        if each.rule is rule
    ]
    spans = [each.span for _, each in own] + [each.span for each in action.effects if each.rule is rule]
    rivals = [(node, other) for node, each in own if each.verb is SET for other in node.sets]
    return topic(
        "rule",
        rule,
        actions=[key for key, each in rules.actions.items() if rule.key in each.rules],
        replaces=f"the rule of this name in {rule.layer}" if rule.layer != rule.pack else None,
        when=_written(rule.condition) or "always",
        does=[item(written(span)) for span in sorted(spans, key=lambda span: span.start)],
        wins_over=sorted({key for _, each in own for key in each.beats}),
        loses_to=sorted({other.rule.key for _, other in rivals if rule.key in other.beats}),
        reads=names_read(parts_of_rule(action, rule)),
    )


def setters(node: Node) -> list[Item]:
    """Winners first."""
    return [_adjustment(each) for each in node.sets]


def modifiers(node: Node) -> list[Item]:
    """In the order in which they apply, with the rounding in its place."""
    bounds = [each for each in node.modifiers if each.verb.is_bound]
    rounding = [item("(rounding)", node.rounding.replace("_", " "))] if node.rounding else []
    others = [_adjustment(each) for each in node.modifiers if each not in bounds]
    return [*others, *rounding, *map(_adjustment, bounds)]


def _adjustment(adjustment: Adjustment) -> Item:
    rule, text = adjustment.rule, written(adjustment.span)
    if rule.condition:
        text += f", when {written(rule.condition.span)}"
    if adjustment.beats:
        text += f"; wins over {listing(sorted(adjustment.beats), 'and')}"
    return item(rule.key, text, rule.span)


def _how_often(action: Action, node: Node) -> str | None:
    if node.kind != "roll" or action.several is None:
        return None
    return "for each target" if node.per_target else "once for all targets"


def _is_usable(rules: Rules, node: Node) -> bool:
    return ":" not in node.key and (not node.private or node.pack == rules.packs[-1])


def _in_order(action: Action, kind: str) -> list[Node]:
    return sorted(action.nodes_of(kind), key=lambda node: (node.depth, node.key))


def _summary(rules: Rules, node: Node) -> Item:
    if node.kind == "roll":
        return item(node.key, node.description, dice=_written(node.default))
    has_default = node.kind == "input" and node.default and node.default.span != node.span
    default = _written(node.default) if has_default else None
    return item(node.key, node.description, type=type_in_full(rules.schema, node.type), default=default)


def _written(expression: Expression | None) -> str | None:
    return written(expression.span) if expression else None
