"""The questions that lints ask about one action."""

from collections.abc import Iterator

from housebook.engine.program import Programs
from housebook.lints.reasoning.definitions import Definitions
from housebook.lints.reasoning.effort import Effort, OutOfEffortError
from housebook.lints.reasoning.formulas import Formula, Translator, all_of
from housebook.lints.reasoning.overlaps import Box, overlaps
from housebook.lints.reasoning.prover import Prover
from housebook.lints.reasoning.ranges import EMPTY
from housebook.lints.reasoning.reach import Reach
from housebook.lints.reasoning.scale import Scale
from housebook.lints.reasoning.trial import PRESENT, Trial
from housebook.lints.reasoning.witness import WitnessSearch
from housebook.model.expressions import Expression, place_of
from housebook.model.rules import Action
from housebook.model.values import spell
from housebook.words import listing

Conditions = list[Expression | None]
"""None is the condition of a rule without one: it always holds."""

_STEPS_PER_PROOF = 10_000
_STEPS_PER_SEARCH = 40_000
_MOST_VALUES_SHOWN = 8


class Reasoner:
    def __init__(self, action: Action, programs: Programs, scale: Scale, effort: Effort) -> None:
        self._action, self._programs, self._effort = action, programs, effort
        self.reach = Reach(action.nodes, scale)
        self.translator = Translator(self.reach, scale, effort)
        self._definitions = Definitions(action.nodes, self.translator)
        self._prover = Prover(self._definitions, effort)
        self._shallow_prover = Prover(None, effort)
        self.refusals: Conditions = [each.rule.condition for each in action.refusals()]

    def contradict(self, holding: Conditions, failing: Conditions | None = None) -> bool:
        """Whether the conditions clash as written, whatever any pack makes of the facts that they read."""
        return self._disproves(self._shallow_prover, holding, failing or [])

    def rules_out(self, holding: Conditions, failing: Conditions | None = None) -> bool:
        """Whether it is certain that no request makes all of `holding` true and all of `failing` false."""
        failing = failing or []
        return self.contradict(holding, failing) or self._disproves(self._prover, holding, failing)

    def case_of(self, holding: Conditions, failing: Conditions) -> Trial | None:
        """A request on which the engine finds them so, and which it does not refuse."""
        # Most questions are settled without the refusals, which are many.
        if self.rules_out(holding, failing) or None in (failing := failing + self.refusals):
            return None
        demands = [(each, True) for each in holding if each] + [(each, False) for each in failing if each]
        search = WitnessSearch(
            self._programs.of(self._action), self.translator, self._definitions, self._effort
        )
        self._effort.begin_question(_STEPS_PER_PROOF)
        try:
            limits = self._prover.satisfy(self._formula(holding, failing))
        except OutOfEffortError:
            limits = {}
        self._effort.begin_question(_STEPS_PER_SEARCH)
        try:
            return None if limits is None else search.find(demands, limits)
        except OutOfEffortError:
            return None

    def pairs_that_may_meet(self, conditions: Conditions) -> Iterator[tuple[int, int]]:
        return overlaps(list(map(self._box, conditions)), self._effort)

    def _box(self, condition: Expression | None) -> Box:
        self._effort.begin_question(_STEPS_PER_PROOF)
        try:
            forced = self._shallow_prover.forced_by(self.translator.test(condition))
        except OutOfEffortError:
            return {}
        return {-1: EMPTY} if forced is None else {term: each.allowed for term, each in forced.items()}

    def _disproves(self, prover: Prover, holding: Conditions, failing: Conditions) -> bool:
        self._effort.begin_question(_STEPS_PER_PROOF)
        try:
            return prover.satisfy(self._formula(holding, failing)) is None
        except OutOfEffortError:
            return False

    def _formula(self, holding: Conditions, failing: Conditions) -> Formula:
        test = self.translator.test
        return all_of([*map(test, holding), *(test(each, False) for each in failing)])


def case_in_words(trial: Trial, conditions: Conditions) -> str:
    """The values that the conditions name, and what else the request had to give."""
    named = {
        ".".join(place): trial.value(each) for each in _names_in(conditions) if (place := place_of(each))
    }
    values = named | {".".join(place): value for place, value in trial.chosen.items() if value is not PRESENT}
    phrases = [
        _phrase(name.lstrip("$"), value) for name, value in values.items() if type(value) is not object
    ]
    return f"when {listing(phrases[:_MOST_VALUES_SHOWN], 'and')}" if phrases else "every time"


def _names_in(expressions: Conditions) -> Iterator[Expression]:
    for each in filter(None, expressions):
        if not place_of(each):
            yield from _names_in(list(each.operands))
        elif each.type.optional or each.type.kind != "record":
            yield each


def _phrase(name: str, value: object) -> str:
    return f"{name} exists" if isinstance(value, dict) else f"{name} is {spell(value)}"
