"""One action, compiled once and run many times."""

from functools import cached_property
from typing import Any

from msgspec import Struct

from housebook.engine.closures import Compiler
from housebook.engine.facts import compile_fact, condition_of
from housebook.engine.failures import MissingValueError
from housebook.engine.lookups import Closure
from housebook.model.expressions import TARGET_COUNT, TARGET_PLACE
from housebook.model.reader import known_key
from housebook.model.rules import Action, Adjustment, Effect, Node, Offer, Refusal, Rule, Rules


class CompiledEffect(Struct, frozen=True):
    effect: Effect
    applies: Closure
    text: Closure
    inputs: dict[str, Closure]


class Program:
    def __init__(self, rules: Rules, action: Action, compiler: Compiler) -> None:
        self.rules = rules
        self.action = action
        self.compiler = compiler
        self.inputs = {node.key: node for node in action.nodes_of("input")}
        self.fact_keys = frozenset(node.key for node in action.nodes_of("fact"))
        self.option_values = rules.schema.option_values()
        self.option_values |= {TARGET_COUNT: 1, TARGET_PLACE: 1}
        self.computers = _Computers(self)
        self.conditions = _Conditions(compiler)
        self.changes = [
            (node, [self.conditions[each.rule] for each in node.adjustments()])
            for node in sorted(action.nodes_of("field"), key=lambda node: node.key)
        ]
        """Each field that rules may change, with those rules' conditions."""
        self._steps: dict[Adjustment | Effect, dict[str, Any]] = {}

    @cached_property
    def refusals(self) -> list[CompiledEffect]:
        return [self._effect(each) for each in self.action.refusals()]

    @cached_property
    def effects(self) -> list[CompiledEffect]:
        return [self._effect(each) for each in self.action.effects if not isinstance(each, Refusal)]

    def step_for(self, cause: Adjustment | Effect) -> dict[str, Any]:
        """The part of a trace entry that is the same every time."""
        if cause not in self._steps:
            self._steps[cause] = {
                "rule": cause.rule.key,
                "text": cause.rule.description,
                "file": cause.rule.span.file.label,
                "line": cause.rule.span.line,
                "source": cause.rule.source,
                "effect": cause.verb.name if isinstance(cause, Adjustment) else cause.verb,
            }
            if isinstance(cause, Adjustment) and cause.is_final:
                self._steps[cause]["finally"] = True
        return self._steps[cause]

    def _effect(self, effect: Effect) -> CompiledEffect:
        given = effect.inputs if isinstance(effect, Offer) else {}
        inputs = {".".join(path): self.compiler.compile(given[path]) for path in sorted(given)}
        return CompiledEffect(
            effect, self.conditions[effect.rule], self.compiler.compile(effect.text), inputs
        )


class _Conditions(dict[Rule, Closure]):
    def __init__(self, compiler: Compiler) -> None:
        self._compiler = compiler

    def __missing__(self, rule: Rule) -> Closure:
        condition = self[rule] = condition_of(rule, self._compiler)
        return condition


class _Computers(dict[str, Closure]):
    """How to work out each node. A node that no request needs is never compiled."""

    def __init__(self, program: Program) -> None:
        self._program = program

    def __missing__(self, key: str) -> Closure:
        computer = self[key] = _computer(self._program.action.nodes[key], self._program.compiler)
        return computer


def _computer(node: Node, compiler: Compiler) -> Closure:
    def missing(frame: Any) -> Any:
        raise MissingValueError(node.key)

    if node.default is None:
        return missing
    if node.kind == "input":
        return compiler.compile(node.default)
    if node.kind == "roll":
        get_dice = compiler.compile(node.default)
        return lambda frame: frame.roller.total(node, frame.place, get_dice(frame))
    return compile_fact(node, compiler)


class Programs:
    """The programs of a rule set, each compiled when first asked for."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.compiler = Compiler()
        self._compiled: dict[Action, Program] = {}

    def named(self, name: str) -> Program:
        return self.of(self.rules.actions[known_key(name, self.rules.actions, "action")])

    def of(self, action: Action) -> Program:
        if action not in self._compiled:
            self._compiled[action] = Program(self.rules, action, self.compiler)
        return self._compiled[action]
