"""A made-up request, run by the real engine. Whatever is not chosen has a default or a plain value."""

from typing import Any

from housebook import limits
from housebook.engine.lookups import Closure
from housebook.engine.program import Program
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.lints.reasoning.scale import Scale
from housebook.model.expressions import TARGET_COUNT, TARGET_PLACE, Expression, place_of
from housebook.model.types import Type

Place = tuple[str, ...]
Chosen = dict[Place, Any]
"""Values for inputs, their fields, rolls and options. A record that is there is PRESENT."""

PRESENT: Any = object()
FAILS: Any = object()


def free_place(program: Program, expression: Expression) -> Place | None:
    """Where a request gives the expression's value, if it can."""
    place = place_of(expression)
    node = program.action.nodes.get(place[0]) if place else None
    return place if node is None or node.kind in ("input", "roll") else None


def with_choice(chosen: Chosen, place: Place, value: Any) -> Chosen:
    """Choosing a field brings its record into being, and choosing a record forgets its fields."""
    kept = {other: each for other, each in chosen.items() if other[: len(place)] != place}
    return kept | {place[:length]: PRESENT for length in range(1, len(place))} | {place: value}


Compiled = dict[int, tuple[Expression, Closure]]
"""By the `id` of each expression, which is kept so that the number stays its own."""


class Trial:
    def __init__(
        self, program: Program, scale: Scale, chosen: Chosen, compiled: Compiled, seed: int = 0
    ) -> None:
        self._program, self._scale, self.chosen, self._compiled = program, scale, chosen, compiled
        named = {place[0]: value for place, value in chosen.items() if len(place) == 1}
        place = named.pop(TARGET_PLACE, 1)
        count = max(named.pop(TARGET_COUNT, 1), place)
        options = {key[1:]: value for key, value in named.items() if key.startswith("$")}
        dice = {node.key: named[node.key] for node in program.action.nodes_of("roll") if node.key in named}
        wanted = {key: node.type for key, node in program.inputs.items() if not node.default or key in named}
        inputs = self._fields(wanted, ())
        if count > 1 and (several := program.action.several):
            one = self._data(program.inputs[several].type, (several,))
            inputs[several] = [one] * min(count, limits.TARGETS + 1)
        request = Request(program.action.key, inputs, options, dice, seed)
        try:
            self.frame: Any = Resolution(program, request).frames[max(place, 1) - 1]
        except HousebookError:
            self.frame = None

    def value(self, expression: Expression) -> Any:
        """FAILS where the engine does, or where the expression is read without the test that guards it."""
        if id(expression) not in self._compiled:
            self._compiled[id(expression)] = (expression, self._program.compiler.compile(expression))
        try:
            return self._compiled[id(expression)][1](self.frame)
        except (HousebookError, TypeError, AttributeError):
            return FAILS

    def failure_of(self, key: str) -> HousebookError | None:
        try:
            self.frame[key]
        except HousebookError as error:
            return error
        return None

    def _fields(self, wanted: dict[str, Type], outer: Place) -> dict[str, Any]:
        given = {key: self._data(kind, (*outer, key)) for key, kind in wanted.items()}
        return {key: data for key, data in given.items() if data is not None or wanted[key].optional}

    def _data(self, kind: Type, place: Place) -> Any:
        if self.chosen.get(place, PRESENT) is not PRESENT:
            return self.chosen[place]
        if kind.kind != "record":
            return self._scale.value(self._scale.every(kind).nearest(10 if kind.is_numeric else 0), kind)
        record = self._program.rules.schema.records[kind.name]
        wanted = {
            key: field.type
            for key, field in record.fields.items()
            if (*place, key) in self.chosen or (key not in record.defaults and field.type.kind != "record")
        }
        return self._fields(wanted, place)
