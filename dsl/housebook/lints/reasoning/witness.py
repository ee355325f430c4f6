"""A search for a request on which conditions really hold.

It starts from the limits that the prover found. While a condition fails, it follows the failure back
through facts and arithmetic to something that a request can give, and changes that.
"""

from random import Random
from typing import Any

from housebook.engine.program import Program
from housebook.lints.reasoning.definitions import Definitions
from housebook.lints.reasoning.effort import Effort
from housebook.lints.reasoning.formulas import ALWAYS, AllOf, Formula, Limit, Translator
from housebook.lints.reasoning.prover import Limits
from housebook.lints.reasoning.ranges import NUMBERS, Ranges, between, exactly
from housebook.lints.reasoning.reach import VARIES, constant
from housebook.lints.reasoning.trial import (
    FAILS,
    PRESENT,
    Chosen,
    Compiled,
    Place,
    Trial,
    free_place,
    with_choice,
)
from housebook.model.expressions import DiceRead, Expression, Read, applies
from housebook.model.operators import DIVIDED, MINUS, NEGATIVE

Demand = tuple[Expression, bool]
"""A condition, and how it must come out."""

_INVERSE = (MINUS, DIVIDED, NEGATIVE)
_TRIES = 300
_TRIES_BEFORE_STARTING_OVER = 30
_STEPS_PER_TRIAL = 40


class WitnessSearch:
    def __init__(
        self, program: Program, translator: Translator, definitions: Definitions, effort: Effort
    ) -> None:
        self._program, self._translator, self._definitions = program, translator, definitions
        self._scale, self._effort = translator.scale, effort
        self._random = Random(0)
        self._compiled: Compiled = {}

    def find(self, demands: list[Demand], limits: Limits) -> Trial | None:
        start: Chosen = {}
        for limit in limits.values():
            if (place := free_place(self._program, limit.expression)) and place not in start:
                start = with_choice(start, place, self._pick(limit, 1))
        chosen = start
        for attempt in range(1, _TRIES):
            trial = self._trial(chosen)
            if (unmet := _first_unmet(trial, demands)) is None:
                return self._simplified(trial, demands)
            if attempt % _TRIES_BEFORE_STARTING_OVER == 0:
                chosen = start if self._random.random() < 0.5 else {}
            elif change := self._mend(self._translator.test(*unmet), trial):
                chosen = with_choice(chosen, *change)
        return None

    def _trial(self, chosen: Chosen) -> Trial:
        self._effort.spend(_STEPS_PER_TRIAL + self._program.action.steps // 100)
        return Trial(self._program, self._scale, chosen, self._compiled)

    def _simplified(self, trial: Trial, demands: list[Demand]) -> Trial:
        for place in sorted(trial.chosen) * 2:  # Dropping one may free another.
            fewer = {other: value for other, value in trial.chosen.items() if other[: len(place)] != place}
            if place in trial.chosen and _first_unmet(simpler := self._trial(fewer), demands) is None:
                trial = simpler
        return trial

    def _pick(self, limit: Limit, near: Any) -> Any:
        kind = limit.expression.type
        number = limit.allowed.nearest(near if kind.is_numeric else 0)
        return PRESENT if kind.kind == "record" and number in NUMBERS else self._scale.value(number, kind)

    def _holds(self, formula: Formula, trial: Trial) -> bool:
        self._effort.spend()
        if isinstance(formula, Limit):
            return self._number(formula.expression, trial) in formula.allowed
        return (all if isinstance(formula, AllOf) else any)(self._holds(x, trial) for x in formula.parts)

    def _number(self, expression: Expression, trial: Trial) -> Any:
        value = trial.value(expression)
        return float("inf") if value is FAILS else self._scale.number(value, expression.type)

    def _mend(self, formula: Formula, trial: Trial) -> tuple[Place, Any] | None:
        """One change that brings a failing formula closer to holding."""
        if isinstance(formula, Limit):
            return self._mend_limit(formula, trial)
        failing = [each for each in formula.parts if not self._holds(each, trial)]
        if not failing:
            return None
        return self._mend(failing[0] if isinstance(formula, AllOf) else self._random.choice(failing), trial)

    def _mend_limit(self, limit: Limit, trial: Trial) -> tuple[Place, Any] | None:
        now = self._number(limit.expression, trial)
        if place := free_place(self._program, limit.expression):
            return place, self._pick(self._some_of(limit), now if now in NUMBERS else 1)
        if isinstance(read := limit.expression, DiceRead):
            return self._thrown_again(read.roll, trial)
        implied = self._definitions.implied_by(limit)
        if implied is not ALWAYS and not self._holds(implied, trial):
            return self._mend(implied, trial)
        if not (parts := self._parts(limit.expression)):
            return None
        part, sign = self._random.choice(parts)
        is_measurable = limit.expression.type.is_numeric and now in NUMBERS and limit.allowed & NUMBERS
        distance = limit.allowed.nearest(now) - now if is_measurable else self._random.choice((-1, 1))
        return self._mend(self._translator.within(part, self._moved(part, sign * distance, trial)), trial)

    def _thrown_again(self, key: str, trial: Trial) -> tuple[Place, Any] | None:
        written = self._program.action.nodes[key].default
        if written is None or (dice := trial.value(written)) is FAILS:
            return None
        return (key,), dice.throw(self._random.choice).faces

    def _some_of(self, limit: Limit) -> Limit:
        """Always taking the first choice that fits could go round in circles."""
        piece = self._random.choice(limit.allowed.pieces())
        if limit.expression.type.kind == "choice" and piece.is_bounded:
            piece = exactly(self._random.randint(piece.low, piece.high))
        return Limit(limit.term, limit.expression, piece)

    def _moved(self, part: Expression, distance: Any, trial: Trial) -> Ranges:
        """Values of the part that are that far on, or as far as it can go."""
        now = self._number(part, trial)
        possible = self._translator.reach.of(part) & NUMBERS
        if now not in NUMBERS or not part.type.is_numeric or not possible:
            return ~exactly(now) if now in NUMBERS else NUMBERS
        if self._random.random() < 0.3:  # Past a division, or short of a product, the full distance is wrong.
            distance = self._random.choice((1 if distance > 0 else -1, distance * 10))
        if distance > 0:
            return between(min(now + distance, possible.high))
        return between(None, max(now + distance, possible.low))

    def _parts(self, expression: Expression) -> list[tuple[Expression, int]]:
        """What the value is made from, each with the way that it must move for the value to rise."""
        node = self._program.action.nodes.get(expression.key) if isinstance(expression, Read) else None
        if node:
            parts = node.expressions()
            falling = [each.value for each in node.modifiers if each.verb.operator in _INVERSE]
        else:
            parts = list(expression.operands)
            falling = parts[-1:] if applies(expression, *_INVERSE) else []
        return [
            (part, -1 if any(part is each for each in falling) else 1)
            for part in parts
            if constant(part) is VARIES
        ]


def _first_unmet(trial: Trial, demands: list[Demand]) -> Demand | None:
    return next((demand for demand in demands if trial.value(demand[0]) is not demand[1]), None)
