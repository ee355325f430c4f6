"""`highest` and `lowest`, which give the ends of what dice can total, used as if they picked out a die."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic
from housebook.dice.value import Dice
from housebook.lints.reasoning.reach import constant
from housebook.lints.rewriting import Edits, as_operand, before, effect_spans, raw, rewritten
from housebook.lints.subject import Subject
from housebook.model.expressions import Expression, Operation, Read, applies, as_written, walk
from housebook.model.operators import AS_DICE, BUILT_INS, MINUS
from housebook.model.rules import Action, Node

_ENDS = (BUILT_INS["highest"], BUILT_INS["lowest"])
_REPEAT = BUILT_INS["repeat"]


def whole_dice(subject: Subject) -> Iterator[Diagnostic]:
    for action, whole in subject.own_expressions:
        for call in walk(whole):
            if isinstance(call, Operation) and applies(call, *_ENDS, BUILT_INS["average"]):
                if applies(call.operands[0], AS_DICE):
                    yield from _of_a_total(subject, action, call)
                elif applies(call, *_ENDS) and _is_a_handful(call.operands[0]):
                    yield _of_a_handful(subject, whole, call)


def _roll_behind(action: Action, value: Expression) -> Node | None:
    node = action.nodes.get(value.key) if isinstance(value := as_written(value), Read) else None
    if node and node.kind == "fact" and node.start:
        return _roll_behind(action, node.start)
    return node if node and node.kind == "roll" else None


def _is_a_handful(dice: Expression) -> bool:
    """Whether it is several dice that are written out, of which some could be kept."""
    if applies(dice, _REPEAT):
        return isinstance(constant(dice.operands[0]), Dice)
    if not isinstance(fixed := constant(dice), Dice):
        return False
    return sum(each.size for each in fixed.terms) > 1 and fixed.without_bonus().is_plain


def _of_a_total(subject: Subject, action: Action, call: Operation) -> Iterator[Diagnostic]:
    word, total = call.operator.name, call.operands[0]
    if not (roll := _roll_behind(action, total)) or roll.default is None:
        return
    ways = [(f"the {word} total that its dice can give", f"{word}({raw(roll.default.span)})")]
    if applies(call, *_ENDS):
        ways.insert(not _is_a_handful(roll.default), (f"its {word} die", f"{word} die of {roll.span.text}"))
    yield Diagnostic(
        "not-a-die",
        f"`{total.span.text}` is one number, a total, so `{call.span.text}` is just that number again.",
        call.span,
        "\n  ".join(f"For {what}, write:{rewritten(subject, {call.span: text})}" for what, text in ways),
        severity="warning",
    )


def _of_a_handful(subject: Subject, whole: Expression, call: Operation) -> Diagnostic:
    word, dice = call.operator.name, call.operands[0]
    span, kept, verb = call.span, f"{as_operand(dice)} keeping {word} 1", "keep"
    for each in walk(whole):
        is_taken_off = applies(each, MINUS) and as_written(each.operands[1]) is call
        if is_taken_off and each.operands[0].span.text.casefold() == dice.span.text.casefold():
            span, kept, verb = each.span, f"{as_operand(dice)} dropping {word} 1", "drop"
    edits: Edits = {span: kept if span == whole.span else f"({kept})"}
    declaration = ""
    if whole.type.kind != "dice":  # A number is wanted here, so the dice need a roll of their own.
        edits = {span: (name := f"{word}_roll")}
        rule = subject.rule_at(span)
        if rule and (effect := next((x for x in effect_spans(rule) if x.start <= span.start < x.end), None)):
            edits[before(effect)] = f"roll {name} = {kept}\n  "
        else:
            declaration = f"\n    shared roll {name} = {kept}"
    fixed = constant(call)
    outcome = f"always {fixed}" if isinstance(fixed, int) else f"the {word} total that they can give"
    return Diagnostic(
        "not-a-die",
        f"`{call.span.text}` rolls no dice: it is {outcome}.",
        call.span,
        f"To roll them and {verb} the {word} die, write:{declaration}{rewritten(subject, edits)}",
        severity="warning",
    )
