"""From a name that a user typed to everything in a rule set that goes by it."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from housebook.check.callees import BUILT_IN_NAMES
from housebook.errors import HousebookError
from housebook.explain import action_topics, schema_topics
from housebook.explain.readers import declared_in, everything
from housebook.explain.topic import Topic, item, place
from housebook.model.expressions import Call, Callee, walk
from housebook.model.paths import dotted
from housebook.model.reader import known_key
from housebook.model.rules import Action
from housebook.model.schema import Field, RecordType
from housebook.model.values import spell
from housebook.ruleset import RuleSet, programs_of
from housebook.words import fold_name, fold_title, nearest, shorten

T = TypeVar("T")


class Lookup:
    def __init__(self, rule_set: RuleSet, action: str | None = None) -> None:
        """With an `action`, only its own inputs, facts, rolls and rules are looked at."""
        self._packs = rule_set._packs
        self._rules = rules = programs_of(rule_set).rules
        self._schema = rules.schema
        self._records = {key: each for key, each in rules.schema.records.items() if not each.each}
        usual_first = sorted(rules.actions.values(), key=lambda each: "usual" not in each.marks)
        self._actions = [rules.actions[known_key(action, rules.actions, "action")]] if action else usual_first

    def overview(self) -> Topic:
        top = self._packs[-1]
        options = [
            item(key, option.description, value=spell(option.value))
            for key, option in sorted(self._schema.options.items())
        ]
        found = {
            "kind": "pack",
            "name": top.name,
            "description": top.description,
            "packs": [item(pack.name, str(pack.folder)) for pack in reversed(self._packs)],
            "actions": [item(each.key, each.description) for each in self._actions],
            "turns": [item("turns", turns.description)] if (turns := self._rules.turns) else None,
            "options": options,
            "records": sorted(self._records),
            "lists_of_choices": sorted(key for key, each in self._schema.choices.items() if each.words),
            "tables_and_functions": sorted(
                key for key, each in self._rules.callees.items() if not each.private
            ),
        }
        return {key: each for key, each in found.items() if each}

    def topics(self, wanted: str) -> list[Topic]:
        name = fold_name(dotted(wanted)).removesuffix("_afterwards")
        found = [*self._in_actions(name), *self._declared(name)]
        if found := found or list(self._parts(name)):
            return found
        if name.endswith("_so_far"):
            return self.topics(name.removesuffix("_so_far"))
        raise self._unknown(wanted, name)

    def _in_actions(self, name: str) -> Iterator[Topic]:
        rules = self._rules
        nodes = [
            (each, node)
            for each in self._actions
            if (node := _get(declared_in(each), name)) and node.kind != "field"
        ]
        if nodes:
            others = [each.key for each, _ in nodes[1:]]
            yield action_topics.node_topic(rules, *nodes[0]) | ({"also_in": others} if others else {})
        if ruled := next(((each, rule) for each in self._actions if (rule := _get(each.rules, name))), None):
            yield action_topics.rule_topic(rules, *ruled)
        elif span := _get(rules.disabled, name):
            yield {"kind": "rule", "name": name, **place(span), "disabled": "by this line"}
        if action := _get({each.key: each for each in self._actions}, name):
            yield action_topics.action_topic(rules, action)

    def _declared(self, name: str) -> Iterator[Topic]:
        if name == "turns" and self._rules.turns:
            yield action_topics.turns_topic(self._rules.turns)
        if option := _get(self._schema.options, name):
            yield schema_topics.option_topic(self._rules, self._packs, option)
        if callee := _get(self._callees(), name):
            yield schema_topics.callee_topic(self._rules, callee)
        if record := _get(self._records, name):
            yield schema_topics.record_topic(self._rules, record)
        if choices := _get(self._schema.choices, name):
            yield schema_topics.choices_topic(self._rules, choices)

    def _parts(self, name: str) -> Iterator[Topic]:
        """Fields and single choices, whose names are often those of something larger too."""
        by_input = (self._field_by_path(action, name) for action in self._actions)
        if found := next(filter(None, by_input), None):
            yield schema_topics.field_topic(self._rules, self._actions, *found, name)
            return
        for record in self._records.values():
            if field := _get(record.fields, name.removeprefix(f"{fold_name(record.key)}.")):
                yield schema_topics.field_topic(self._rules, self._actions, record, field, None)
        for choices in self._schema.choices.values():
            if name in choices.words:
                yield schema_topics.choices_topic(self._rules, choices, name)

    def _field_by_path(self, action: Action, path: str) -> tuple[RecordType, Field] | None:
        first, *rest = path.split(".")
        node, found = _get(action.nodes, first), None
        kind = node.type if node else None
        for key in rest:
            record = self._schema.records[kind.name] if kind and kind.kind == "record" else None
            if record is None or (field := _get(record.fields, key)) is None:
                return None
            found, kind = (record, field), field.type
        return found

    def _callees(self) -> dict[str, Callee]:
        """A plugin's function is known only where it is called."""
        calls = (
            each for _, whole in everything(self._rules) for each in walk(whole) if isinstance(each, Call)
        )
        return {each.callee.name: each.callee for each in calls} | self._rules.callees

    def _unknown(self, wanted: str, name: str) -> HousebookError:
        if any(fold_title(wanted) in entries for entries in self._schema.catalog.values()):
            suggestion = "It is a catalogue entry: look it up with `housebook catalog`."
        elif name in BUILT_IN_NAMES:
            suggestion = "It is one of the language's own functions, which the manual lists."
        elif match := nearest(name, self._names(name)):
            suggestion = f"Did you mean `{match}`?"
        else:
            suggestion = "`housebook explain`, with no name, lists the actions and options."
        message = f"{self._packs[-1].name} has no fact, rule or anything else called `{shorten(wanted)}`."
        return HousebookError("unknown-name", message, path=wanted, suggestion=suggestion)

    def _names(self, name: str) -> Iterator[str]:
        schema, (owner, dot, _) = self._schema, name.rpartition(".")
        yield from (
            *schema.options,
            *self._records,
            *schema.choices,
            *self._callees(),
            *self._rules.disabled,
            *(["turns"] if self._rules.turns else []),
        )
        for action in self._actions:
            yield from (action.key, *declared_in(action), *action.rules)
        yield from (word for each in schema.choices.values() for word in each.words)
        for key in {key for record in self._records.values() for key in record.fields}:
            path = f"{owner}{dot}{key}"
            is_in_record = owner in schema.records and key in schema.records[owner].fields
            if not dot or is_in_record or any(self._field_by_path(each, path) for each in self._actions):
                yield path


def _get(named: Mapping[str, T], name: str) -> T | None:
    return next((each for key, each in named.items() if fold_name(key) == name), None)
