"""A rule set's declarations, for clients to build forms and cards from."""

from contextlib import suppress
from hashlib import sha256
from os import fsencode
from typing import Any

from housebook.engine.program import Programs
from housebook.errors import HousebookError
from housebook.fights.figures import initiative_field, left_field
from housebook.model.expressions import keys_read
from housebook.model.measures import Measure
from housebook.model.rules import Action, Node, Solo
from housebook.model.schema import Field, Named, Option, RecordType
from housebook.model.types import Type
from housebook.model.values import to_json
from housebook.ruleset import RuleSet, programs_of
from housebook.service.packs import folders_of, lasting_name
from housebook.service.samples import sample_for

Json = dict[str, Any]


def describe(rules: RuleSet) -> Json:
    programs = programs_of(rules)
    schema = programs.rules.schema
    return {
        "pack_id": sha256(fsencode(lasting_name(folders_of(rules)[-1]))).hexdigest()[:16],
        "actions": [_action(action, rules) for action in programs.rules.actions.values()],
        "records": [_record(record) for record in schema.records.values()],
        "choices": [
            {**_named(each), "values": each.words, "ordered": each.ordered}
            for each in schema.choices.values()
        ],
        "units": [_unit(name, measure) for name, measure in schema.measures.items()],
        "options": [_slot(option, False) | _default(option.value) for option in schema.options.values()],
        "turns": _turns(programs),
    }


def _turns(programs: Programs) -> Json | None:
    if (turns := programs.rules.turns) is None:
        return None
    return {
        "record": turns.record,
        "description": turns.description,
        "opened_by": _solo(turns.opening),
        "closed_by": turns.closing and _solo(turns.closing),
        "left": left_field(turns),
        "initiative": initiative_field(turns),
    }


def _solo(solo: Solo) -> Json:
    return {"action": solo.action.key, "input": solo.input}


def _action(action: Action, rules: RuleSet) -> Json:
    programs = programs_of(rules)
    return {
        **_marked(action),
        "inputs": [_input(node, programs) for node in action.nodes_of("input")],
        "results": action.results,
        "facts": [_fact(node) for node in action.nodes_of("fact")],
        "rolls": [{**_marked(node), "shared": node.shared} for node in action.nodes_of("roll")],
        "repeats": {"rounds": action.repeats.rounds} if action.repeats else None,
        "sample": sample_for(action, rules),
    }


def _fact(node: Node) -> Json:
    formula = node.default.span.text if node.default else ""
    return {**_marked(node), "type": _type(node.type), "private": node.private, "formula": formula}


def _input(node: Node, programs: Programs) -> Json:
    slot = _slot(node, node.default is None)
    if node.default is not None and not keys_read(node.default):
        with suppress(HousebookError):  # A default that fails is reported to the request that needs it.
            slot |= _default(programs.compiler.compile(node.default)({}))
    return slot


def _record(record: RecordType) -> Json:
    fields = [
        _slot(field, False) | _default(record.defaults[key]) if key in record.defaults else _slot(field, True)
        for key, field in record.fields.items()
    ]
    return {**_named(record), "fields": fields, "each": record.each}


def _slot(declared: Node | Field | Option, required: bool) -> Json:
    return {**_marked(declared), "type": _type(declared.type), "required": required}


def _default(value: Any) -> Json:
    return {"default": to_json(value)}


def _type(of: Type) -> Json:
    range_ = {"min": to_json(of.low), "max": to_json(of.high)}
    unit = {"unit": of.unit} if of.unit else {}
    return {"kind": of.kind, "name": of.name or None, "optional": of.optional, **range_, **unit}


def _unit(name: str, measure: Measure) -> Json:
    worth = {spelling: float(amount) for spelling, amount in measure.worth.items()}
    return {"name": name, "spelling": measure.spelling, "worth": worth}


def _named(declared: Named) -> Json:
    return {"name": declared.key, "description": declared.description}


def _marked(declared: Named) -> Json:
    return {**_named(declared), "marks": sorted(declared.marks)}
