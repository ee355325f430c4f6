"""Parsed packs in, a checked rule set out."""

from housebook import limits
from housebook.check.actions import check_actions
from housebook.check.callees import Callees
from housebook.check.catalog import gather_catalog
from housebook.check.context import Context
from housebook.check.expressions import ExpressionChecker, FindCallee
from housebook.check.options import declare_options
from housebook.check.scope import Scope
from housebook.check.types import declare_types
from housebook.diagnostics import Problems
from housebook.model.rules import Rules
from housebook.model.types import YES_NO
from housebook.packs.reading import Pack, digest_of


def check_packs(packs: list[Pack], problems: Problems) -> Rules | None:
    """Check names, types and cycles. None if there are errors, these or earlier ones."""
    limits.allow_deep_rules()
    context = Context(packs, problems)
    try:
        rules = _check(context)
    except RecursionError:
        message = "These rules are nested too deeply to check."
        problems.error("limit", message, packs[-1].span, "Use shorter chains of facts, and simpler formulas.")
        return None
    return None if problems.has_errors else rules


def _check(context: Context) -> Rules:
    declare_types(context)
    gather_catalog(context)
    declare_options(context)
    callees = Callees(context)
    _check_shown_fields(context, callees.find)
    actions, examples = check_actions(context, callees.find)
    return Rules(
        packs=[pack.name for pack in context.packs],
        beneath={pack.name: pack.beneath for pack in context.packs},
        digest=digest_of(context.packs),
        schema=context.schema,
        reader=context.reader,
        actions=actions,
        callees=callees.checked,
        examples=examples,
    )


def _check_shown_fields(context: Context, find_callee: FindCallee) -> None:
    for record_key, fields in context.fields.items():
        checked = context.schema.records[record_key].fields
        for declared in fields:
            for pack, written in declared.versions:
                if written.shown:
                    local = {
                        each.name: (each.key, checked[each.key].type)
                        for each in fields
                        if each.is_visible_from(pack)
                    }
                    checker = ExpressionChecker(Scope(context, pack, local), find_callee)
                    checked[declared.key].shown = checker.expect(written.shown, YES_NO)
