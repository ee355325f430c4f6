"""The `turns` declaration."""

from housebook.check.context import Context
from housebook.check.expressions import ExpressionChecker, FindCallee
from housebook.check.marks import about
from housebook.check.namespace import Declared, Namespace
from housebook.check.scope import fields_scope
from housebook.check.sections import Sections
from housebook.diagnostics import Note
from housebook.model.rules import Action, Ranking, Solo, Turns
from housebook.model.types import YES_NO
from housebook.packs.reading import Pack
from housebook.syntax import tree


def check_turns(
    context: Context, sections: Sections, actions: dict[str, Action], find_callee: FindCallee
) -> Turns | None:
    if (declared := _in_force(context)) is None:
        return None
    pack, written = declared.author, declared.declaration
    record = context.types.use(written.record, pack)
    if record is None or record.key not in context.schema.records:
        known = [each.name for each in context.types if each.key in context.schema.records]
        context.unknown("type", written.record, known, f"There is no record called `{written.record.text}`.")
        return None
    checker = ExpressionChecker(fields_scope(context, pack, record.key), find_callee)
    standing = checker.expect(written.standing_while, YES_NO)
    acting = checker.expect(written.acting_while, YES_NO, checker.shown_by(standing))
    order = [_ranking(context, checker, each) for each in written.order_by]
    opening, closing = (
        _solo(context, sections, actions, pack, name, record.key) if name else None
        for name in (written.opened_by, written.closed_by)
    )
    if opening is None:
        return None
    return Turns(
        record=record.key,
        opening=opening,
        closing=closing,
        standing=standing,
        acting=acting,
        order=order,
        **about(context, declared),
    )


def _in_force(context: Context) -> Declared[tree.Turns] | None:
    names: Namespace[tree.Turns] = Namespace("declaration", context.problems, context.uses)
    for pack, written in context.declared(tree.Turns):
        other, span = next(iter(names), None), written.name.span
        if other and not (written.replaces and pack.sees(other.pack)):
            help = "A game has one way of taking turns. To change it, write `replace turns of`."
            notes = [Note(other.declaration.name.span, "already declared here")]
            context.problems.error("duplicate-name", "Turns are declared twice.", span, help, notes)
        elif other or not written.replaces:
            names.add(pack, written)
        elif not context.is_lost("turns of"):
            message = "No pack beneath this one declares turns, so there are none to replace."
            context.problems.error("wrong-kind", message, span, "Leave out `replace`.")
    return next(iter(names), None)


def _ranking(context: Context, checker: ExpressionChecker, written: tree.Ranking) -> Ranking:
    value = checker.check(written.value)
    kind = value.type.kind
    is_ordered = kind == "choice" and context.schema.choices[value.type.name].ordered
    if not (value.type.is_numeric or is_ordered or kind in ("yes_no", "unknown")):
        message = f"`{value.span.text}` is {value.type}, which has no highest or lowest."
        help = (
            "Order by a number, a yes/no, or one of some `ordered choices`. Dice are rolled by `opened by`."
        )
        context.problems.error("wrong-type", message, written.value.span, help)
    return Ranking(written.highest_first, value)


def _solo(
    context: Context, sections: Sections, actions: dict[str, Action], pack: Pack, name: tree.Name, record: str
) -> Solo | None:
    if (declared := sections.actions.use(name, pack)) is None:
        context.unknown("action", name, sections.actions.names(pack))
        return None
    action = actions[declared.key]
    slot = action.marked("target") or action.marked("actor")
    if slot is None or (slot.type.kind, slot.type.name) != ("record", record):
        if not (slot and slot.type.kind == "unknown") and not context.is_lost("marked"):
            message = f"`{name.text}` is run on each {record} in turn, but its target is no {record}."
            help = f"Give it `input target: {record}`, with `marked target` under it."
            context.problems.error("wrong-kind", message, name.span, help)
        return None
    for node in action.nodes_of("input"):
        if node is not slot and node.default is None:
            message = f"`{name.text}` is run with nobody to ask, but its input `{node.key}` must be given."
            notes = [Note(node.span, "declared here")]
            context.problems.error("wrong-kind", message, name.span, "Give that input a default.", notes)
    return Solo(action, slot.key)
