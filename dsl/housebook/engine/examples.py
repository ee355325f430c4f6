"""Running a pack's examples."""

from msgspec import Struct

from housebook.diagnostics import Diagnostic, Note
from housebook.engine.failures import MissingRollError
from housebook.engine.program import CompiledEffect, Programs
from housebook.engine.record import record_of
from housebook.engine.request import Request
from housebook.engine.resolution import Frame, Resolution
from housebook.errors import HousebookError
from housebook.model.expressions import Constant, Expression, OnTarget, Operation, keys_read, walk
from housebook.model.rules import Adjustment, EffectExpectation, Example
from housebook.model.values import spell
from housebook.source import Span
from housebook.words import listing

_MOST_STEPS = 12


class Outcome(Struct, frozen=True):
    failures: list[Diagnostic]
    applied: frozenset[str]
    """The keys of the rules that the example made apply."""


def run_example(programs: Programs, example: Example) -> Outcome:
    """Expectations may need only the dice that are given. The rest then runs on a fixed seed."""
    run = _Run(programs, example)
    try:
        run.check()
    except HousebookError as error:
        run.fail_with(error, example.span)
    frames = run.resolution.frames if run.resolution else []
    return Outcome(run.failures, frozenset(cause.rule.key for frame in frames for cause, _, _ in frame.trace))


class _Run:
    def __init__(self, programs: Programs, example: Example) -> None:
        self._example = example
        self._program = programs.of(example.action)
        self.resolution: Resolution | None = None
        self.failures: list[Diagnostic] = []

    def check(self) -> None:
        example = self._example
        self.resolution = resolution = Resolution(self._program, self._request())
        resolution.roller.may_roll = False
        wanted = [each for each in example.expectations if isinstance(each, EffectExpectation)]
        is_refused = any(each.verb == "refuse" and each.wanted for each in wanted)
        tests = [each for each in example.expectations if isinstance(each, Expression)]
        runs_action = bool(example.inputs or wanted or keys_read(*tests) & example.action.nodes.keys())
        if runs_action and not is_refused:
            resolution.check_refusals()
        for expectation in example.expectations:
            try:
                with resolution.working_on(resolution.frames[0]):
                    self._expect(resolution, expectation)
            except HousebookError as error:
                self.fail_with(error, expectation.span)
                return
        resolution.roller.may_roll = True
        if runs_action and not is_refused and not self.failures:
            record_of(resolution)

    def _request(self) -> Request:
        example, inputs = self._example, dict(self._example.inputs)
        if isinstance(targets := inputs.get(example.action.several or ""), list):
            # `given defense@2 = ...` says nothing of a third target.
            inputs |= {
                key: each + [None] * (len(targets) - len(each))
                for key, each in inputs.items()
                if isinstance(each, list)
            }
        return Request(example.action.key, inputs, example.options, example.dice, 0)

    def _expect(self, resolution: Resolution, expectation: Expression | EffectExpectation) -> None:
        if isinstance(expectation, EffectExpectation):
            self._expect_effect(resolution, expectation)
        elif isinstance(expectation, Operation) and expectation.operator == "and":
            before = len(self.failures)
            for part in expectation.operands:
                if len(self.failures) == before:
                    self._expect(resolution, part)
        elif resolution.targets and resolution.targets > 1 and (key := self._unplaced(expectation)):
            self._fail(
                f"there are several targets, so `{key}` could mean any.",
                expectation.span,
                f"Add @1 after `{key.partition('.')[0]}`.",
            )
        elif not self._program.compiler.compile(expectation)(resolution.frames[0]):
            self._fail_test(resolution.frames[0], expectation)

    def _unplaced(self, expression: Expression) -> str | None:
        if isinstance(expression, OnTarget):
            return None
        node = (
            self._example.action.nodes.get(getattr(expression, "key", ""))
            if not expression.operands
            else None
        )
        return (
            node.key
            if node and node.per_target
            else next(filter(None, map(self._unplaced, expression.operands)), None)
        )

    def _expect_effect(self, resolution: Resolution, expectation: EffectExpectation) -> None:
        undecided: MissingRollError | None = None
        found = [reason["text"] for reason in resolution.refusals()] if expectation.verb == "refuse" else []
        for frame in resolution.frames:
            for each in self._program.effects:
                try:
                    found += (
                        [_subject(each, frame)]
                        if each.effect.verb == expectation.verb and each.applies(frame)
                        else []
                    )
                except MissingRollError as error:
                    undecided = undecided or error
        subject = expectation.subject
        happened = (
            subject in found
            if expectation.verb == "offer"
            else any(subject.casefold() in each.casefold() for each in found)
        )
        if undecided and expectation.wanted and not happened:
            raise undecided
        if undecided and not expectation.wanted and not happened:
            # What is not said must hold for the whole action, so the other dice are rolled.
            resolution.roller.may_roll = True
            self._expect_effect(resolution, expectation)
            resolution.roller.may_roll = False
        elif happened != expectation.wanted:
            actual = listing((f'"{each}"' for each in found), "and") if found else "nothing"
            past = {"say": "said", "refuse": "refused with", "offer": "offered"}[expectation.verb]
            self._fail(f"the rules {past} {actual}.", expectation.span, "Correct the rule, or the example.")

    def _fail_test(self, frame: Frame, test: Expression) -> None:
        inner = test.operands[0] if isinstance(test, Operation) and test.operator == "not" else test
        is_comparison = isinstance(inner, Operation) and inner.operator not in ("and", "or", "if")
        parts = [_unwrapped(each) for each in (inner.operands if is_comparison else (inner,))]
        values = [
            f"{each.span.text} is {spell(self._program.compiler.compile(each)(frame))}"
            for each in parts
            if not isinstance(each, Constant)
        ]
        message = f"expected {test.span.text}, but {listing(values, 'and') if values else 'it is not so'}."
        place = next((each.place for each in walk(test) if isinstance(each, OnTarget)), None)
        steps = self._steps(frame.of_target(place) if place else frame, test)
        self._fail(message, test.span, f"Correct the rule, or the example.{steps}")

    def _steps(self, frame: Frame, test: Expression) -> str:
        """The values on the way to the test, nearest first, with the rules that made them."""
        nodes = self._example.action.nodes
        keys = sorted(keys_read(test) & nodes.keys())
        for key in keys:
            keys += sorted(
                each for each in nodes[key].reads if each in frame and each in nodes and each not in keys
            )
        lines = []
        for key in [key for key in keys if key in frame and nodes[key].kind != "input"][:_MOST_STEPS]:
            rules = [
                f"{cause.rule.key}: {cause.verb.replace('_', ' ')} {spell(value)}"
                for cause, node, value in frame.trace
                if node is nodes[key] and isinstance(cause, Adjustment)
            ]
            lines.append(
                f"\n          {key} = {spell(frame[key])}" + (f"  ({'; '.join(rules)})" if rules else "")
            )
        return f" The steps, from the last:{''.join(lines)}" if lines else ""

    def fail_with(self, error: HousebookError, span: Span) -> None:
        if isinstance(error, MissingRollError):
            self._fail(
                f"it depends on {error.name}, which it does not give.",
                span,
                f"Add `dice {error.name} = ...`.",
            )
        elif error.code == "refused":
            self._fail(
                f"the action is refused. {error.message}",
                span,
                'If that is right, write `expect to refuse "..."`.',
            )
        else:
            self._fail(
                error.message, span, error.suggestion or "Correct the rule, or what the example gives."
            )

    def _fail(self, reason: str, span: Span, help: str, notes: tuple[Note, ...] = ()) -> None:
        message = f'The example "{self._example.title}" fails: {reason}'
        self.failures.append(Diagnostic("failed-example", message, span, help, notes))


def _subject(compiled: CompiledEffect, frame: Frame) -> str:
    return compiled.effect.action or str(compiled.text(frame))


def _unwrapped(expression: Expression) -> Expression:
    is_wrapper = isinstance(expression, Operation) and expression.operator in ("rank", "fold", "without_unit")
    return expression.operands[0] if is_wrapper else expression
