"""Turns that nothing ever uses up, or that nothing gives back."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic
from housebook.lints.subject import Subject
from housebook.model.expressions import keys_read
from housebook.model.rules import Action


def stuck_turns(subject: Subject) -> Iterator[Diagnostic]:
    if (turns := subject.rules.turns) is None or not subject.owns(turns.span):
        return
    read, opening = keys_read(turns.acting), turns.opening.action
    others = [
        each
        for each in subject.actions
        if each is not opening and not (turns.closing and each is turns.closing.action)
    ]
    if not any(read & _fields_changed(each, turns.record) for each in others):
        message = "No action changes what this reads, so whoever goes first would never stop."
        help = "Have each action pay for itself, with a rule such as `subtract 1 from attacker.moves_left`."
    elif not read & _fields_changed(opening, turns.record):
        message = f"`{opening.key}` changes nothing that this reads, so a new round gives nobody a turn."
        help = f"Add a rule to `{opening.key}`, such as `set {turns.opening.input}.moves_left = 1`."
    else:
        return
    yield Diagnostic("stuck-turns", message, turns.acting.span, help, severity="warning")


def _fields_changed(action: Action, record: str) -> set[str]:
    paths = (node.key.split(".") for node in action.nodes_of("field") if node.adjustments())
    return {field for name, field, *_ in paths if action.nodes[name].type.name == record}
