"""Who reads what, across a whole rule set."""

from collections.abc import Callable, Iterable, Iterator

from housebook.model.expressions import Call, Expression, FieldRead, Read, place_of, walk
from housebook.model.rules import Action, Adjustment, Node, Rule, Rules

Test = Callable[[Expression], bool]


def names_read(expressions: Iterable[Expression | None]) -> list[str]:
    """The facts, paths, options and tables that the expressions name."""
    parts = [each for whole in expressions if whole for each in walk(whole)]
    inner = {id(each.operands[0]) for each in parts if isinstance(each, FieldRead)}
    paths = (place_of(each) for each in parts if id(each) not in inner)
    names = {".".join(path).removeprefix("$") for path in paths if path}
    return sorted(names | {each.callee.name for each in parts if isinstance(each, Call)})


def reading(key: str) -> Test:
    return lambda each: isinstance(each, Read) and each.key in (key, f"{key} so far")


def own_parts(node: Node) -> list[Expression | None]:
    """What its declaration says, without what rules do to it."""
    return [] if node.kind == "field" else [node.start, node.guard, node.otherwise]


def declared_in(action: Action) -> dict[str, Node]:
    """Without the nodes that `finally` and `so far` add."""
    return {key: node for key, node in action.nodes.items() if not node.stands_for}


def adjustments_by(action: Action, rule: Rule) -> list[tuple[Node, Adjustment]]:
    nodes = declared_in(action).values()
    return [(node, each) for node in nodes for each in node.adjustments() if each.rule.key == rule.key]


def parts_of_adjustment(action: Action, adjustment: Adjustment) -> list[Expression]:
    """A `finally` also tests the conditions of other rules, which are no part of what it says."""
    parts, own = adjustment.expressions(), action.rules[adjustment.rule.key].condition
    if adjustment.is_final and adjustment.rule.condition is not own:
        return [*filter(None, [own]), *parts[1:]]
    return parts


def parts_of_rule(action: Action, rule: Rule) -> list[Expression | None]:
    values = [part for _, each in adjustments_by(action, rule) for part in parts_of_adjustment(action, each)]
    spoken = [part for each in action.effects if each.rule is rule for part in each.expressions()]
    return [rule.condition, *values, *spoken]


def readers_in(action: Action, test: Test) -> list[str]:
    return _matching(_owners(action), test)


def readers_anywhere(rules: Rules, test: Test) -> list[str]:
    return _matching(everything(rules), test)


def everything(rules: Rules) -> Iterator[tuple[str, Expression]]:
    for action in rules.actions.values():
        yield from _owners(action)
    for callee in rules.callees.values():
        yield from ((f"{callee.kind} {callee.name}", cell) for row in callee.rows for cell in row.cells)
    yield from (("turns", part) for part in (rules.turns.expressions() if rules.turns else ()))


def _owners(action: Action) -> Iterator[tuple[str, Expression]]:
    for node in declared_in(action).values():
        yield from ((node.key, part) for part in own_parts(node) if part)
        for each in node.adjustments():
            yield from ((f"rule {each.rule.key}", part) for part in parts_of_adjustment(action, each))
    for effect in action.effects:
        yield from ((f"rule {effect.rule.key}", part) for part in effect.expressions())
    if action.repeats:
        yield f"action {action.key}", action.repeats.condition


def _matching(owners: Iterable[tuple[str, Expression]], test: Test) -> list[str]:
    found = {owner for owner, expression in owners if any(map(test, walk(expression)))}
    return sorted(found, key=lambda owner: (" " in owner, owner))
