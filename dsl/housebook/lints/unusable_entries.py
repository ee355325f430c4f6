"""A catalogue entry that the rules refuse, or that lacks a figure which they need.

Refusals are tried on every entry. Whole actions are run only for those that lack a field, once for each sort.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from housebook.diagnostics import Diagnostic, Note
from housebook.engine.failures import MissingValueError
from housebook.engine.lookups import Closure
from housebook.engine.program import CompiledEffect, Program
from housebook.engine.resolution import Frame
from housebook.engine.roller import Roller
from housebook.errors import HousebookError
from housebook.lints.reasoning.trial import Chosen, Place, Trial, with_choice
from housebook.lints.subject import Subject
from housebook.model.expressions import Expression, keys_read, place_of, walk
from housebook.model.rules import Action
from housebook.model.schema import Entry, RecordType
from housebook.model.values import Record
from housebook.words import fold_name

_SEEDS = 16
_MOST_SORTS = 100


def unusable_entries(subject: Subject) -> Iterator[Diagnostic]:
    for key, entries in subject.own_entries.items():
        uses = _uses_of(subject, subject.rules.schema.records[key])
        for entry in entries:
            yield from _fault(uses, entry, subject.rules.reader.entry(entry))


def _fault(uses: list[list["_Use"]], entry: Entry, record: Record) -> list[Diagnostic]:
    """An entry is unusable only if every one of the actions fails on it."""
    faults = []
    for places in uses:
        if not (fault := next(filter(None, (each.fault(entry, record) for each in places)), None)):
            return []
        faults.append(fault)
    # Of what a maker is to make ready, the rules may ask more at the table, and a note can say what.
    is_unready = len(faults) > 1 and bool(entry.note or faults[0].notes)
    return [] if is_unready else faults[:1]


def _uses_of(subject: Subject, shape: RecordType) -> list[list["_Use"]]:
    """The largest `usual` action that takes such a record, and any that would first make one fit to play.

    Lesser actions rightly refuse much, as one that reloads does whatever has no magazine.
    """
    places = {action: found for action in subject.actions if (found := _places(subject, action, shape))}
    main = sorted(places, key=lambda each: ("usual" in each.marks, each.steps, each.key))[-1:]
    makers = [each for each in places if "maker" in each.marks and 1 in map(len, places[each])]
    return [
        [_Use(subject, subject.programs.of(action), shape, place) for place in places[action]]
        for action in dict.fromkeys(main + makers)
    ]


def _places(subject: Subject, action: Action, shape: RecordType) -> list[Place]:
    """An optional input is for a special case, and counts only if there is no other place."""
    inputs = [node for node in action.nodes_of("input") if node.type.kind == "record"]
    direct = [node for node in inputs if node.type.name == shape.key]
    if direct:
        return [(node.key,) for node in [each for each in direct if not each.type.optional] or direct]
    fields = (
        (node, x) for node in inputs for x in subject.rules.schema.records[node.type.name].fields.values()
    )
    return [(node.key, x.key) for node, x in fields if (x.type.kind, x.type.name) == ("record", shape.key)]


class _Use:
    """One place in one action's request where an entry can stand."""

    def __init__(self, subject: Subject, program: Program, shape: RecordType, place: Place) -> None:
        self._subject, self._program, self._shape, self._place = subject, program, shape, place
        self._required = [key for key in shape.fields if key not in shape.defaults]
        self._telling = [key for key, x in shape.fields.items() if x.type.kind in ("choice", "yes_no")]
        self._needed: dict[tuple[Any, ...], str | None] = {}
        # With these blank, a refusal that hangs on who else takes part is left undecided.
        inputs = (each for each in program.inputs.values() if each.type.kind == "record")
        self._others = {each.key: Record({}, {}) for each in inputs if not each.type.optional}

    def fault(self, entry: Entry, record: Record) -> Diagnostic | None:
        action = self._program.action.key
        if refusal := self._refusal(record):
            effect, text = refusal
            help = "Correct the entry as the refusal says, or `disable` the rule that refuses."
            notes = (Note(effect.effect.span, "refused by this rule"),)
            return _warning(entry, f"`{action}` refuses {entry.name}: {text}", help, notes)
        key = self._lacking(entry, record)
        # A note that names the field tells the GM to give it at the table.
        if key and key not in fold_name(entry.note or ""):
            field = self._shape.fields[key]
            help = f"Give it `{key}`, which is {field.type}. {field.description}".strip()
            return _warning(entry, f"{entry.name} has no `{key}`, and `{action}` stops without it.", help)
        return None

    @cached_property
    def _refusals(self) -> list[CompiledEffect]:
        return [each for each in self._program.refusals if self._is_about_it(each.effect.rule.condition)]

    def _is_about_it(self, condition: Expression | None) -> bool:
        nodes, seen = self._program.action.nodes, set[str]()
        for part in (pending := [condition] if condition else []):
            if self._place in map(place_of, walk(part)):
                return True
            fresh = keys_read(part) & nodes.keys() - seen
            seen |= fresh
            pending += (each for key in fresh for each in nodes[key].expressions())
        return False

    def _refusal(self, record: Record) -> tuple[CompiledEffect, str] | None:
        frame, (root, *inner) = Frame(self._program, Roller({}, 0), None), self._place
        frame.update(self._others)
        if inner:
            holder = self._subject.rules.schema.records[self._program.inputs[root].type.name]
            record = Record(holder.defaults, {inner[0]: record})
        frame[root] = record
        for each in self._refusals:
            try:
                if each.applies(frame):
                    return each, _text(each, frame)
            except HousebookError:
                continue
        return None

    def _lacking(self, entry: Entry, record: Record) -> str | None:
        if not (absent := tuple(key for key in self._required if key not in record)):
            return None
        sort = (absent, *map(record.get, self._telling))
        if sort not in self._needed and len(self._needed) < _MOST_SORTS:
            self._needed[sort] = next(self._missed(entry), None)
        return self._needed.get(sort)

    @cached_property
    def _company(self) -> list[Chosen]:
        """For each seed, the other records: by turns plain ones, and some from the catalogue."""
        company: list[Chosen] = [{} for _ in range(_SEEDS)]
        for key in self._others.keys() - {self._place[0]}:
            node = self._program.inputs[key]
            entries = list(self._subject.rules.schema.catalog.get(node.type.name, {}).values())
            for seed in range(1, _SEEDS, 2) if entries and not node.default else ():
                company[seed][key,] = entries[seed * len(entries) // _SEEDS].name
        return company

    def _missed(self, entry: Entry) -> Iterator[str]:
        """The entry's fields that the action asks for in vain, on some dice."""
        program, prefix = self._program, "".join(f"{key}." for key in self._place)
        for seed in range(_SEEDS):
            chosen = with_choice(self._company[seed], self._place, entry.name)
            frame = Trial(program, self._subject.scale, chosen, {}, seed).frame
            if frame is None:
                return
            work = [(key, list[Closure]()) for key in program.action.results] + [
                (x.key, y) for x, y in program.changes
            ]
            for key, conditions in work:
                try:
                    if not conditions or any(each(frame) for each in conditions):
                        frame[key]
                except MissingValueError as error:
                    if (path := error.path or "").startswith(prefix) and path[
                        len(prefix) :
                    ] in self._required:
                        yield path[len(prefix) :]
                except HousebookError:
                    continue


def _text(refusal: CompiledEffect, frame: Frame) -> str:
    try:
        return str(refusal.text(frame))
    except HousebookError:
        return refusal.effect.text.span.text


def _warning(entry: Entry, message: str, help: str, notes: tuple[Note, ...] = ()) -> Diagnostic:
    return Diagnostic("unusable-entry", message, entry.span, help, notes, "warning")
