"""What to ask each target between the attacker's roll and the outcome."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from housebook.engine.program import Program
from housebook.engine.request import Request
from housebook.engine.resolution import Frame, Resolution
from housebook.errors import HousebookError
from housebook.model.reader import known_key
from housebook.model.rules import Node
from housebook.model.values import to_json
from housebook.ruleset import RuleSet, programs_of
from housebook.service.conditions import may_hold

Json = dict[str, Any]


def questions(rules: RuleSet, request: Request) -> Json:
    survey = _Survey(programs_of(rules).named(request.action), request)
    asked = [
        question for place in range(len(survey.resolution.frames)) for question in survey.of_target(place)
    ]
    return {"seed": survey.resolution.seed, "questions": asked}


class _Survey:
    def __init__(self, program: Program, request: Request) -> None:
        self._program = program
        self._request = request
        self.resolution = Resolution(program, request)
        # One trial of each answer serves all the targets, as no target's refusals read another's answer.
        self._trials = {
            node: {value: self._trial(node, value) for value in self._values_of(node)}
            for node in program.inputs.values()
            if "target_choice" in node.marks
        }

    def of_target(self, index: int) -> list[Json]:
        frame = self.resolution.frames[index]
        choices = {
            node: [value for value, trial in trials.items() if not self._is_refused(trial.frames[index])]
            for node, trials in self._trials.items()
            if self._is_open(node, index) and may_hold(node.shown, self._program, frame)
        }
        if not any(choices.values()) and self._is_refused(frame):
            self.resolution.check_refusals()
        with self.resolution.working_on(frame):
            return [
                {"target": index + 1, **_question(node, allowed or None, frame), **self._announced(frame)}
                for node, allowed in choices.items()
                if allowed or not self._trials[node]
            ]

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

    def _is_open(self, node: Node, index: int) -> bool:
        given = self.resolution.inputs.get(node.key, [None] * (index + 1))
        return isinstance(given, list) and given[index] is None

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


def _question(node: Node, choices: list[Any] | None, frame: Frame) -> Json:
    default = None if node.default is None else to_json(frame[node.key])
    return {"input": node.key, "description": node.description, "choices": choices, "default": default}
