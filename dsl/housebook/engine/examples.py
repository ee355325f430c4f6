"""Running a pack's examples."""

from collections.abc import Iterator

from msgspec import Struct

from housebook.diagnostics import Diagnostic
from housebook.engine.example_failures import Failures
from housebook.engine.failures import MissingRollError
from housebook.engine.program import Programs
from housebook.engine.record import record_of
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.model.expressions import And, Expression, OnTarget, Read, TotalOf, keys_read
from housebook.model.rules import Action, EffectExpectation, Example, Offer


class Outcome(Struct, frozen=True):
    failures: list[Diagnostic]
    applied: frozenset[str]
    """The keys of the rules that the example made apply."""


def run_example(programs: Programs, example: Example) -> Outcome:
    """Expectations may need only the dice that are given. The rest then runs on a fixed seed."""
    failures = Failures(example, programs.compiler)
    try:
        resolution = Resolution(programs.of(example.action), request_of(example))
    except HousebookError as error:
        return Outcome([failures.of_error(error, example.span)], frozenset())
    found = list(_Run(resolution, example, failures).check())
    applied = frozenset(cause.rule.key for frame in resolution.frames for cause, _, _ in frame.trace)
    return Outcome(found, applied)


def request_of(example: Example) -> Request:
    inputs = dict(example.inputs)
    if isinstance(targets := inputs.get(example.action.several or ""), list):
        # `given defense@2 = ...` says nothing of a third target.
        lists = {key: each for key, each in inputs.items() if isinstance(each, list)}
        inputs |= {key: each + [None] * (len(targets) - len(each)) for key, each in lists.items()}
    return Request(example.action.key, inputs, example.options, example.dice, 0)


class _Run:
    def __init__(self, resolution: Resolution, example: Example, failures: Failures) -> None:
        self._resolution = resolution
        self._example = example
        self._failures = failures

    def check(self) -> Iterator[Diagnostic]:
        resolution, example = self._resolution, self._example
        should_finish, span = _runs_to_its_end(example), example.span
        try:
            if should_finish:
                resolution.check_refusals()
            # What must not happen is judged on the whole action, so those come last and may roll.
            for expectation in sorted(example.expectations, key=_is_prohibition):
                span, resolution.roller.may_roll = expectation.span, _is_prohibition(expectation)
                with resolution.working_on(resolution.frames[0]):
                    failure = self._judge(expectation)
                if failure:
                    should_finish = False
                    yield failure
            span, resolution.roller.may_roll = example.span, True
            if should_finish:
                record_of(resolution)
        except HousebookError as error:
            yield self._failures.of_error(error, span)

    def _judge(self, expectation: Expression | EffectExpectation) -> Diagnostic | None:
        frames = self._resolution.frames
        if isinstance(expectation, EffectExpectation):
            return self._judge_effect(expectation)
        if isinstance(expectation, And):
            return next(filter(None, map(self._judge, expectation.operands)), None)
        if len(frames) > 1 and (key := _unplaced(expectation, self._example.action)):
            return self._failures.of_unplaced(key, expectation.span)
        if self._resolution.program.compiler.compile(expectation)(frames[0]):
            return None
        return self._failures.of_test(expectation, frames[0])

    def _judge_effect(self, expectation: EffectExpectation) -> Diagnostic | None:
        found, undecided = self._effects(expectation.verb)
        if expectation.verb == "offer":
            happened = expectation.subject in found
        else:
            happened = any(expectation.subject.casefold() in each.casefold() for each in found)
        if undecided and not happened:
            raise undecided
        return None if happened == expectation.wanted else self._failures.of_effect(expectation, found)

    def _effects(self, verb: str) -> tuple[list[str], MissingRollError | None]:
        """The texts, or actions offered; and a roll that was not given, if more may hang on it."""
        if verb == "refuse":
            return [reason["text"] for reason in self._resolution.refusals()], None
        found, undecided = [], None
        for frame in self._resolution.frames:
            for each in self._resolution.program.effects:
                try:
                    if each.effect.verb == verb and each.applies(frame):
                        found.append(
                            each.effect.action if isinstance(each.effect, Offer) else each.text(frame)
                        )
                except MissingRollError as error:
                    undecided = undecided or error
        return found, undecided


def _is_prohibition(expectation: Expression | EffectExpectation) -> bool:
    return isinstance(expectation, EffectExpectation) and not expectation.wanted


def _runs_to_its_end(example: Example) -> bool:
    """Not so for an example of a refusal, nor for one that only tries tables and functions."""
    effects = [each for each in example.expectations if isinstance(each, EffectExpectation)]
    tests = [each for each in example.expectations if isinstance(each, Expression)]
    if any(each.verb == "refuse" and each.wanted for each in effects):
        return False
    return bool(example.inputs or effects or keys_read(*tests) & example.action.nodes.keys())


def _unplaced(expression: Expression, action: Action) -> str | None:
    """A name in it that differs by target and is written without `@`."""
    if isinstance(expression, Read) and expression.key in action.nodes:
        return expression.key if action.nodes[expression.key].per_target else None
    operands = () if isinstance(expression, OnTarget | TotalOf) else expression.operands
    return next(filter(None, (_unplaced(each, action) for each in operands)), None)
