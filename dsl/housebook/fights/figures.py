"""Which of a combatant's fields a tracker should show."""

from collections.abc import Iterable

from housebook.model.expressions import Constant, Expression, Order, Read, walk
from housebook.model.rules import Turns


def left_field(turns: Turns) -> str | None:
    """What to raise to give it another action: the field that leads that figure, if each round refills it.

    A tracker writes to this, so it must be neither a lasting stat nor a count of what has been used.
    """
    figure = left_figure(turns)
    parts = [each for each in walk(figure) if isinstance(each, Read | Constant)] if figure else []
    first = min(parts, key=lambda each: each.span.start, default=None)
    if not isinstance(first, Read) or not first.type.is_numeric:
        return None
    node = turns.opening.action.nodes.get(f"{turns.opening.input}.{first.key}")
    return first.key if node and node.adjustments() else None


def left_figure(turns: Turns) -> Expression | None:
    """What to show as left: the first thing that `acting while` wants above a plain number."""
    tests = [each for each in walk(turns.acting) if isinstance(each, Order) and ">" in each.relation.sign]
    first = min(tests, key=lambda each: each.span.start, default=None)
    if first and isinstance(first.operands[1], Constant) and first.operands[0].type.is_numeric:
        return first.operands[0]
    return None


def initiative_field(turns: Turns) -> str | None:
    """The number in `order by` that the opening action rolls for, or else the first."""
    nodes, numbers = turns.opening.action.nodes, _numbers_in(each.value for each in turns.order)
    rolled = (key for key in numbers if (node := nodes.get(f"{turns.opening.input}.{key}")) and node.random)
    return next(rolled, numbers[0] if numbers else None)


def _numbers_in(expressions: Iterable[Expression]) -> list[str]:
    reads = [each for whole in expressions for each in walk(whole) if isinstance(each, Read)]
    in_order = sorted(reads, key=lambda each: each.span.start)
    return [each.key for each in in_order if each.type.is_numeric and not each.key.startswith("$")]
