"""A plan read against one set of rules: each value is typed once, before the first trial."""

from collections import Counter, defaultdict
from itertools import product
from math import prod
from typing import Any

from msgspec import Struct

from housebook import limits
from housebook.engine.program import Program, Programs
from housebook.engine.request import read_inputs, read_options
from housebook.errors import HousebookError
from housebook.fights.order import TurnRules
from housebook.fights.plan import Line, Member, Plan, within
from housebook.fights.running import Running, read_running
from housebook.fights.steps import Step
from housebook.fights.tailoring import changed_by
from housebook.model.reader import known_key
from housebook.model.rules import Action, Node
from housebook.model.types import Type
from housebook.model.values import PerTarget, Record, spell
from housebook.words import shorten


class Move(Struct, eq=False):
    """A line of `does`."""

    path: str
    step: Step
    actor: str
    """The input that takes whoever does it."""
    target: str | None
    fixed: dict[str, Any]
    gear: dict[str, int]
    """For each input that is a record, its place in the combatant's gear."""


class Kind(Struct, eq=False):
    """One entry of a side, which all its copies share."""

    path: str
    name: str
    side: int
    stats: Record
    gear: list[Record]
    moves: list[Move]
    answers: dict[Step, list[dict[str, Any]]]
    """For each action, what to try as its target, best first."""
    aims_at_random: bool
    running: list[Running]


_Pairing = tuple[Move | Kind, Kind | None]
"""A move and its target, or whoever the opening action is run on."""
RUNS_BEFORE_TAILORING = 40
_MOST_TAILORED = 200


class Roster:
    def __init__(self, programs: Programs, plan: Plan) -> None:
        self.turns = turn_rules(programs, plan.options)
        self.sides, self.max_rounds = list(plan.sides), plan.max_rounds
        self._programs, self._steps = programs, {self.turns.declared.opening.action: self.turns.opening}
        self.opening = self.turns.opening
        self.repeating = [(self._step(action), slot.key) for action, slot in self._repeating()]
        members = [(side, each) for side, listed in enumerate(plan.sides.values()) for each in listed]
        self.kinds = [self._kind(side, member) for side, member in members]
        for kind, (_, member) in zip(self.kinds, members, strict=True):
            with within(f"{member.path}.answers", f"{kind.name}: "):
                kind.answers = self._answers(member)
        everyone = [
            kind for kind, (_, each) in zip(self.kinds, members, strict=True) for _ in range(each.count)
        ]
        self.fighters = list(zip(_numbered([kind.name for kind in everyone]), everyone, strict=True))
        places = defaultdict[str, list[int]](list)
        for place, (name, kind) in enumerate(self.fighters):
            for each in {name, kind.name}:
                places[each].append(place)
        for kind, (_, member) in zip(self.kinds, members, strict=True):
            with within(f"{member.path}.lasts", f"{kind.name}: "):
                kind.running = self._running(kind, member, places)
        ending = {(each.owner.key, each.path[-1]) for kind in self.kinds for each in kind.running}
        self._changing = changed_by(self._steps) | ending
        self._runs, self._tailored = Counter[_Pairing](), dict[_Pairing, Step]()

    def quickest(self, step: Step, deed: Move | Kind, foe: Kind | None, inputs: dict[str, Any]) -> Step:
        """The step, or one that is tailored to this pairing once it has been met often enough to pay."""
        if found := self._tailored.get(pairing := (deed, foe)):
            return found
        if len(self._tailored) < _MOST_TAILORED:
            self._runs[pairing] += 1
            if self._runs[pairing] > RUNS_BEFORE_TAILORING:
                asked = foe.answers[step][0] if foe else ()
                self._tailored[pairing] = step.tailored(inputs, asked, self._changing)
        return step

    def _step(self, action: Action) -> Step:
        if action not in self._steps:
            self._steps[action] = self.turns.step(action)
        return self._steps[action]

    def _is_combatant(self, node: Node) -> bool:
        return (node.type.kind, node.type.name) == ("record", self.turns.declared.record)

    def _repeating(self) -> list[tuple[Action, Node]]:
        rules = self._programs.rules
        actions = sorted(rules.actions.values(), key=lambda each: (rules.packs.index(each.pack), each.key))
        slots = ((each, each.marked("target") or each.marked("actor")) for each in actions if each.repeats)
        return [(action, slot) for action, slot in slots if slot and self._is_combatant(slot)]

    def _kind(self, side: int, member: Member) -> Kind:
        reader, wanted = self._programs.rules.reader, Type("record", self.turns.declared.record)
        with within(member.path, f"{shorten(self.sides[side])}: "):
            stats = reader.read(member.stats, wanted, "stats")
        name = member.name or _name_of(stats) or self.sides[side]
        kind = Kind(member.path, name, side, stats, [], [], {}, member.aims_at == "random", [])
        for line in member.does:
            with within(line.path, f"{shorten(name)}: "):
                kind.moves.append(self._move(kind, line))
        return kind

    def _move(self, kind: Kind, line: Line) -> Move:
        program = self._programs.named(line.action)
        slots = [node for mark in ("actor", "target") if (node := program.action.marked(mark))]
        if not slots or not all(map(self._is_combatant, slots)):
            record = self.turns.declared.record
            message = (
                f"`{program.action.key}` cannot take a turn: its actor and its target must be a {record}."
            )
            raise HousebookError("wrong-kind", message, path="action")
        with within("inputs"):
            given = _single_inputs(program, line.inputs, slots)
        gear = {
            key: _place_in(kind.gear, value, program.inputs[key], kind.moves)
            for key, value in given.items()
            if type(value) is Record
        }
        for earlier in reversed(kind.moves):
            for key, place in earlier.gear.items():
                node = program.inputs.get(key)
                if node and node.default is None and node.type == earlier.step.program.inputs[key].type:
                    gear.setdefault(key, place)
        fixed = {key: value for key, value in given.items() if key not in gear}
        target = slots[1].key if len(slots) > 1 and slots[1] is not slots[0] else None
        return Move(line.path, self._step(program.action), slots[0].key, target, fixed, gear)

    def _running(self, kind: Kind, member: Member, places: dict[str, list[int]]) -> list[Running]:
        schema, record = self._programs.rules.schema, self.turns.declared.record
        gear = {
            key: (place, move.step.program.inputs[key].type.name)
            for move in reversed(kind.moves)
            for key, place in move.gear.items()
        }
        return [read_running(schema, *each, record, gear, places) for each in member.lasts.items()]

    def _answers(self, member: Member) -> dict[Step, list[dict[str, Any]]]:
        rules = self._programs.rules
        askable = {node.key for action in rules.actions.values() for node in _questions(action)}
        written = {known_key(key, askable, "input"): values for key, values in member.answers.items()}
        if prod(len(values) + 1 for values in written.values()) > limits.FIGHT_ANSWERS:
            raise HousebookError("limit", f"These answers combine in over {limits.FIGHT_ANSWERS} ways.")
        found = {}
        for action, step in self._steps.items():
            choices = [
                [
                    *({node.key: rules.reader.read(each, node.type, node.key)} for each in written[node.key]),
                    {},
                ]
                for node in _questions(action)
                if node.key in written
            ]
            found[step] = [{k: v for part in parts for k, v in part.items()} for parts in product(*choices)]
        return found


def turn_rules(programs: Programs, options: dict[str, Any]) -> TurnRules:
    declared = programs.rules.turns
    return TurnRules(
        programs, read_options(programs.of(declared.opening.action), options) if declared else {}
    )


def _questions(action: Action) -> list[Node]:
    """Each after those that it follows."""
    asked = [node for node in action.nodes_of("input") if "target_choice" in node.marks]
    return sorted(asked, key=lambda node: (len(node.follows), node.key))


def _name_of(record: Record) -> str | None:
    name = record.given.get("name")
    return name.strip() if isinstance(name, str) else None


def _single_inputs(program: Program, inputs: dict[str, Any], slots: list[Node]) -> dict[str, Any]:
    for written in inputs:
        if (node := program.inputs[known_key(written, program.inputs, "input")]) in slots:
            message = f"The fight itself says who the {node.key} is."
            raise HousebookError("bad-request", message, path=written, suggestion="Leave it out.")
    given = read_inputs(program, inputs)[0]
    assert PerTarget not in map(type, given.values())  # Without a list of targets, a list is refused.
    return given


def _place_in(gear: list[Record], item: Record, node: Node, moves: list[Move]) -> int:
    """Lines that name the same thing share it, so that one can reload what another has emptied."""
    for move in moves:
        for key, place in move.gear.items():
            known, is_alike = gear[place], move.step.program.inputs[key].type.name == node.type.name
            if is_alike and (known == item or (_name_of(item) and _name_of(item) == _name_of(known))):
                for field in known.given.keys() & item.given.keys():
                    if known[field] != item[field]:
                        raise HousebookError(
                            "conflict",
                            f"{_name_of(item)} has {field} {spell(item[field])} here, "
                            f"but {spell(known[field])} on an earlier line.",
                            path=f"inputs.{node.key}",
                            suggestion="Leave it out here to use the same one, or give it another `name`.",
                        )
                gear[place] = Record(known, known.given | item.given)
                return place
    gear.append(item)
    return len(gear) - 1


def _numbered(names: list[str]) -> list[str]:
    """Namesakes are counted from 1, past any number that somebody already has."""
    counts, last = Counter(names), Counter[str]()
    taken, found = {name for name in names if counts[name] == 1}, []
    for name in names:
        own = name
        while counts[name] > 1 and (own == name or own in taken):
            last[name] += 1
            own = f"{name} {last[name]}"
        taken.add(own)
        found.append(own)
    return found
