"""Parsed packs in, a checked rule set out."""

from housebook import limits
from housebook.check.actions import check_actions
from housebook.check.callees import Callees
from housebook.check.catalog import gather_catalog
from housebook.check.context import Context
from housebook.check.expressions import ExpressionChecker, FindCallee
from housebook.check.formulas import Formulas
from housebook.check.misspellings import merge_unknown_names
from housebook.check.options import declare_options
from housebook.check.scope import Scope, fields_scope
from housebook.check.sections import Sections
from housebook.check.silencing import Silencer
from housebook.check.turns import check_turns
from housebook.check.types import declare_types
from housebook.check.unfinished_lines import blame_lost_value
from housebook.check.uses import Uses
from housebook.diagnostics import DiagnosticError, Problems
from housebook.model.rules import Rules
from housebook.model.types import UNKNOWN, YES_NO
from housebook.packs.reading import Pack, digest_of


def check_packs(
    packs: list[Pack], problems: Problems, uses: Uses | None = None, formulas: Formulas | None = None
) -> Rules | None:
    """Check names, types and cycles. None if there are errors, these or earlier ones."""
    limits.allow_deep_rules()
    found, rules = Problems(), None
    try:
        rules = _check(Context(packs, found, uses or Uses()), formulas)
    except DiagnosticError as error:
        found.add(*error.diagnostics)
    except RecursionError:
        message = "These rules are nested too deeply to check."
        found.error("limit", message, packs[-1].span, "Use shorter chains of facts, and simpler formulas.")
    distinct = merge_unknown_names(list(map(blame_lost_value, found.in_order())), packs)
    problems.add(*Silencer(packs[-1]).shown(distinct))
    if problems.has_errors or rules is None or (uses and uses.is_all_that_is_wanted):
        return None
    nodes = (node for action in rules.actions.values() for node in action.nodes.values())
    assert UNKNOWN not in (node.type for node in nodes), "A mistake went unreported."
    return rules


def _check(context: Context, formulas: Formulas | None) -> Rules:
    declare_types(context)
    gather_catalog(context)
    declare_options(context)
    callees = Callees(context)
    _check_shown_fields(context, callees.find)
    sections = Sections(context)
    actions, examples = check_actions(context, sections, callees.find, formulas)
    turns = check_turns(context, sections, actions, callees.find)
    return Rules(
        packs=[pack.name for pack in context.packs],
        beneath={pack.name: pack.beneath for pack in context.packs},
        digest=digest_of(context.packs),
        schema=context.schema,
        reader=context.reader,
        actions=actions,
        callees=callees.checked,
        examples=examples,
        turns=turns,
        hazards=context.hazards,
        disabled=sections.disabled,
    )


def _check_shown_fields(context: Context, find_callee: FindCallee) -> None:
    for record_key, fields in context.fields.items():
        checked = context.schema.records[record_key].fields
        scopes: dict[str, Scope] = {}
        for declared in fields:
            for pack, written in declared.versions:
                if written.shown:
                    if pack.name not in scopes:
                        scopes[pack.name] = fields_scope(context, pack, record_key)
                    checker = ExpressionChecker(scopes[pack.name], find_callee)
                    checked[declared.key].shown = checker.expect(written.shown, YES_NO)
