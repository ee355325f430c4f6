"""What stops the action whenever it is reached: a calculation on constants that fails, or an early roll."""

from collections.abc import Iterator
from typing import Any

from housebook.diagnostics import Diagnostic
from housebook.errors import HousebookError
from housebook.lints.subject import Subject
from housebook.model.expressions import Call, Constant, Expression, Operation, Read, keys_read
from housebook.model.rules import Node
from housebook.words import shorten

_VARIES: Any = object()


def sure_failures(subject: Subject) -> Iterator[Diagnostic]:
    found = list(subject.rules.hazards)
    of_action = {action: _Constants(subject, action.nodes, found) for action in subject.actions}
    for action, expression in subject.own_expressions:
        of_action[action].value(expression)
    constants = _Constants(subject, {}, found)
    for callee in subject.rules.callees.values():
        for cell in (cell for row in callee.rows if subject.owns(row.span) for cell in row.cells):
            constants.value(cell)
    return (each for each in found if subject.owns(each.span))


class _Constants:
    def __init__(self, subject: Subject, nodes: dict[str, Node], found: list[Diagnostic]) -> None:
        self._subject, self._nodes, self._found = subject, nodes, found
        self._of_fact: dict[str, Any] = {}

    def value(self, expression: Expression) -> Any:
        values = [self.value(each) for each in expression.operands]
        if any(each is _VARIES for each in values):
            return _VARIES
        try:
            match expression:
                case Constant(value=value):
                    return value
                case Read(key=key) if key in self._nodes:
                    return self._fact(self._nodes[key])
                # What is nothing may be out of reach, behind a test that it exists.
                case Operation(operator=operator) if None not in values:
                    return operator.apply(*values)
                case Call(callee=callee) if not (callee.options or callee.python) and None not in values:
                    if self._subject.effort.afford():
                        return self._subject.programs.compiler.function_of(expression)(*values)
        except HousebookError as error:
            # A test of a fact may stand guard over the rest, as in `if rate > 0 then 6 / rate else 0`.
            if error.code in ("limit", "bad-dice") or not keys_read(expression):
                message = f"`{shorten(expression.span.text)}` stops the action. {error.message}"
                self._found.append(Diagnostic(error.code, message, expression.span, error.suggestion))
        return _VARIES

    def _fact(self, node: Node) -> Any:
        if node.kind != "fact" or node.default is None or len(node.expressions()) > 1 or node.rounding:
            return _VARIES
        if node.key not in self._of_fact:
            self._of_fact[node.key] = self.value(node.default)
        return self._of_fact[node.key]
