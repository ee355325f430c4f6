"""The inputs that players are asked: the order in which they come, and what must not wait for them."""

from housebook.check.context import Context
from housebook.diagnostics import Note
from housebook.model.expressions import Expression, TotalOf, keys_read, walk
from housebook.model.rules import Action, Node


def check_questions(context: Context, action: Action, has_totals: bool) -> None:
    asked = {
        node.key: node for node in action.nodes_of("input") if node.marks & {"actor_choice", "target_choice"}
    }
    for node in asked.values():
        if "actor_choice" in node.marks and node.marks & {"several", "per_target", "target_choice"}:
            message = f"`{node.key}` is an `actor_choice`, which has one value for all targets."
            context.problems.error("wrong-kind", message, node.span, "Take its other mark off.")
    _order(context, action, asked)
    if has_totals:
        _check_refusals(context, action, {key for key in asked if "target_choice" in asked[key].marks})


def _behind(action: Action, *expressions: Expression | None) -> set[str]:
    """The nodes that working these out may need."""
    return action.reached_from(keys_read(*expressions)) & action.nodes.keys()


def _order(context: Context, action: Action, asked: dict[str, Node]) -> None:
    before = {key: _behind(action, node.shown) & asked.keys() for key, node in asked.items()}
    for through in asked:
        for earlier in before.values():
            if through in earlier:
                earlier |= before[through]
    reported: set[str] = set()
    for key, node in asked.items():
        circle = {other for other in before[key] if key in before[other]}
        # Targets' choices that wait for each other are asked together, as version 1 allows them.
        node.follows = frozenset(before[key] - circle)
        if circle and node.shown and "actor_choice" in node.marks and key not in reported:
            reported |= circle
            others = [asked[other] for other in sorted(circle - {key})]
            context.problems.error(
                "cycle",
                f"Whether to ask `{key}` depends on its own answer.",
                node.shown.span,
                "Test a value that comes before the choice. Or write `so far` after it, here and in each "
                f"rule that reads `{key}`.",
                [Note((each.shown or each).span, f"by way of `{each.key}`") for each in others],
            )


def _check_refusals(context: Context, action: Action, of_targets: set[str]) -> None:
    """Each target's choices are tried against the refusals alone, before any other target has chosen."""
    for refusal in action.refusals():
        parts = refusal.expressions()
        parts += [part for key in _behind(action, *parts) for part in action.nodes[key].expressions()]
        for total in (each for part in parts for each in walk(part) if isinstance(each, TotalOf)):
            if chosen := sorted(_behind(action, total) & of_targets):
                message = f"A refusal cannot add up `{chosen[0]}`, which each target chooses alone."
                help = "Refuse each target's own choice, or use `say`."
                context.problems.error(
                    "wrong-kind", message, refusal.span, help, [Note(total.span, "added up here")]
                )
