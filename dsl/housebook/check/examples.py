"""Examples, checked but not yet run."""

from typing import Any

from housebook import limits
from housebook.check.context import over_limit
from housebook.check.literals import INVALID, literal_data, literal_value
from housebook.check.nodes import Nodes
from housebook.check.rules import input_at
from housebook.check.sections import Sections
from housebook.errors import HousebookError
from housebook.model.expressions import Expression
from housebook.model.paths import at_place, with_value
from housebook.model.rules import EffectExpectation, Example
from housebook.model.scalars import read_number
from housebook.model.types import WHOLE, YES_NO
from housebook.syntax import tree


class Examples:
    """All of a pack's examples, within a bound on the work of running them."""

    def __init__(self, sections: Sections) -> None:
        self._sections, self._steps = sections, 0
        self.checked: list[Example] = []

    def add(self, nodes: Nodes, written: list[tree.Example]) -> None:
        for each in written:
            steps_before = nodes.context.steps
            self.checked.append(_ExampleChecker(nodes, self._sections).check(each))
            targets = max((binding.target.place or 1 for binding in each.given), default=1)
            runs = targets * (1 + sum(isinstance(x, tree.EffectExpectation) for x in each.expectations))
            self._steps += runs * nodes.action.steps + nodes.context.steps - steps_before
            if self._steps > limits.EXAMPLE_STEPS:
                message = f"Running the examples could take over {limits.EXAMPLE_STEPS:,} steps."
                raise over_limit(message, each.name.span, "Move some to a pack that extends this one.")


class _ExampleChecker:
    def __init__(self, nodes: Nodes, sections: Sections) -> None:
        self._nodes, self._sections = nodes, sections
        self._context = nodes.context
        self._pack = nodes.context.packs[-1]

    def check(self, written: tree.Example) -> Example:
        for bindings in (written.given, written.using, written.dice):
            self._report_repeats(bindings)
        if not written.expectations:
            self._context.problems.error(
                "failed-example", "This example expects nothing.", written.name.span, "Add an `expect` line."
            )
        return Example(
            title=written.name.text,
            pack=self._pack.name,
            span=written.name.span,
            action=self._nodes.action,
            inputs=self._inputs(written.given),
            options=dict(filter(None, map(self._option, written.using))),
            dice=dict(filter(None, map(self._die, written.dice))),
            expectations=[self._expectation(each) for each in written.expectations],
        )

    def _report_repeats(self, bindings: tuple[tree.Binding, ...]) -> None:
        seen = set()
        for binding in bindings:
            span = binding.target.span
            if span.text.casefold() in seen:
                self._context.problems.error(
                    "duplicate-key", f"`{span.text}` is given twice.", span, "Keep only one."
                )
            seen.add(span.text.casefold())

    def _inputs(self, bindings: tuple[tree.Binding, ...]) -> dict[str, Any]:
        inputs: dict[str, Any] = {}
        # What is given for every target goes in last, when it is known how many there are.
        for binding in sorted(
            bindings, key=lambda each: each.target.place is None and len(each.target.names) > 1
        ):
            if found := input_at(self._nodes, self._pack, binding.target):
                path = at_place(".".join(found[0]), binding.target.place)
                if literal_value(self._context, binding.value, found[1], path) is not INVALID:
                    inputs = with_value(inputs, path, literal_data(binding.value))
        return inputs

    def _option(self, binding: tree.Binding) -> tuple[str, Any] | None:
        name = tree.Name(binding.target.word or binding.target.span.text, binding.target.span)
        if (declared := self._context.options.use(name, self._pack)) is None:
            self._context.unknown("option", name, self._context.options.names(self._pack))
            return None
        value = literal_value(
            self._context, binding.value, self._context.schema.options[declared.key].type, name.text
        )
        return None if value is INVALID else (declared.key, literal_data(binding.value))

    def _die(self, binding: tree.Binding) -> tuple[str, Any] | None:
        name = tree.Name(".".join(each.text for each in binding.target.names), binding.target.span)
        declared = self._nodes.values.use(name, self._pack)
        if declared is None or not isinstance(declared.declaration, tree.Roll):
            self._context.unknown("roll", name, [node.key for node in self._nodes.action.nodes_of("roll")])
            return None
        try:
            data = literal_data(binding.value)
            return at_place(declared.key, binding.target.place), (
                data if isinstance(data, list) else read_number(data, WHOLE, name.text)
            )
        except HousebookError as error:
            error.suggestion = "Give the total that was rolled, or the faces in square brackets."
            self._context.report(error, binding.value.span)
            return None

    def _expectation(
        self, written: tree.Expression | tree.EffectExpectation
    ) -> Expression | EffectExpectation:
        if isinstance(written, tree.Expression):
            return self._nodes.checker(self._pack, in_example=True).expect(written, YES_NO)
        subject = written.subject.text
        if written.verb == "offer" and (offered := self._sections.actions.use(written.subject, self._pack)):
            subject = offered.key
        elif written.verb == "offer":
            self._context.unknown("action", written.subject, self._sections.actions.names(self._pack))
        return EffectExpectation(written.verb, subject, written.wanted, written.span)
