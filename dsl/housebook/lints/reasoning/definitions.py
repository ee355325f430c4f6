"""What a limit on a fact, a table or a function implies about the values that it is made from."""

from msgspec.structs import replace

from housebook.lints.reasoning.formulas import ALWAYS, Formula, Limit, Translator, all_of, any_of
from housebook.lints.reasoning.ranges import EMPTY, NOTHING, NUMBERS, Ranges
from housebook.model.expressions import Call, Expression, Read
from housebook.model.rules import Node

_MOST_ROWS = 200


class Definitions:
    def __init__(self, nodes: dict[str, Node], translator: Translator) -> None:
        self._nodes, self._translator = nodes, translator
        self._known: dict[tuple[int, Ranges], Formula] = {}

    def implied_by(self, limit: Limit) -> Formula:
        key = (limit.term, limit.allowed)
        if key not in self._known:
            self._known[key] = self._implied(limit.expression, limit.allowed)
        return self._known[key]

    def _implied(self, expression: Expression, allowed: Ranges) -> Formula:
        if isinstance(expression, Call) and expression.callee.rows:
            return self._call(expression, allowed)
        node = self._nodes.get(expression.key) if isinstance(expression, Read) else None
        if node is None or node.kind not in ("fact", "field"):
            return ALWAYS
        test, within = self._translator.test, self._translator.within
        inside = all_of((test(node.guard), self._unguarded(node, allowed)))
        if node.otherwise is None:
            return inside
        return any_of((inside, all_of((test(node.guard, False), within(node.otherwise, allowed)))))

    def _unguarded(self, node: Node, allowed: Ranges) -> Formula:
        test = self._translator.test
        modified = any_of(test(each.rule.condition) for each in node.modifiers)
        # Modifiers change a number, but never whether there is one.
        something = allowed & NUMBERS and self._start(node, NUMBERS)
        return any_of((self._start(node, allowed), *([all_of((something, modified))] if something else [])))

    def _start(self, node: Node, allowed: Ranges) -> Formula:
        test, within = self._translator.test, self._translator.within
        assert node.default is not None

        def gives(value: Expression) -> Formula:
            is_rounded = value.type.kind == "number" and node.rounding and allowed & NUMBERS
            return within(value, allowed & NOTHING | NUMBERS if is_rounded else allowed)

        by_default = all_of((*(test(each.rule.condition, False) for each in node.sets), gives(node.default)))
        by_rule = (all_of((test(each.rule.condition), gives(each.value))) for each in node.sets)
        return any_of((by_default, *by_rule))

    def _call(self, call: Call, allowed: Ranges) -> Formula:
        within, scale = self._translator.within, self._translator.scale
        arguments = dict(zip(call.callee.parameters, call.operands, strict=True))
        ways, taken = [], EMPTY
        if len(call.callee.rows) > _MOST_ROWS:
            return ALWAYS
        for row in call.callee.rows:
            keys = list(map(scale.matched_by, row.keys or (), call.callee.parameters.values()))
            if len(arguments) == 1:  # With one key, it is easy to say what the rows above leave over.
                keys = [keys[0] - taken if keys else ~taken]
                taken |= keys[0]
            cell = _with_arguments(row.cells[call.column], arguments)
            ways.append(all_of((*map(within, call.operands, keys), within(cell, allowed))))
        return any_of(ways)


def _with_arguments(expression: Expression, arguments: dict[str, Expression]) -> Expression:
    if isinstance(expression, Read):
        return arguments.get(expression.key, expression)
    return replace(expression, operands=tuple(_with_arguments(x, arguments) for x in expression.operands))
