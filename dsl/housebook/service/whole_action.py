"""Odds of all that an action does beside its results: the fields that it leaves, and what it says."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.model.expressions import Constant, Expression, If, Read
from housebook.model.rules import Adjustment, Effect, Node, Offer, Refusal, Rule
from housebook.model.types import NOTHING, TEXT, YES_NO
from housebook.odds.asking import Question
from housebook.odds.names import Subject, subjects_of
from housebook.odds.plan_action import leniently
from housebook.ruleset import RuleSet, programs_of
from housebook.source import Span

_ACTIONS_SAMPLED, _FEWEST_SAMPLES = 2_000, 20


class WholeAction:
    """Makes subjects that read just what `resolve` would, and so fail just where it would."""

    def __init__(self, rules: RuleSet, request: Request) -> None:
        self._resolution = Resolution(programs_of(rules).named(request.action), request)
        self._resolution.roller.may_roll = False
        self.action = self._resolution.program.action
        self.before: dict[str, Any] = {}
        """What each field that has been asked for holds at first."""

    def known(self, name: str) -> list[Subject]:
        """None for a name that these rules lack."""
        try:
            return subjects_of(self._resolution, [name])
        except HousebookError:
            return []

    def check_refusals(self) -> None:
        self._resolution.check_refusals()

    def changeable(self) -> list[str]:
        return [node.key for node in self.action.nodes_of("field")]

    def fields(self, paths: Iterable[str]) -> list[Subject]:
        return [self._field(subject) for path in paths for subject in self.known(path)]

    def effects(self) -> list[Subject]:
        """Each duration, message and offer, named as written, so that renaming its rule is no change."""
        alike: dict[str, list[Effect]] = {}
        for effect in self.action.effects:
            if not isinstance(effect, Refusal):
                alike.setdefault(_written(effect.span), []).append(effect)
        return list(self._durations()) + [
            subject
            for name, effects in alike.items()
            for subject in self._for_each_target(
                name, [(each.rule, each.text) for each in effects], any(each.per_target for each in effects)
            )
        ]

    def everything(self) -> list[Subject]:
        results = [subject for name in self.action.results for subject in self.known(name)]
        return [*results, *self.fields(self.changeable()), *self.effects(), *self._offered()]

    def _durations(self) -> Iterator[Subject]:
        for node in self.action.nodes_of("field"):
            winners_first = node.sets + (node.first_pass.sets if node.first_pass else [])
            names = {each: _duration(node, each) for each in winners_first}
            for name in dict.fromkeys(filter(None, names.values())):
                values = [(each.rule, _length(each, names[each] == name)) for each in winners_first]
                yield from self._for_each_target(name, values, node.per_target)

    def _offered(self) -> Iterator[Subject]:
        for offer in self.action.effects:
            for path, value in offer.inputs.items() if isinstance(offer, Offer) else ():
                name = f"{'.'.join(path)} for `{offer.rule.key}`"
                yield from self._for_each_target(name, [(offer.rule, value)], offer.per_target)

    def _for_each_target(
        self, name: str, values: list[tuple[Rule, Expression]], is_per_target: bool
    ) -> Iterator[Subject]:
        read = _first_that_applies(values, Constant(NOTHING, values[0][0].span, (), None))
        for frame in self._resolution.frames[: None if is_per_target else 1]:
            place = frame.place if is_per_target else None
            yield Subject(f"{name} @{place}" if place else name, name, place, read, False)

    def _field(self, subject: Subject) -> Subject:
        """A field that was not given is needed only on the dice that change it."""
        first: Expression = leniently(subject.read)
        frame = self._resolution.frames[(subject.place or 1) - 1]
        try:
            self.before[subject.name] = self._resolution.program.compiler.compile(first)(frame)
        except HousebookError:
            self.before[subject.name], first = None, Constant(NOTHING, first.span, (), None)
        if self.before[subject.name] is not None:
            return subject
        if node := self.action.nodes.get(subject.path):
            first = _where_changed(node, first)
        return replace(subject, read=first, is_field=False)


def _written(span: Span) -> str:
    return " ".join(span.text.split())


def _duration(node: Node, setting: Adjustment) -> str | None:
    if (lasts := setting.lasts) is None:
        return None
    end = f"until {lasts} acts" if isinstance(lasts, str) else f"for {_written(lasts.span)} rounds"
    return f"{node.key} = {_written(setting.value.span)} {end}"


def _length(setting: Adjustment, is_wanted: bool) -> Expression:
    if is_wanted and isinstance(setting.lasts, Expression):
        return setting.lasts
    return Constant(YES_NO.or_nothing(), setting.span, (), is_wanted or None)


def _where_changed(node: Node, otherwise: Expression) -> Expression:
    after = Read(node.type, node.span, (), node.key)
    read = _first_that_applies([(each.rule, after) for each in node.adjustments()], otherwise)
    return replace(read, type=node.type.or_nothing())


def _first_that_applies(values: list[tuple[Rule, Expression]], otherwise: Expression) -> Expression:
    for rule, value in reversed(values):
        test = rule.condition
        otherwise = If(TEXT.or_nothing(), rule.span, (test, value, otherwise)) if test else value
    return otherwise


def fault_in(rules: RuleSet, request: Request, repeat: int = 1) -> HousebookError | None:
    """How the action fails on some dice. Repeats, and what is too large to work out, are sampled."""
    programs, seeded = programs_of(rules), replace(request, seed=0)
    if not (subjects := WholeAction(rules, request).everything()):
        return None
    fault = _fault(lambda: Question(programs, seeded, subjects).exact())
    if (fault and fault.code == "too-large") or (not fault and repeat > 1):
        trials = max(_FEWEST_SAMPLES, _ACTIONS_SAMPLED // repeat)
        fault = _fault(lambda: Question(programs, seeded, subjects, repeat).sampled(trials))
    return None if fault and fault.code == "too-large" else fault


def _fault(ask: Callable[[], object]) -> HousebookError | None:
    try:
        ask()
    except HousebookError as error:
        return error
    return None


def fault_to_json(fault: HousebookError | None) -> dict[str, Any]:
    return {"can_fail": fault.to_json()} if fault else {}
