"""Who reads what, across a whole rule set."""

from collections.abc import Callable, Iterable, Iterator

from housebook.model.expressions import Call, Expression, FieldRead, Read, place_of, walk
from housebook.model.rules import Action, Node, Rule, Rules

Test = Callable[[Expression], bool]


def names_read(expressions: Iterable[Expression | None]) -> list[str]:
    """The facts, paths, options and tables that the expressions name."""
    parts = [each for whole in expressions if whole for each in walk(whole)]
    inner = {id(each.operands[0]) for each in parts if isinstance(each, FieldRead)}
    paths = (place_of(each) for each in parts if id(each) not in inner)
    names = {".".join(path).removeprefix("$") for path in paths if path}
    return sorted(names | {each.callee.name for each in parts if isinstance(each, Call)})


def reading(key: str) -> Test:
    return lambda each: isinstance(each, Read) and each.key == key


def own_parts(node: Node) -> list[Expression | None]:
    """What its declaration says, without what rules do to it."""
    return [] if node.kind == "field" else [node.default, node.guard, node.otherwise]


def parts_of_rule(action: Action, rule: Rule) -> list[Expression | None]:
    values = [
        each.value
        for node in action.nodes.values()
        for each in node.sets + node.modifiers
        if each.rule is rule
    ]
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


def _owners(action: Action) -> Iterator[tuple[str, Expression]]:
    for node in action.nodes.values():
        yield from ((node.key, part) for part in own_parts(node) if part)
        for each in node.sets + node.modifiers:
            yield from ((f"rule {each.rule.key}", part) for part in (each.rule.condition, each.value) if part)
    for effect in action.effects:
        yield from ((f"rule {effect.rule.key}", part) for part in effect.expressions())
    if action.repeats:
        yield f"action {action.key}", action.repeats.condition


def _matching(owners: Iterable[tuple[str, Expression]], test: Test) -> list[str]:
    found = {owner for owner, expression in owners if any(map(test, walk(expression)))}
    return sorted(found, key=lambda owner: (" " in owner, owner))
