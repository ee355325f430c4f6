"""Facts, rolls and options that nothing reads.

A public fact that one of the pack's examples reads counts as used: it is there for other packs, or for odds.
"""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic
from housebook.lints.subject import Subject
from housebook.model.expressions import Expression, keys_read
from housebook.model.rules import Action, Node
from housebook.model.schema import Named
from housebook.source import Span
from housebook.syntax import tree

_REMEDIES = {
    "fact": "Read it in a rule, list it in the action's `results`, or remove it.",
    "roll": "A roll is made only when something reads it. Use it in a rule, or remove it.",
    "option": "Read it in a rule, or remove it.",
}


def unused(subject: Subject) -> Iterator[Diagnostic]:
    if not any(isinstance(each, tree.Fact | tree.Roll | tree.Option) for each in _declared(subject)):
        return
    tested = _read_by_examples(subject)
    declared: dict[Span, Node] = {}
    used: set[Span] = set()  # A declaration may serve several actions.
    anywhere = _read_outside_actions(subject)
    for action in subject.actions:
        read = _read_in(action)
        anywhere |= read
        for node in action.nodes.values():
            if node.kind in ("fact", "roll") and subject.owns(node.span) and not node.stands_for:
                declared[node.span] = node
                is_offered = node.kind == "fact" and not node.private and (action, node.key) in tested
                if node.key in read or "announced" in node.marks or is_offered:
                    used.add(node.span)
    yield from (_warning(node, node.kind) for span, node in declared.items() if span not in used)
    for key, option in subject.rules.schema.options.items():
        if subject.owns(option.span) and f"${key}" not in anywhere:
            yield _warning(option, "option")


def _declared(subject: Subject) -> Iterator[object]:
    yield from subject.written(tree.Declaration)
    yield from (effect for rule in subject.written(tree.Rule) for effect in rule.effects)


def _read_in(action: Action) -> set[str]:
    nodes = action.nodes.values()
    others = [part for effect in action.effects for part in effect.expressions()]
    others += [node.shown for node in nodes if node.shown]
    others += [action.repeats.condition] if action.repeats else []
    so_far = {node.stands_for for node in nodes if node.is_so_far and node.stands_for}
    return so_far.union(action.results, keys_read(*others), *(node.reads for node in nodes))


def _read_outside_actions(subject: Subject) -> set[str]:
    records = subject.rules.schema.records.values()
    shown = keys_read(*(field.shown for record in records for field in record.fields.values()))
    of_turns = keys_read(*subject.rules.turns.expressions()) if subject.rules.turns else ()
    return set(shown).union(of_turns, *(callee.options for callee in subject.rules.callees.values()))


def _read_by_examples(subject: Subject) -> set[tuple[Action, str]]:
    return {
        (example.action, key)
        for example in subject.rules.examples
        for key in keys_read(*(each for each in example.expectations if isinstance(each, Expression)))
    }


def _warning(named: Named, noun: str) -> Diagnostic:
    message = f"Nothing reads the {noun} `{named.span.text}`, so it has no effect."
    return Diagnostic(f"unused-{noun}", message, named.span, _REMEDIES[noun], severity="warning")
