"""A fact, or a field afterwards, as a closure: its guard, the `set` that wins, then its modifiers.

The frame must have a `trace` list, which gains an (adjustment, node, value) for each rule that applies.
"""

from typing import Any

from housebook import limits
from housebook.engine.closures import Compiler
from housebook.engine.failures import failure_at
from housebook.engine.lookups import Closure
from housebook.errors import HousebookError
from housebook.model.operators import BUILT_INS, bounded
from housebook.model.rules import Adjustment, Node, Rule


def always(frame: Any) -> bool:
    return True


def never(frame: Any) -> bool:
    """A compiler gives this for a test that it knows to fail, and the rule is then left out."""
    return False


def condition_of(rule: Rule, compiler: Compiler) -> Closure:
    return compiler.compile(rule.condition) if rule.condition else always


def compile_fact(node: Node, compiler: Compiler) -> Closure:
    assert node.default is not None
    value = compiler.compile(node.default)
    if node.sets:
        value = _with_sets(value, node, compiler)
    value = _finished(value, node, compiler)
    if node.guard is None or node.otherwise is None:
        return value
    guard, otherwise = compiler.compile(node.guard), compiler.compile(node.otherwise)
    return value if guard is always else lambda frame: value(frame) if guard(frame) else otherwise(frame)


def _with_sets(default: Closure, node: Node, compiler: Compiler) -> Closure:
    sets = [
        (each, each.rule.key, applies, compiler.compile(each.value))
        for each in node.sets
        if (applies := condition_of(each.rule, compiler)) is not never
    ]

    def choose(frame: Any) -> Any:
        winner, give = None, default
        for each, key, applies, get_value in sets:
            # A beaten rule's condition is not even read: it might roll a die that is not needed.
            if (winner is None or key not in winner.beats) and applies(frame):
                if winner is not None:
                    raise _conflict(node, winner, each)
                winner, give = each, get_value
        value = give(frame)
        if winner is not None:
            frame.trace.append((winner, node, value))
        return value

    return choose if sets else default


def _conflict(node: Node, first: Adjustment, second: Adjustment) -> HousebookError:
    one, other = sorted((first, second), key=lambda each: each.rule.key)
    return HousebookError(
        "conflict",
        f"The rules `{one.rule.key}` ({one.span}) and `{other.rule.key}` ({other.span}) "
        f"both set `{node.key}`.",
        suggestion=f"Say which wins: add `overrides {other.rule.key}` to `{one.rule.key}`.",
        file=one.span.file.label,
        line=one.span.line,
    )


def _finished(start: Closure, node: Node, compiler: Compiler) -> Closure:
    """With its modifiers and its range. It is rounded before any bound, or else last."""
    steps = [
        (each, applies, compiler.compile(each.value), each.verb.operator.apply, each.verb.is_bound)
        for each in node.modifiers
        if (applies := condition_of(each.rule, compiler)) is not never
    ]
    rounding = BUILT_INS[node.rounding].apply if node.rounding else None
    low = -limits.NUMBER if node.type.low is None else node.type.low
    high = limits.NUMBER if node.type.high is None else node.type.high
    is_numeric = node.type.is_numeric

    def finish(frame: Any) -> Any:
        if (value := start(frame)) is None:
            return None
        unrounded = rounding
        for each, applies, get_amount, combine, is_bound in steps:
            if applies is always or applies(frame):
                if is_bound and unrounded:
                    value, unrounded = value if type(value) is int else unrounded(value), None
                amount = get_amount(frame)
                try:
                    before, value = value, combine(value, amount)
                except HousebookError as error:
                    raise failure_at(each.span, error.code, error.message, error.suggestion) from None
                if not is_bound or value != before:
                    frame.trace.append((each, node, amount))
        if (type(value) is int and low <= value <= high) or not is_numeric:
            return value
        return _in_range(node, unrounded(value) if unrounded else value, frame)

    return finish if steps or is_numeric else start


def _in_range(node: Node, value: Any, frame: Any) -> Any:
    if not node.type.allows(value):
        raise _out_of_range(node, value, frame)
    try:
        return bounded(value)
    except HousebookError as error:
        raise failure_at(node.span, error.code, error.message) from None


def _out_of_range(node: Node, value: Any, frame: Any) -> HousebookError:
    applied = [each for each, touched, _ in frame.trace if touched and touched in (node, node.first_pass)]
    by = f", after {' and '.join(dict.fromkeys(f'`{each.rule.key}`' for each in applied))}" if applied else ""
    too_low = node.type.low is not None and value < node.type.low
    bound = f"at least {node.type.low}" if too_low else f"at most {node.type.high}"
    return failure_at(
        applied[-1].span if applied else node.span,
        "out-of-range",
        f"{node.key} must be {node.type.range_in_words()}, but would be {value}{by}.",
        f"To stop it at the edge, add `keep {node.key} {bound}` to a rule.",
        path=node.key,
    )
