"""The user's own text with a mistake mended, for a help to show."""

import re
from collections.abc import Iterator

from housebook.lints.subject import Subject
from housebook.model.expressions import Expression, If, Or, Read, as_written, walk
from housebook.model.rules import Action, Adjustment
from housebook.source import Span
from housebook.syntax import tree

Edits = dict[Span, str]
"""What is to stand in each of some places that do not overlap."""

_HEAD = re.compile(r"(replace\s+)?rule\s+$", re.IGNORECASE)
_LONGEST = 2000


def raw(span: Span) -> str:
    """With its line ends, since a comment may be among the lines."""
    return span.file.text[span.start : span.end]


def is_bracketed(whole: Expression | tree.Operation) -> bool:
    return whole.span.end > whole.operands[-1].span.end and whole.span.start < whole.operands[0].span.start


def as_conjunct(test: Expression) -> str:
    """As it can stand beside `and`."""
    return f"({raw(test.span)})" if type(test) in (Or, If) and not is_bracketed(test) else raw(test.span)


def as_operand(value: Expression) -> str:
    """As it can stand beside any sign or word."""
    text, value = raw(value.span), as_written(value)
    is_whole = re.fullmatch(r"[\w.]+", text) or (value.operands and is_bracketed(value))
    return text if is_whole else f"({text})"


def can_be_copied(action: Action, expression: Expression) -> bool:
    """Whether it means something in another rule, of any pack."""
    reads = (each for each in walk(expression) if isinstance(each, Read))
    return not any(each.key in action.nodes and action.nodes[each.key].private for each in reads)


def effect_spans(rule: tree.Rule) -> Iterator[Span]:
    for each in rule.effects:
        yield (each.default or each.name).span if isinstance(each, tree.Roll) else each.span


def extent_of(rule: tree.Rule) -> Span:
    name = rule.name.span
    head = _HEAD.search(name.file.text, max(0, name.start - 40), name.start)
    return Span(name.file, head.start() if head else name.start, max(x.end for x in effect_spans(rule)))


def edited(whole: Span, edits: Edits) -> str:
    pieces, done = [], whole.start
    for span in sorted(edits, key=lambda each: (each.start, each.end)):
        pieces += [whole.file.text[done : span.start], edits[span]]
        done = span.end
    return "".join(pieces) + whole.file.text[done : whole.end]


def before(span: Span) -> Span:
    return Span(span.file, span.start, span.start)


def written_target(subject: Subject, change: Adjustment) -> Span:
    """The name of what a rule changes, in its text."""
    rule = subject.rule_at(change.span)
    assert rule
    return next(
        x.target.span for x in rule.effects if isinstance(x, tree.Adjustment) and x.span == change.span
    )


def required(subject: Subject, action: Action, change: Adjustment, test: str) -> Edits:
    """What adds a test to the `when` of the change's rule, if there is a plain way."""
    rule, checked = subject.rule_at(change.span), action.rules[change.rule.key]
    if rule is None or checked.exceptions:
        return {}
    if checked.condition:
        return {checked.condition.span: f"{as_conjunct(checked.condition)} and {test}"}
    first = rule.effects[0]
    return {} if isinstance(first, tree.Roll) else {before(first.span): f"when {test}\n  "}


def set_out(text: str) -> str:
    """As lines of their own, beneath a sentence."""
    return "".join(f"\n    {line.rstrip()}" for line in text.splitlines() if line.strip())


def mended_rule(subject: Subject, edits: Edits) -> str:
    """The whole rule that the edits are in, if there is one."""
    rule = subject.rule_at(next(iter(edits))) if edits else None
    return edited(extent_of(rule), edits) if rule else ""


def rewritten(subject: Subject, edits: Edits) -> str:
    """The rule that the edits are in, or else their lines."""
    first, *_ = spans = sorted(edits, key=lambda each: each.start)
    rule, text = subject.rule_at(first), first.file.text
    end = text.find("\n", spans[-1].end)
    lines = Span(first.file, first.start - first.column + 1, end if end >= 0 else len(text))
    for whole in (extent_of(rule), lines) if rule else (lines,):
        if whole.end - whole.start <= _LONGEST:
            return set_out(edited(whole, edits))
    return set_out(" ... ".join(edits[each] for each in spans))
