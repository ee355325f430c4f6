"""An `overrides` that can never decide anything."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.subject import Subject
from housebook.model.rules import Rule
from housebook.syntax import tree


def idle_overrides(subject: Subject) -> Iterator[Diagnostic]:
    if not any(each.overrides for each in subject.written(tree.Rule)):
        return
    rules = {key: rule for action in subject.actions for key, rule in action.rules.items()}
    rivals = _rivals(subject)
    for written in subject.written(tree.Rule):
        for name in written.overrides:
            rule, named = rules.get(written.name.text), rules.get(name.text)
            if rule is None or named is None or (chain := _chain(rules, named)) is None:
                continue  # A disabled rule still passes on what it overrides.
            is_idle = not chain & rivals.get(rule.key, set())
            if is_idle and _set_in_different_passes(subject, rule, named):
                reason = "a `finally set` always wins over a plain one"
                help = "Remove this. Or, for `overrides` to decide, let both rules say `finally`."
            elif is_idle:
                reason = "they `set` nothing in common"
                help = (
                    "`overrides` settles which `set` wins, and never stops a sum, a message or a refusal. "
                    f"Narrow the `when` of `{named.key}` with `replace rule`, or `disable` it."
                )
            elif len(chain) == 1 and _never_meet(subject, rule, named):
                reason, help = "they never apply together", "Check both conditions, or remove this."
            else:
                continue
            message = f"Overriding `{named.key}` from `{rule.key}` has no effect: {reason}."
            yield Diagnostic("idle-override", message, name.span, help, (Note(named.span, ""),), "warning")


def _rivals(subject: Subject) -> dict[str, set[str]]:
    """For each rule, those that it beats. A rule that sets nothing may still be a link in a chain."""
    rivals: dict[str, set[str]] = {}
    for _, node in subject.contested():
        for each in node.sets:
            rivals.setdefault(each.rule.key, set()).update(each.beats)
    for action in subject.actions:
        for rule in action.rules.values():
            for link in rule.overrides:
                rivals.setdefault(link, set()).update(rivals.get(rule.key, ()))
    return rivals


def _chain(rules: dict[str, Rule], start: Rule) -> set[str] | None:
    keys, pending = {start.key}, [start]
    for rule in pending:
        if not rule.overrides <= rules.keys():
            return None
        pending += [rules[key] for key in rule.overrides - keys]
        keys |= rule.overrides
    return keys


def _set_in_different_passes(subject: Subject, rule: Rule, named: Rule) -> bool:
    nodes = (node for action, _ in subject.own_rules.get(rule.key, ()) for node in action.nodes.values())
    both = (node.sets + node.first_pass.sets for node in nodes if node.first_pass)
    return any({rule.key, named.key} <= {each.rule.key for each in sets} for sets in both)


def _never_meet(subject: Subject, rule: Rule, named: Rule) -> bool:
    return all(
        subject.reasoners[action].contradict([own.condition, action.rules[named.key].condition])
        and not subject.reasoners[action].contradict([own.condition])
        for action, own in subject.own_rules.get(rule.key, ())
        if named.key in action.rules
    )
