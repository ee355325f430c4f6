"""Expressions that are typed with a question, and not in a file."""

from housebook.check.nodes import Nodes
from housebook.model.expressions import Expression
from housebook.syntax import tree


class Formulas:
    """Checked along with their action, as an example is, since reading a roll's dice changes its node."""

    def __init__(self, action: str, values: dict[str, tree.Expression], test: tree.Expression | None) -> None:
        self._action, self._values, self._test = action, values, test
        self.values: dict[str, Expression] = {}
        self.test: Expression | None = None

    def check(self, nodes: Nodes) -> None:
        if nodes.action.key == self._action:
            checker = nodes.checker(nodes.context.packs[-1], in_example=True)
            self.values = {text: checker.check(each) for text, each in self._values.items()}
            self.test = checker.condition(self._test)
