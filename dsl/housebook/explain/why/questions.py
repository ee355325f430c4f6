"""`--why NAME`: finding what the name means in a finished resolution, and answering for each target."""

import re
from collections.abc import Iterator

from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.explain.why.hindsight import Hindsight
from housebook.explain.why.outline import Reason
from housebook.explain.why.verdicts import Inquiry
from housebook.model.paths import dotted, split_place
from housebook.model.rules import Node
from housebook.words import advice, fold_name, listing, shorten


def answers(resolution: Resolution, questions: tuple[str, ...]) -> list[Reason]:
    targets = [Inquiry(resolution, frame) for frame in resolution.frames]
    return [reason for wanted in questions for reason in _why(targets, wanted)]


def _why(targets: list[Inquiry], wanted: str) -> list[Reason]:
    # a.b@2 is a@2.b
    name, place = split_place(re.sub(r"^([^.@]+)(\.[^@]+)(@\d+)$", r"\1\3\2", dotted(wanted.strip())))
    name = fold_name(name).removesuffix("_afterwards")
    if place and place > len(targets):
        raise HousebookError("bad-request", f"There is no target @{place}.", path=wanted)
    found = {
        number: list(_answers(past, name))
        for number, past in enumerate(targets, 1)
        if place in (None, number)
    }
    first, *others = found.values()
    if not first:
        raise _unknown(targets[0], name)
    if all(each == first for each in others):
        return first
    for number, reasons in found.items():
        for each in reasons:
            each.text = (
                each.text if f"@{number}" in (each.name or "") else f"for target {number}, {each.text}"
            )
    return [each for reasons in found.values() for each in reasons]


def _answers(past: Inquiry, name: str) -> Iterator[Reason]:
    nodes = _nodes_by_name(past)
    rules = {fold_name(key): rule for key, rule in past.action.rules.items()}
    if name in nodes:
        yield _why_value(past, nodes[name])
    elif name in past.rules.schema.options:
        yield past.outline().of(past.figures.of_option(past, name))
    elif members := [
        node for key, node in nodes.items() if key.startswith(f"{name}.") and node.adjustments()
    ]:
        yield from (_why_value(past, each) for each in members if not each.stands_for)
    elif name in _paths(past):
        reason = past.outline().of(past.figures.of_input(past, tuple(name.split("."))))
        reason.text += f", and no rule of {past.action.key} changes it"
        yield reason
    if name in rules:
        yield past.why_rule(rules[name])
    elif span := past.rules.disabled.get(name):
        yield Reason(text=f"{name} did not apply: it is disabled", rule=name, status="disabled").at(span)
    elif name not in nodes and (
        others := [key for key, each in past.rules.actions.items() if name in each.rules]
    ):
        text = f"{name} did not apply: it belongs to {listing(others, 'and')}, not to {past.action.key}"
        yield Reason(text=text, rule=name, status="other-action")


def _nodes_by_name(past: Hindsight) -> dict[str, Node]:
    """`hit so far` can be asked about, unless a fact is called `hit_so_far`."""
    nodes = past.action.nodes.values()
    so_far = [each for each in nodes if each.key == f"{each.stands_for} so far"]
    return {fold_name(each.key): each for each in (*so_far, *(each for each in nodes if not each.stands_for))}


def _why_value(past: Inquiry, node: Node) -> Reason:
    name = past.name_of(node)
    try:
        reason = past.outline().of(past.figures.of_node(past, node))
        unused = past.passed_over(node)
    except HousebookError as error:
        lacking = f"it would need {error.path.removeprefix('dice.')}" if error.path else error.message
        is_own = error.path in (name, f"dice.{name}")
        text = f"{name} was never needed" + ("" if is_own else f", and {lacking}")
        return Reason(text=text, name=name, status="not-needed").at(node.span)
    reason.because += past.why_asked(node)
    if unused:
        reason.because.append(Reason(text="rules that left it alone:", because=unused))
    if node.kind == "field" or past.was_needed(node):
        return reason
    text = f"{name} was never needed, and would have been:"
    return Reason(text=text, name=name, status="not-needed", because=[reason])


def _paths(past: Hindsight) -> list[str]:
    """The fields of the inputs, and of the records in them, as deep as anyone writes."""
    level, paths = [(node.key, node.type) for node in past.action.nodes_of("input")], list[str]()
    for _ in range(3):
        level = [
            (f"{path}.{key}", field.type)
            for path, kind in level
            if kind.kind == "record"
            for key, field in past.rules.schema.records[kind.name].fields.items()
        ]
        paths += [path for path, _ in level]
    return paths


def _unknown(past: Hindsight, name: str) -> HousebookError:
    declared = [key for key, node in past.action.nodes.items() if not node.stands_for]
    known = [
        *declared,
        *past.action.rules,
        *past.rules.disabled,
        *past.rules.schema.options,
        *_paths(past),
    ]
    changed = [f"`{key}`" for key in declared if key.endswith(f".{name}")]
    return HousebookError(
        "unknown-name",
        f"{past.action.key} has no fact, field, roll or rule called `{shorten(name)}`.",
        path=name,
        suggestion=f"Did you mean {listing(changed)}?" if changed else advice(name, dict.fromkeys(known)),
    )
