"""One request's odds under each side of a comparison."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from housebook.engine.request import Request
from housebook.errors import HousebookError
from housebook.odds.answer import Answer, Distribution, Round
from housebook.odds.names import Subject
from housebook.ruleset import RuleSet
from housebook.service.differences import Difference, Outcome, differences, outcome_of_odds
from housebook.service.fitting import fitted
from housebook.service.odds import odds_of
from housebook.service.whole_action import WholeAction, fault_in, fault_to_json

_NEVER = Distribution({None: Fraction(1)}, Fraction())
_Progress = Callable[[int, int], None] | None


class Setup(Struct, frozen=True):
    label: str
    rules: RuleSet
    request: Request


class Side(Struct, kw_only=True):
    label: str
    odds: Answer | HousebookError
    effects: dict[str, Distribution] = field(default_factory=dict)
    """The words of each message and offer, and each duration; `nothing` where there is none."""
    before: dict[str, Any] = field(default_factory=dict)
    """What the fields hold at first."""
    still: dict[str, Distribution] = field(default_factory=dict)
    """The fields that neither side changes, which `odds` leaves out."""
    targets: list[str] = field(default_factory=list)
    """The inputs that are marked as targets."""
    left_out: list[str] = field(default_factory=list)
    """The settings of the request that only the other side knows."""
    fault: HousebookError | None = None
    """How the whole action can fail, though the names that were answered cannot."""
    unanswered: list[str] = field(default_factory=list)
    """What nobody asked for by name, and failed or was too large to work out."""

    def of(self) -> dict[str, Distribution]:
        return self.odds.rounds[-1].of if isinstance(self.odds, Answer) else {}

    def effect(self, name: str) -> Distribution:
        return self.effects.get(name, _NEVER)

    def to_json(self) -> dict[str, Any]:
        if isinstance(self.odds, HousebookError):
            return {"error": self.odds.to_json()}
        notes = {key: value for key in ("left_out", "unanswered") if (value := getattr(self, key))}
        return self.odds.to_json() | fault_to_json(self.fault) | notes


class Comparison(Struct, frozen=True):
    number: int
    """The request's place in its file, from 1."""
    title: str
    sides: list[Side]
    varied: dict[str, str]
    is_whole: bool
    """Whether it covers all that the action does, and not just some names."""
    caution: str = ""
    """How the choice of sides may mislead."""

    def answers(self) -> list[Answer]:
        return [each.odds for each in self.sides if isinstance(each.odds, Answer)]

    def failures(self) -> list[HousebookError]:
        return [each.odds for each in self.sides if isinstance(each.odds, HousebookError)]

    def differences(self) -> list[Difference]:
        if len(self.sides) < 2:
            return []
        unanswered = {name for each in self.sides for name in each.unanswered}
        effects = [name for each in self.sides for name in each.effects if name not in unanswered]
        outcomes = [outcome_of_odds(each.odds) for each in self.sides]
        for side, outcome in zip(self.sides, outcomes, strict=True):
            if isinstance(outcome, Outcome):
                outcome.parts.update({("messages", name): side.effect(name) for name in effects})
        return differences(*outcomes)

    def moved_effects(self) -> list[str]:
        return [each.name for each in self.differences() if each.kind == "messages"]

    def shifts(self) -> dict[str, Fraction]:
        """For each name that both sides answer, biggest first."""
        if len(self.answers()) < 2:
            return {}
        one, other = (each.of() for each in self.sides)
        moved = {each.name: each.size for each in self.differences()}
        shifts = {name: moved.get(name, Fraction()) for name in one if name in other}
        return dict(sorted(shifts.items(), key=lambda pair: -pair[1]))

    def is_of_target(self, name: str) -> bool:
        owner = name.partition(".")[0].partition("@")[0]
        return any(owner in each.targets for each in self.sides)

    def size(self) -> Fraction:
        return max((each.size for each in self.differences()), default=Fraction())

    def to_json(self) -> dict[str, Any]:
        effects = {
            name: [
                str(sum(x for text, x in each.effect(name).chances.items() if text is not None))
                for each in self.sides
            ]
            for name in self.moved_effects()
        }
        return {
            "request": self.number,
            **({"varied": self.varied} if self.varied else {}),
            "sides": [each.label for each in self.sides],
            "odds": [each.to_json() for each in self.sides],
            "shift": {name: str(each) for name, each in self.shifts().items()},
            **({"effects": effects} if effects else {}),
        }


def sides_of(
    setups: Sequence[Setup],
    of: Sequence[str],
    repeat: int = 1,
    sample: int | None = None,
    progress: _Progress = None,
) -> list[Side]:
    """Without `of`, of the results, the fields that either side can change, and the effects."""
    asked = [
        _Asked(each, other.rules, repeat, sample) for each, other in zip(setups, setups[::-1], strict=True)
    ]
    wholes = [each.whole for each in asked if each.whole]
    names = of or list(dict.fromkeys(name for each in wholes for name in each.action.results))
    somewhere = {name for name in names for each in wholes if each.known(name)}
    paths = None if of else list(dict.fromkeys(path for each in wholes for path in each.changeable()))
    sides = [each.side(names, somewhere, paths, progress) for each in asked]
    touched = {
        name
        for side in sides
        for name, before in side.before.items()
        if name in side.unanswered or (name in side.of() and list(side.of()[name].chances) != [before])
    }
    # Sides that start from different values end with different ones.
    touched |= {name for name, value in sides[0].before.items() if sides[-1].before.get(name, value) != value}
    for side in sides:
        if isinstance(side.odds, Answer):
            side.still = {name: x for name, x in side.of().items() if name in side.before.keys() - touched}
            side.odds = _without(side.odds, set(side.still))
    return sides


class _Asked:
    def __init__(self, setup: Setup, other: RuleSet, repeat: int, sample: int | None) -> None:
        self._label, self._rules, self._repeat, self._sample = setup.label, setup.rules, repeat, sample
        self._request, self._left_out = fitted(setup.rules, setup.request, other)
        try:
            self.whole: WholeAction | None = WholeAction(setup.rules, self._request)
        except HousebookError:
            self.whole = None

    def side(
        self, names: Sequence[str], somewhere: set[str], paths: list[str] | None, progress: _Progress
    ) -> Side:
        """`somewhere` has the names that some side knows. Any other is a mistake, which asking reports."""
        whole = self.whole
        own = [name for name in names if name not in somewhere or not whole or whole.known(name)]
        try:
            odds = self._ask(own, progress) if own or not whole else self._nothing_asked()
        except HousebookError as error:
            return Side(label=self._label, odds=error, left_out=self._left_out)
        assert whole
        targets = [node.key for node in whole.action.nodes_of("input") if "target" in node.marks]
        side = Side(label=self._label, odds=odds, left_out=self._left_out, targets=targets)
        if paths is not None:
            fields, effects = whole.fields(paths), whole.effects()
            answers = self._whatever_can_be(fields + effects)
            found = {name: each for answer in answers for name, each in answer.rounds[-1].of.items()}
            side.odds = _without(_joined(odds, answers), {each.name for each in effects})
            side.effects = {each.name: found[each.name] for each in effects if each.name in found}
            side.before = whole.before
            side.unanswered = [each.name for each in fields + effects if each.name not in found]
        side.fault = fault_in(self._rules, self._request, self._repeat)
        return side

    def _ask(self, of: Sequence[str] | list[Subject], progress: _Progress = None) -> Answer:
        return odds_of(self._rules, self._request, of, self._repeat, self._sample, progress)

    def _nothing_asked(self) -> Answer:
        assert self.whole
        self.whole.check_refusals()
        return Answer(self.whole.action.key, [Round({}, {})] * self._repeat)

    def _whatever_can_be(self, subjects: list[Subject]) -> list[Answer]:
        """One name that fails must not hide the others."""
        try:
            return [self._ask(subjects)] if subjects else []
        except HousebookError as error:
            if len(subjects) == 1 or error.code == "too-large":
                return []
        half = len(subjects) // 2
        return self._whatever_can_be(subjects[:half]) + self._whatever_can_be(subjects[half:])


def _joined(first: Answer, others: list[Answer]) -> Answer:
    for other in others:
        pairs = zip(first.rounds, other.rounds, strict=True)
        first = replace(other, rounds=[Round(a.of | b.of, b.refused) for a, b in pairs])
    return first


def _without(answer: Answer, names: set[str]) -> Answer:
    kept = ({name: x for name, x in each.of.items() if name not in names} for each in answer.rounds)
    return replace(
        answer, rounds=[Round(of, each.refused) for of, each in zip(kept, answer.rounds, strict=True)]
    )
