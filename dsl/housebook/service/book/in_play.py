"""Which declarations count at this table: not replaced, turned off, or behind an option that is off."""

from housebook.engine.program import Program, Programs
from housebook.model.expressions import And, Constant, Expression, Read, keys_read
from housebook.model.rules import Node
from housebook.service.conditions import may_hold
from housebook.source import Span


def places_in_play(programs: Programs) -> set[Span]:
    """The places of the names of rules, values, tables, functions and turns."""
    rules = programs.rules
    places = {each.span for each in rules.callees.values()} | ({rules.turns.span} if rules.turns else set())
    for action in rules.actions.values():
        options = _Options(programs.of(action))
        places |= {each.span for each in action.nodes.values()}
        places |= {each.span for each in action.rules.values() if not options.rule_out(each.condition)}
    return places


class _Options:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._values = program.rules.schema.option_values()
        self._facts: dict[str, bool] = {}

    def rule_out(self, condition: Expression | None) -> bool:
        """Whether they alone make it false."""
        if isinstance(condition, And):
            return any(map(self.rule_out, condition.operands))
        if isinstance(condition, Read) and (node := self._program.action.nodes.get(condition.key)):
            if node.key not in self._facts:
                self._facts[node.key] = self._is_always_no(node)
            return self._facts[node.key]
        return keys_read(condition) <= self._values.keys() and not may_hold(
            condition, self._program, self._values
        )

    def _is_always_no(self, node: Node) -> bool:
        is_otherwise_no = isinstance(node.otherwise, Constant) and node.otherwise.value is False
        if node.kind != "fact" or (node.guard and not is_otherwise_no):
            return False
        return self.rule_out(node.guard) or (not node.adjustments() and self.rule_out(node.default))
