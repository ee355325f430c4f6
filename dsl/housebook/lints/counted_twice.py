"""A house factor or bonus for an occasion that a pack beneath has one for already, so that both count."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.reasoning.reach import VARIES, constant
from housebook.lints.reasoning.reasoner import Reasoner
from housebook.lints.rewriting import edited, extent_of, raw, set_out
from housebook.lints.subject import Subject
from housebook.model.expressions import Constant, Expression, If, Not, Read, as_written, conjuncts, place_of
from housebook.model.operators import DIVIDED, MINUS, PLUS, TIMES
from housebook.model.rules import Action, Adjustment, Node

Leaning = tuple[bool, bool]
"""Whether a change is a factor, and whether it raises."""
_MOST_FACTS_OPENED = 40


def counted_twice(subject: Subject) -> Iterator[Diagnostic]:
    beneath_in = cache(partial(_changes_beneath, subject))
    for action, node, house in subject.own_adjustments:
        if not (house.rule.condition and (leaning := _leaning(subject, house))):
            continue
        for other, lower in beneath_in(action).get((node.known_as, leaning), ()):
            if occasion := _shared_occasion(subject, action, node, house, lower):
                is_same = occasion == "same" and other.known_as == node.known_as
                yield _warning(subject, other, house, lower, is_same)


def _amount(subject: Subject, change: Adjustment) -> Any:
    """What it adds or multiplies by, if that is fixed; otherwise None."""
    value = as_written(change.value)
    option = subject.rules.schema.options.get(value.key[1:]) if isinstance(value, Read) else None
    amount = option.value if option and place_of(value) == (f"${option.key}",) else constant(value)
    if amount is VARIES or not amount or not value.type.is_numeric:
        return None
    return {PLUS: amount, MINUS: -amount, TIMES: amount, DIVIDED: 1 / Fraction(amount)}.get(
        change.verb.operator
    )


def _leaning(subject: Subject, change: Adjustment) -> Leaning | None:
    """Only like changes are compared: one that undoes another is written knowing of it."""
    amount = _amount(subject, change)
    return None if amount is None else (change.verb.is_factor, amount > change.verb.is_factor)


def _changes_beneath(
    subject: Subject, action: Action
) -> dict[tuple[str, Leaning], list[tuple[Node, Adjustment]]]:
    """For each value, the changes to it, to the one that it starts as, and to those that start as it."""
    nodes = [*action.nodes_of("fact"), *action.nodes_of("roll"), *action.nodes_of("field")]
    kin = {node.key: [node.key] for node in nodes}
    for node in nodes:
        match node.start and place_of(as_written(node.start)):
            case [source] if source in kin and action.nodes[source].kind == node.kind:
                kin[source].append(node.key)
                kin[node.key].append(source)
    found: dict[tuple[str, Leaning], list[tuple[Node, Adjustment]]] = {}
    for node in nodes:
        for lower in subject.beneath(node):
            if lower.rule.condition and (leaning := _leaning(subject, lower)):
                for key in kin[node.key]:
                    found.setdefault((key, leaning), []).append((node, lower))
    return found


def _shared_occasion(
    subject: Subject, action: Action, node: Node, house: Adjustment, lower: Adjustment
) -> str | None:
    reasoner, mine, theirs = subject.reasoners[action], house.rule.condition, lower.rule.condition
    assert mine and theirs
    if reasoner.contradict([mine, theirs]) or (node.guard and reasoner.rules_out([node.guard], [mine])):
        return None
    occasion: str | None
    is_within = reasoner.rules_out([node.guard, mine], [theirs])
    if is_within and reasoner.rules_out([node.guard, theirs], [mine]):
        occasion = "same"
    elif not house.verb.is_factor:
        return None
    elif is_within:
        # The same factor again for a narrower case would be pointless, unless both are meant to count.
        occasion = "narrower" if _amount(subject, house) != _amount(subject, lower) else None
    else:
        is_alike = _lacks_only_exceptions(reasoner, mine, theirs) or _are_alike(subject, action, house, lower)
        occasion = "alike" if is_alike else None
    return occasion if occasion and not reasoner.rules_out([node.guard, mine, theirs]) else None


def _lacks_only_exceptions(reasoner: Reasoner, mine: Expression, theirs: Expression) -> bool:
    """As `a and b` does, beside `a and b and not c`."""
    main = [each for each in conjuncts(theirs) if not isinstance(each, Not)]
    has_all = bool(main) and all(reasoner.contradict([mine], [each]) for each in main)
    return has_all and reasoner.contradict([theirs], [mine])


def _are_alike(subject: Subject, action: Action, house: Adjustment, lower: Adjustment) -> bool:
    """Whether they are about one event, as far as the defaults of the facts that they read go."""
    assert house.rule.condition and lower.rule.condition
    contradict = subject.reasoners[action].contradict
    mine, theirs = (
        _by_default(action, each, [_MOST_FACTS_OPENED])
        for each in (house.rule.condition, lower.rule.condition)
    )
    if contradict([mine, theirs]) or contradict([], [mine]) or contradict([], [theirs]):
        return False
    if _sources(mine) == _sources(theirs) and contradict([theirs], [mine]):
        return True
    return contradict([mine], [theirs]) and _amount(subject, house) != _amount(subject, lower)


def _by_default(action: Action, expression: Expression, allowance: list[int]) -> Expression:
    """With each fact replaced by what it is when no rule changes it."""
    node = action.nodes.get(expression.key) if isinstance(expression, Read) else None
    if not (node and node.kind == "fact" and node.start and allowance[0]):
        parts = tuple(_by_default(action, each, allowance) for each in expression.operands)
        return replace(expression, operands=parts)
    if isinstance(node.start, Constant) and not node.type.is_numeric:
        return expression  # Rules alone decide it, so its default says nothing.
    allowance[0] -= 1
    value = node.start
    if node.guard and node.otherwise:
        value = If(node.type, value.span, (node.guard, value, node.otherwise))
    return _by_default(action, value, allowance)


def _sources(expression: Expression) -> set[tuple[str, ...]]:
    place = place_of(expression)
    return {place} if place else set().union(*map(_sources, expression.operands))


def _warning(subject: Subject, node: Node, house: Adjustment, lower: Adjustment, is_same: bool) -> Diagnostic:
    mine, theirs = _amount(subject, house), _amount(subject, lower)
    together = f"multiplied by {mine * theirs}" if house.verb.is_factor else f"changed by {mine + theirs}"
    instead = _instead(subject, house, lower, is_same)
    return Diagnostic(
        "counted-twice",
        f"`{lower.rule.key}` of {lower.rule.pack} applies too, so in all `{node.known_as}` is {together}.",
        house.span,
        "If both are meant to count, put `# rulecheck: allow counted-twice` above the rule. "
        f"To take the place of that one, write:{set_out(instead)}",
        (Note(lower.span, "this counts too"),),
        "warning",
        mended=instead,
    )


def _instead(subject: Subject, house: Adjustment, lower: Adjustment, is_same: bool) -> str:
    mine, theirs = subject.rule_at(house.span), subject.rule_at(lower.span)
    assert mine and theirs
    whole, name = extent_of(mine), theirs.name.text
    if mine.condition and not mine.replaces and is_same and len(theirs.effects) == 1:
        return "replace " + edited(whole, {mine.name.span: name})
    when = raw(mine.condition.span) if mine.condition else "yes"
    if len(theirs.effects) == 1:
        return f"{raw(whole)}\ndisable rule {name} when {when}"
    # Its other effects must stay, so the rule is copied with this one change undone.
    amount = lower.value.span
    undone = f"(if {when} then {int(house.verb.is_factor)} else {raw(amount)})"
    return f"{raw(whole)}\n{'replace ' * (not theirs.replaces)}{edited(extent_of(theirs), {amount: undone})}"
