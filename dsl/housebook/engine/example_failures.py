"""How a failing example is reported: what was expected, what happened, and the steps between."""

from housebook.diagnostics import Diagnostic
from housebook.engine.closures import Compiler
from housebook.engine.failures import MissingRollError
from housebook.engine.resolution import Frame
from housebook.errors import HousebookError
from housebook.model.expressions import (
    Constant,
    Exists,
    Expression,
    Is,
    Not,
    OnTarget,
    Order,
    as_written,
    keys_read,
    walk,
)
from housebook.model.rules import Adjustment, EffectExpectation, Example, Node
from housebook.model.values import spell
from housebook.source import Span
from housebook.words import listing

_MOST_STEPS = 12
_DID = {"say": "said", "refuse": "refused with", "offer": "offered"}
_REMEDY = "Correct the rule, or the example."


class Failures:
    def __init__(self, example: Example, compiler: Compiler) -> None:
        self._example = example
        self._compiler = compiler

    def of_test(self, test: Expression, frame: Frame) -> Diagnostic:
        parts = [each for each in _compared(test) if not isinstance(each, Constant)]
        values = [f"{each.span.text} is {spell(self._compiler.compile(each)(frame))}" for each in parts]
        reason = f"expected {test.span.text}, but {listing(values or ['it is not so'], 'and')}."
        place = next((each.place for each in walk(test) if isinstance(each, OnTarget)), None)
        frame = frame.of_target(place) if place else frame
        steps = "".join(f"\n          {_step(node, frame)}" for node in self._on_the_way(test, frame))
        return self._failure(
            reason, test.span, f"{_REMEDY} The steps, from the last:{steps}" if steps else _REMEDY
        )

    def of_effect(self, expectation: EffectExpectation, found: list[str]) -> Diagnostic:
        actual = listing([f'"{each}"' for each in found] or ["nothing"], "and")
        return self._failure(f"the rules {_DID[expectation.verb]} {actual}.", expectation.span, _REMEDY)

    def of_unplaced(self, key: str, span: Span) -> Diagnostic:
        remedy = f"Add @1 after `{key.partition('.')[0]}`."
        return self._failure(f"there are several targets, so `{key}` could mean any.", span, remedy)

    def of_error(self, error: HousebookError, span: Span) -> Diagnostic:
        reason, remedy = error.message, error.suggestion or "Correct the rule, or what the example gives."
        if isinstance(error, MissingRollError):
            reason = f"it depends on {error.name}, which it does not give."
            remedy = f"Add `dice {error.name} = ...`."
        elif error.code == "refused":
            reason = f"the action is refused. {error.message}"
            remedy = 'If that is right, write `expect to refuse "..."`.'
        return self._failure(reason, span, remedy)

    def _failure(self, reason: str, span: Span, remedy: str) -> Diagnostic:
        return Diagnostic(
            "failed-example", f'The example "{self._example.title}" fails: {reason}', span, remedy
        )

    def _on_the_way(self, test: Expression, frame: Frame) -> list[Node]:
        """The values that were worked out for the test, nearest first."""
        nodes = self._example.action.nodes
        worked_out = {key for key in frame if key in nodes and nodes[key].kind != "input"}
        keys = sorted(keys_read(test) & worked_out)
        for key in keys:
            if len(keys) < _MOST_STEPS:
                keys += sorted((nodes[key].reads & worked_out) - set(keys))
        return [nodes[key] for key in keys[:_MOST_STEPS]]


def _compared(test: Expression) -> list[Expression]:
    """The parts of a test whose values show why it failed."""
    if isinstance(test, Not):
        return _compared(test.operands[0])
    return list(map(as_written, test.operands)) if isinstance(test, Is | Order | Exists) else [test]


def _step(node: Node, frame: Frame) -> str:
    rules = [
        f"{cause.rule.key}: {cause.verb.name.replace('_', ' ')} {spell(value)}"
        for cause, touched, value in frame.trace
        if touched is node and isinstance(cause, Adjustment)
    ]
    return f"{node.key} = {spell(frame[node.key])}" + (f"  ({'; '.join(rules)})" if rules else "")
