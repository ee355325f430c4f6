"""Actions, and the inputs, rolls, facts and rules in them, as they stand after layering."""

from housebook.explain.readers import (
    adjustments_by,
    names_read,
    own_parts,
    parts_of_adjustment,
    parts_of_rule,
    readers_in,
    reading,
)
from housebook.explain.topic import Item, Topic, item, topic
from housebook.explain.wording import type_in_full, type_in_words, written
from housebook.model.expressions import And, Expression
from housebook.model.operators import SET
from housebook.model.rules import Action, Adjustment, Node, Rule, Rules, Turns
from housebook.words import listing

_ASKED_OF = {
    "actor_choice": "the actor's player, once for all targets",
    "target_choice": "each target's player",
}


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


def turns_topic(turns: Turns) -> Topic:
    order = [
        f"{'highest' if each.highest_first else 'lowest'} {written(each.value.span)}" for each in turns.order
    ]
    return topic(
        "turns",
        turns,
        name=f"of {turns.record}",
        opened_by=turns.opening.action.key,
        closed_by=turns.closing and turns.closing.action.key,
        standing_while=written(turns.standing.span),
        acting_while=written(turns.acting.span),
        order_by=[*order, "chance"],
        reads=names_read(turns.expressions()),
    )


def node_topic(rules: Rules, action: Action, node: Node) -> Topic:
    default = _written(node.start)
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
        asked_of=next((who for mark, who in _ASKED_OF.items() if mark in node.marks), None),
        asked_after=sorted(node.follows),
        private_to=node.pack if node.private else None,
        **changes_to(action, [node]),
        reads=names_read(
            [
                *own_parts(node),
                *(part for each in node.adjustments() for part in parts_of_adjustment(action, each)),
            ]
        ),
        read_by=readers_in(action, reading(node.key)),
    )


def rule_topic(rules: Rules, action: Action, rule: Rule) -> Topic:
    own = adjustments_by(action, rule)
    spans = {each.span.start: each.span for _, each in own}
    spans |= {each.span.start: each.span for each in action.effects if each.rule is rule}
    rivals = [other for node, each in own if each.verb is SET for other in node.adjustments()]
    return topic(
        "rule",
        rule,
        actions=[key for key, each in rules.actions.items() if rule.key in each.rules],
        replaces=f"the rule of this name in {rule.layer}" if rule.layer != rule.pack else None,
        when=_written(_own_condition(rule)) or "always",
        does=[item(written(spans[start])) for start in sorted(spans)],
        disabled_when=[item(written(each.span), span=each.span) for each in rule.exceptions],
        wins_over=sorted({key for _, each in own for key in each.beats}),
        loses_to=sorted({other.rule.key for other in rivals if rule.key in other.beats}),
        reads=names_read(parts_of_rule(action, rule)),
    )


def changes_to(action: Action, nodes: list[Node]) -> dict[str, list[Item]]:
    """Winners come first, and the rest in the order in which they apply. Members share theirs."""
    found: dict[str, list[Item]] = {"set_by": [], "adjusted_by": [], "finally": []}
    for node in nodes:
        first, last = node.first_pass or node, node.first_pass and node
        for key, items in (
            ("set_by", _setters(action, first)),
            ("adjusted_by", _modifiers(action, first)),
            ("finally", _setters(action, last) if last else []),
            ("finally", _modifiers(action, last) if last and last.modifiers else []),
        ):
            found[key] += [each for each in items if each not in found[key]]
    return found


def _setters(action: Action, node: Node) -> list[Item]:
    return [_adjustment(action, each) for each in node.sets]


def _modifiers(action: Action, node: Node) -> list[Item]:
    bounds = [_adjustment(action, each) for each in node.modifiers if each.verb.is_bound]
    rounding = [item("(rounding)", node.rounding.replace("_", " "))] if node.rounding else []
    others = [_adjustment(action, each) for each in node.modifiers if not each.verb.is_bound]
    return [*others, *rounding, *bounds]


def _adjustment(action: Action, adjustment: Adjustment) -> Item:
    rule, text = action.rules[adjustment.rule.key], written(adjustment.span)
    if condition := _own_condition(rule):
        text += f", when {written(condition.span)}"
    for each in rule.exceptions:
        text += f"; disabled when {written(each.span)}"
    if adjustment.beats:
        text += f"; wins over {listing(sorted(adjustment.beats), 'and')}"
    return item(rule.key, text, rule.span)


def _own_condition(rule: Rule) -> Expression | None:
    """Its `when`, without the exceptions that were joined to it."""
    condition = rule.condition
    for _ in rule.exceptions:
        condition = condition.operands[0] if isinstance(condition, And) else None
    return condition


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
