"""What to ask the actor and each target between the roll and the outcome."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from housebook.check.so_far import so_far_key
from housebook.engine.program import Program
from housebook.engine.request import Request
from housebook.engine.resolution import Frame, Resolution
from housebook.errors import HousebookError
from housebook.model.paths import at_place
from housebook.model.reader import known_key
from housebook.model.rules import Node
from housebook.model.values import PerTarget, to_json
from housebook.ruleset import RuleSet, programs_of
from housebook.service.conditions import may_hold

Json = dict[str, Any]


def questions(rules: RuleSet, request: Request, asked: Collection[str] | None = None) -> Json:
    """With the inputs `asked` so far, the next round of questions. Without, all of the targets' at once."""
    program = programs_of(rules).named(request.action)
    marks = {"target_choice"} if asked is None else {"target_choice", "actor_choice"}
    done = {known_key(each, program.inputs, "input") for each in asked or ()}
    nodes = [node for key, node in program.inputs.items() if node.marks & marks and key not in done]
    survey = _Survey(program, request, nodes)
    found = survey.questions()
    if asked is not None:
        waiting = {each["input"] for each in found}
        found = [each for each in found if not program.inputs[each["input"]].follows & waiting]
    return {"seed": survey.resolution.seed, "questions": found}


class _Survey:
    def __init__(self, program: Program, request: Request, nodes: list[Node]) -> None:
        self._program = program
        self.resolution = Resolution(program, request)
        self._request = replace(request, seed=self.resolution.seed)
        # One trial of each answer serves all the targets, as no target's refusals read another's answer.
        self._trials = {
            node: {value: self._trial(node, value) for value in self._values_of(node)} for node in nodes
        }

    def questions(self) -> list[Json]:
        frames = self.resolution.frames
        of_actor = [node for node in self._trials if "actor_choice" in node.marks]
        of_targets = [node for node in self._trials if node not in of_actor]
        own = self._choices(of_actor, range(len(frames)))
        found = [
            {"target": None, **_question(node, allowed, frames[0]), **self._seen_before(node)}
            for node, allowed in own.items()
        ]
        for index, frame in enumerate(frames):
            choices = self._choices(of_targets, [index])
            if not any([*own.values(), *choices.values()]) and self._is_refused(frame):
                self.resolution.check_refusals()
            with self.resolution.working_on(frame):
                found += [
                    {"target": index + 1, **_question(node, allowed, frame), **self._announced(frame)}
                    for node, allowed in choices.items()
                ]
        return found

    def _choices(self, nodes: list[Node], indexes: Collection[int]) -> dict[Node, list[Any] | None]:
        """Those that any of these targets calls for, with the answers that are refused for none of them."""
        choices: dict[Node, list[Any] | None] = {}
        for node in nodes:
            if any(self._is_due(node, index) for index in indexes):
                allowed = [
                    value
                    for value, trial in self._trials[node].items()
                    if not any(self._is_refused(trial.frames[index]) for index in indexes)
                ]
                if allowed or not self._trials[node]:
                    choices[node] = allowed or None
        return choices

    def _values_of(self, node: Node) -> list[Any]:
        if node.type.kind == "choice":
            return self._program.rules.schema.choices[node.type.name].words
        return [True, False] if node.type.kind == "yes_no" else []

    def _trial(self, node: Node, value: Any) -> Resolution:
        inputs = {
            known_key(written, self._program.inputs, "input"): data
            for written, data in self._request.inputs.items()
        }
        return Resolution(self._program, replace(self._request, inputs=inputs | {node.key: value}))

    def _is_due(self, node: Node, index: int) -> bool:
        given = self.resolution.inputs
        is_open = node.key not in given or (
            type(given[node.key]) is PerTarget and given[node.key][index] is None
        )
        return is_open and may_hold(node.shown, self._program, self.resolution.frames[index])

    def _is_refused(self, frame: Frame) -> bool:
        for refusal in self._program.refusals:
            with suppress(HousebookError):
                if refusal.applies(frame):
                    return True
        return False

    def _announced(self, frame: Frame) -> Json:
        action = self._program.action
        announced = [node for node in action.nodes.values() if "announced" in node.marks]
        facts = {node.key: to_json(frame[node.key]) for node in announced if node.kind == "fact"}
        # A roll that the outcome never reads would be a number with no meaning, so none is forced.
        for result in action.results:
            with suppress(HousebookError):
                frame[result]
        made = self.resolution.roller.made
        rolls = [
            made[name] | {"name": node.key} for node in announced if (name := frame.name_of(node)) in made
        ]
        return {"facts": facts, "rolls": rolls}

    def _seen_before(self, asked: Node) -> Json:
        """Only what deciding to ask has worked out, so a choice that comes before a roll never sees it."""
        action, fresh = self._program.action, Resolution(self._program, self._request)
        told = [node.key for node in action.nodes_of("fact") if "announced" in node.marks]
        shown = [key for key in [*action.results, *told] if "secret" not in action.nodes[key].marks]
        open_rolls = [node for node in action.nodes_of("roll") if "secret" not in node.marks]
        facts, rolls = {}, set[str]()
        for frame in fresh.frames:
            may_hold(asked.shown, self._program, frame)
            rolls.update(map(frame.name_of, open_rolls))
            for key in shown:
                if (known := so_far_key(key)) in frame or (known := key) in frame:
                    facts[at_place(key, frame.place) if frame.place else key] = to_json(frame[known])
        return {"facts": facts, "rolls": [roll for name, roll in fresh.roller.made.items() if name in rolls]}


def _question(node: Node, choices: list[Any] | None, frame: Frame) -> Json:
    default = None if node.default is None else to_json(frame[node.key])
    return {"input": node.key, "description": node.description, "choices": choices, "default": default}
