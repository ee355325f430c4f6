"""`for 3 rounds` and `until attacker acts`, after a `set`."""

from housebook.check.expressions import ExpressionChecker
from housebook.check.nodes import Nodes
from housebook.check.presence import Present
from housebook.model.expressions import Constant, Expression, FieldRead, Read
from housebook.model.rules import Node
from housebook.model.types import Type
from housebook.model.values import spell
from housebook.syntax import tree

_ROUNDS = Type("whole", low=1)


def check_duration(
    checker: ExpressionChecker,
    nodes: Nodes,
    written: tree.Adjustment,
    node: Node,
    value: Expression,
    present: Present,
) -> Expression | str | None:
    if written.lasts is None:
        return None
    if fault := _fault(nodes, node, value):
        nodes.context.problems.error("wrong-kind", fault[0], written.span, fault[1])
    if not isinstance(written.lasts, tree.Name):
        return checker.expect(written.lasts, _ROUNDS, present)
    inputs = [each.key for each in nodes.action.nodes_of("input") if each.marks & {"actor", "target"}]
    who = checker.scope.read(written.lasts)
    if isinstance(who, Read) and who.key in inputs:
        return who.key
    message = f"`{written.lasts.text}` is not an input that is marked `actor` or `target`, so it never acts."
    nodes.context.unknown("input", written.lasts, inputs, message)
    return None


def _fault(nodes: Nodes, node: Node, value: Expression) -> tuple[str, str] | None:
    if not isinstance(read := node.default, FieldRead) or node.kind != "field":
        return (
            f"`{node.key}` is a fact, which ends with the action.",
            "Set a yes/no field for a time, and have a rule read that field.",
        )
    if node.type.kind not in ("yes_no", "choice", "unknown"):
        return (
            f"Only a yes/no field or a choice can be set for a time, and `{node.key}` is {node.type}.",
            "Set a yes/no field for a time, and have another rule change the number while it holds.",
        )
    defaults = nodes.context.schema.records[read.operands[0].type.name].defaults
    if read.key not in defaults:
        return f"`{node.key}` has no default to go back to.", "Give the field one."
    if isinstance(value, Constant) and value.value == defaults[read.key] and value.type.kind != "unknown":
        return (
            f"When the time is up `{node.key}` goes back to its default, which is {spell(value.value)} too.",
            "Leave the time out, or set a field whose default is the other value.",
        )
    return None
