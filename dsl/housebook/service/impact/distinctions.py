"""What a game's own rules tell apart in an action, and which of that a house rule passes over."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from msgspec import Struct

from housebook.model.expressions import (
    Constant,
    Exists,
    Expression,
    FieldRead,
    Is,
    Read,
    as_written,
    conjuncts,
    keys_read,
    place_of,
    walk,
)
from housebook.model.operators import MINUS
from housebook.model.rules import Action, Adjustment, Node, Rule, Rules
from housebook.model.schema import Field, Schema

_MAIN_CHOICES, _FEW_WORDS = 2, 8
_MOST_OUTCOMES = 2
_OFTEN_NEEDED = 3


class Overlooked(Struct, frozen=True):
    """What one rule's condition says nothing of."""

    choices: dict[str, list[str]]
    """By the path of an input or a field, its words."""
    tested: list[tuple[str, str]]
    """Each such path with a word that the game tests it for, the most tested first."""
    facts: list[str]
    """Yes/no facts that its author may have taken to be yes."""
    target: str | None
    """The input marked `target`, if the rule changes it, speaks of it, or makes a result last."""
    last_reached: str | None
    """If it also goes by the size of a result: the field of the target that such a number reaches last."""
    reads_afterwards: bool
    one_sided: list[tuple[str, str]]
    """If it changes figures of two parties alike: each field that it reads of one, and the other's."""
    guards: list[tuple[str, Expression]]
    """Each fact that it changes whose `only when` needs an input that it does not ask for."""
    unasked: list[Expression]
    """In a new action that repeats: what the tracker waits for, and neither the rule nor a refusal tests."""
    unfollowed: list[tuple[str, str, str]]
    """In a new action: a field that it changes, a status that follows from that elsewhere, and where."""


class Distinctions:
    def __init__(self, action: Action, rules: Rules, own: set[str]) -> None:
        self._action, schema = action, rules.schema
        self._consequences = _consequences(rules, own) if action.pack in own else {}
        self._rules = [rule for rule in action.rules.values() if rule.pack not in own]
        facts = [node for node in action.nodes_of("fact") if node.pack not in own]
        self._facts = {node.key: node for node in facts if node.type.kind == "yes_no" and not node.private}
        tests = [*(x.condition for x in self._rules), *(part for x in facts for part in (x.guard, x.start))]
        tested = Counter(path for test in tests for path in sorted(paths_in([test])))
        declared = dict(sorted(_choices_in(action, schema), key=lambda each: -tested[each[0]]))
        self._choices = {path: schema.choices[each.type.name].words for path, each in declared.items()}
        self._tested = [each for each, _ in _words_in(tests).most_common()]
        self._usual = [path for path, each in declared.items() if "usual" in each.marks]
        self._main = [path for path in self._usual if len(self._choices[path]) <= _FEW_WORDS][:_MAIN_CHOICES]
        self._target = target.key if (target := action.marked("target")) else None
        self._statuses = [
            path
            for path, x in declared.items()
            if "status" in x.marks and path.startswith(f"{self._target}.")
        ]
        self._preconditions = self._needed_to_change_the_target()

    def overlooked_by(self, rule: Rule) -> Overlooked:
        action = self._action
        changed = set(changes := changes_by(rule, action))
        named = paths_in([rule.condition])
        spoken = paths_in(each.text for each in action.effects if each.rule.key == rule.key)
        settled = self._settled_by(named)
        outlasts_a_result = _inputs_of(changed) and not named.isdisjoint(action.results)
        target = self._target if outlasts_a_result or self._target in _inputs_of(changed | spoken) else None
        keys = [
            *action.results[:1],
            *(key for name in sorted(named) for key in self._outcomes_of(name)),
            *(self._preconditions if target else ()),
        ]
        facts = (key for key in dict.fromkeys(keys) if key in self._facts and key not in settled)
        fields = {node.key for node in action.nodes_of("field")}
        numbers = {key for key in action.results if action.nodes[key].type.is_numeric}
        choices = [*self._bearing_on(named, changed), *(self._statuses if target else ())]
        return Overlooked(
            choices={path: self._choices[path] for path in choices if path not in settled},
            tested=self._tested,
            # A rule cannot wait for what follows from it.
            facts=[key for key in facts if changed.isdisjoint(action.reached_from({key}))],
            target=target,
            last_reached=self._last_reached() if target and not named.isdisjoint(numbers) else None,
            reads_afterwards=not fields.isdisjoint(keys_read(rule.condition)),
            one_sided=list(self._one_sided(named, changed - fields)),
            guards=[
                (key, guard)
                for key in sorted(changed)
                if type(guard := action.nodes[key].guard) is Exists
                if (path := ".".join(place_of(guard.operands[0]) or ())) in action.nodes and path not in named
            ],
            unasked=self._unasked(named) if action.pack == rule.pack and changed & fields else [],
            unfollowed=[
                (key, status, where)
                for key in sorted(changed & fields)
                for status, where in self._consequences.get(key, {}).items()
                if status not in fields and any(x.verb.operator is MINUS for x in changes[key])
                if not any(x.verb.is_bound for x in changes[key])
            ],
        )

    def _unasked(self, named: set[str]) -> list[Expression]:
        action = self._action
        named = named | paths_in(each.rule.condition for each in action.refusals())
        tested = action.reached_from(named, lambda node: paths_in(node.expressions()))
        tested -= _inputs_of(tested)
        awaited = conjuncts(action.repeats.condition if action.repeats else None)
        return [each for each in awaited if tested.isdisjoint(paths_in([each]))]

    def _bearing_on(self, named: set[str], changed: set[str]) -> Iterator[str]:
        nodes = self._action.nodes
        records = _inputs_of(changed | paths_in(nodes[key].start for key in changed))
        # The default of what it changes, or of a choice that it reads, may go by another choice.
        behind = self._action.reached_from(
            changed | (named & {*self._usual}), lambda node: paths_in([node.start])
        )
        beside = paths_in(x.guard for x in nodes.values() if not changed.isdisjoint(keys_read(x.guard)))
        deciding = behind | beside
        for path in self._choices:
            is_of_a_party = path in self._usual and path.partition(".")[0] in records
            is_deciding = path in deciding and (path in self._usual or "." not in path)
            if path in self._main or is_of_a_party or is_deciding:
                yield path

    def _one_sided(self, named: set[str], changed: set[str]) -> Iterator[tuple[str, str]]:
        nodes = self._action.nodes
        parties = _inputs_of(paths_in(nodes[key].start for key in changed))
        for path, party in product(sorted(named), sorted(parties)):
            owner, dot, key = path.partition(".")
            is_alike = dot and owner in parties and nodes[owner].type == nodes[party].type
            if is_alike and party not in _inputs_of(named):
                yield path, f"{party}.{key}"

    def _last_reached(self) -> str | None:
        fields = (
            node
            for node in self._action.nodes_of("field")
            if node.key.rpartition(".")[0] == self._target and node.type.is_numeric and node.adjustments()
            if node.declared_field and "usual" in node.declared_field.marks
        )
        deepest = max(fields, key=lambda node: node.depth, default=None)
        return deepest.key if deepest else None

    def _needed_to_change_the_target(self) -> list[str]:
        """Facts known before the dice, which several of the game's rules ask for before they change it."""
        fields = (node for node in self._action.nodes_of("field") if node.key.startswith(f"{self._target}."))
        changing = {each.rule.key for node in fields for each in node.adjustments()}
        tests = (rule.condition for rule in self._rules if rule.key in changing)
        needed = Counter(part.key for test in tests for part in conjuncts(test) if type(part) is Read)
        known = {key for key, node in self._facts.items() if not node.random}
        return [key for key, count in needed.most_common() if key in known and count >= _OFTEN_NEEDED]

    def _outcomes_of(self, name: str) -> list[str]:
        """For an input that asks for something, the facts that say how the dice took it."""
        asked = self._action.nodes.get(name)
        if asked is None or asked.kind != "input" or asked.type.kind == "record" or name in self._usual:
            return []
        found = [key for key, x in self._facts.items() if x.random and name in keys_read(x.guard, x.start)]
        return found if len(found) <= _MOST_OUTCOMES else []

    def _settled_by(self, named: set[str]) -> set[str]:
        """These names, and what those that need no dice are defined by."""
        nodes = (self._action.nodes.get(name) for name in named)
        return named | paths_in(
            node.start for node in nodes if node and node.kind == "fact" and not node.random
        )


def _consequences(rules: Rules, own: set[str]) -> dict[str, dict[str, str]]:
    """By field, the choices of its record that the game's rules set by what it is afterwards, and where."""
    found: dict[str, dict[str, str]] = {}
    for action in (each for each in rules.actions.values() if each.pack not in own):
        for node in action.nodes_of("field"):
            if node.type.kind == "choice" and node.declared_field and "status" in node.declared_field.marks:
                for key in sorted(node.reads):
                    if key.rpartition(".")[0] == node.key.rpartition(".")[0]:
                        found.setdefault(key, {}).setdefault(node.key, action.key)
    return found


def changes_by(rule: Rule, action: Action) -> dict[str, list[Adjustment]]:
    found = (
        (key, [x for x in node.adjustments() if x.rule.key == rule.key]) for key, node in action.nodes.items()
    )
    return {key: own for key, own in found if own}


def paths_in(expressions: Iterable[Expression | None]) -> set[str]:
    parts = (each for whole in expressions if whole for each in walk(whole))
    return {".".join(place) for x in parts if isinstance(x, Read | FieldRead) and (place := place_of(x))}


def _words_in(tests: Iterable[Expression | None]) -> Counter[tuple[str, str]]:
    found = (each for whole in tests if whole for each in walk(whole) if type(each) is Is)
    return Counter(
        (".".join(place), word.value)
        for subject, *words in (each.operands for each in found)
        if subject.type.kind == "choice" and (place := place_of(as_written(subject)))
        for word in map(as_written, words)
        if type(word) is Constant
    )


def _inputs_of(paths: Iterable[str]) -> set[str]:
    return {path.partition(".")[0] for path in paths if "." in path}


def _choices_in(action: Action, schema: Schema) -> Iterator[tuple[str, Node | Field]]:
    for node in action.nodes_of("input"):
        fields = schema.records[node.type.name].fields if node.type.kind == "record" else {}
        declared: dict[str, Node | Field] = {f"{node.key}.{key}": each for key, each in fields.items()}
        for path, each in (declared or {node.key: node}).items():
            if each.type.kind == "choice":
                yield path, each
