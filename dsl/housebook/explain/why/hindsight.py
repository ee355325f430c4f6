"""Looking back over a finished resolution. Nothing here rolls a die or touches the record."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from housebook.engine.program import Program
from housebook.engine.resolution import Frame, Resolution
from housebook.errors import HousebookError
from housebook.explain.why.phrases import Phrase, Phrasebook, Telling
from housebook.model.expressions import TARGET_PLACE, And, Expression, Not
from housebook.model.rules import Node, Rule

_BOOKS = WeakKeyDictionary[Program, Phrasebook]()


class Hindsight:
    """What is known for one target. Asking for what was not needed may raise HousebookError."""

    def __init__(self, resolution: Resolution, frame: Frame) -> None:
        program = resolution.program
        resolution.roller.may_roll = False
        self.resolution, self.frame = resolution, frame
        self.rules, self.action = program.rules, program.action
        self.phrase = _BOOKS.setdefault(program, Phrasebook(program.compiler)).of
        self._traced = defaultdict[Node | None, list[tuple[Any, Any]]](list)
        self._read = 0

    @cached_property
    def peers(self) -> list[Hindsight]:
        """One for each target."""
        return [
            self if each is self.frame else Hindsight(self.resolution, each)
            for each in self.resolution.frames
        ]

    def applied_to(self, node: Node | None) -> list[tuple[Any, Any]]:
        """Its adjustments with their amounts; or for None, the messages and offers."""
        for cause, touched, amount in self.frame.trace[self._read :]:
            self._traced[touched].append((cause, amount))
            self._read += 1
        return self._traced.get(node, [])

    def is_guarded(self, node: Node) -> bool:
        return node.guard is not None and not self.phrase(node.guard).value(self.frame)

    def grounds_of(self, rule: Rule) -> Telling:
        """Why its condition holds or fails."""
        telling = Telling(self.frame)
        if rule.condition:
            telling.state(self.phrase(rule.condition))
        return telling

    def failure(self, rule: Rule) -> Telling | None:
        """Why its condition fails, if it is known to."""
        with suppress(HousebookError):
            if rule.condition and not self.phrase(rule.condition).value(self.frame):
                grounds = self.grounds_of(rule)
                if self.exception_to(rule):
                    grounds.statements = {f"an exception holds: {grounds.condition}".removesuffix(": "): None}
                return grounds
        return None

    def exception_to(self, rule: Rule) -> Expression | None:
        """The `disable rule ... when` that stopped a rule whose own condition holds."""
        test = rule.condition if rule.exceptions else None
        with suppress(HousebookError):
            while isinstance(test, And):
                test = next((each for each in test.operands if not self.phrase(each).value(self.frame)), None)
            if isinstance(test, Not) and not self.phrase(test).value(self.frame):
                return next((each for each in rule.exceptions if each.span == test.operands[0].span), None)
        return None

    def name_of(self, node: Node) -> str:
        """As the record has it."""
        if node.stands_for:
            return self.name_of(self.action.nodes[node.stands_for]) + " so far" * node.is_so_far
        is_path = node.kind in ("input", "field")
        return self.resolution.path_at(node.key, self.frame.place) if is_path else self.frame.name_of(node)

    def place_of_term(self, term: Phrase) -> int | None:
        nodes = self.action.nodes
        is_own = any(nodes[key].per_target if key in nodes else key == TARGET_PLACE for key in term.keys)
        return self.frame.place if is_own else None

    def place_of(self, node: Node) -> int | None:
        return self.frame.place if node.per_target else None
