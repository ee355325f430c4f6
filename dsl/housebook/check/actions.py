"""Actions, each assembled from what every pack declares in it."""

from housebook import limits
from housebook.check.context import Context, over_limit
from housebook.check.examples import Examples
from housebook.check.expressions import FindCallee
from housebook.check.final_pass import split_final_passes
from housebook.check.formulas import Formulas
from housebook.check.graph import trace_dependencies
from housebook.check.marks import about, marks_of
from housebook.check.namespace import Declared
from housebook.check.nodes import Nodes
from housebook.check.precedence import order_adjustments
from housebook.check.questions import check_questions
from housebook.check.rules import RuleChecker
from housebook.check.sections import Members, Sections
from housebook.check.so_far import add_values_so_far
from housebook.model.rules import Action, Example, Repeats
from housebook.model.types import YES_NO
from housebook.packs.reading import Pack
from housebook.syntax import tree


def check_actions(
    context: Context, sections: Sections, find_callee: FindCallee, formulas: Formulas | None
) -> tuple[dict[str, Action], list[Example]]:
    actions = {
        each.key: Nodes(context, Action(**about(context, each)), sections.members[each.key], find_callee)
        for each in sections.actions
    }
    live = {id(each.declaration): each for each in sections.rules if each.key not in sections.disabled}
    top = context.packs[-1]
    outside = Nodes(context, Action(key="", pack=top.name, span=top.span), sections.outside, find_callee)
    examples, names_only = Examples(sections), context.uses.is_all_that_is_wanted
    examples.add(outside, sections.outside.examples)
    for key, nodes in actions.items():
        members, steps_before = sections.members[key], context.steps
        nodes.check_all()
        for written in members.rules:
            if id(written) in live and not (names_only and _is_untouched(live[id(written)], sections, top)):
                RuleChecker(live[id(written)], nodes, sections, actions).check()
        _apply_headers(nodes, members)
        nodes.action.steps = context.steps - steps_before
        if nodes.action.steps > limits.ACTION_STEPS:
            message = f"One run of `{key}` could take over {limits.ACTION_STEPS:,} steps."
            raise over_limit(message, nodes.action.span, "Call its tables and functions less often.")
        examples.add(nodes, members.examples)
        if names_only:
            continue
        if formulas:
            formulas.check(nodes)
        add_values_so_far(nodes)
        split_final_passes(nodes.action)
        order_adjustments(context, nodes.action, sections.overrides)
        trace_dependencies(context, nodes.action, nodes.has_totals)
        check_questions(context, nodes.action, nodes.has_totals)
    return {key: nodes.action for key, nodes in actions.items()}, examples.checked


def _is_untouched(rule: Declared[tree.Rule], sections: Sections, top: Pack) -> bool:
    return rule.author is not top and rule.key not in sections.exceptions


def _apply_headers(nodes: Nodes, members: Members) -> None:
    context, action = nodes.context, nodes.action
    by_layer_then_name = sorted(
        members.headers,
        key=lambda pair: (
            context.packs.index(pair[0]),
            pair[1].extends,
            [name.text for name in pair[1].results],
        ),
    )
    for pack, header in by_layer_then_name:
        action.marks |= marks_of(context, header)
        if header.repeats:
            action.repeats = Repeats(
                header.repeats.rounds, nodes.checker(pack).expect(header.repeats.condition, YES_NO)
            )
        for name in header.results:
            declared = nodes.values.use(name, pack)
            if declared is None or not isinstance(declared.declaration, tree.Fact):
                facts = [node.key for node in action.nodes_of("fact")]
                context.unknown(
                    "name", name, facts, f"A result must be a fact, and none is called `{name.text}`."
                )
            elif declared.key not in action.results:
                action.results.append(declared.key)
