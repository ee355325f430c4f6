"""A checked rule set. The engine, the odds and the lints read this and never the syntax tree."""

from __future__ import annotations

from collections.abc import Callable, Set
from operator import attrgetter
from typing import Any, ClassVar, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from housebook.diagnostics import Diagnostic
from housebook.model.expressions import (
    TARGET_PLACE,
    And,
    Callee,
    Constant,
    Expression,
    Is,
    Not,
    Or,
    Read,
    TotalOf,
)
from housebook.model.operators import MINUS, PLUS, Verb
from housebook.model.reader import Reader
from housebook.model.schema import Field, Named, Schema
from housebook.model.types import WHOLE, YES_NO, Type
from housebook.source import Span


class Rule(Named, eq=False, kw_only=True):
    """One rule in one action. An adjustment that needs a narrower condition has a copy, with the same key."""

    layer: str
    """The pack whose precedence it has: its own, or that of the rule it replaces."""
    condition: Expression | None = None
    overrides: frozenset[str] = frozenset()
    """The keys of the rules that it names."""
    exceptions: tuple[Expression, ...] = ()
    """The conditions that it is disabled under, which `condition` includes."""

    def own_condition(self) -> Expression | None:
        """Without its exceptions."""
        condition = self.condition
        for _ in self.exceptions:
            condition = condition.operands[0] if isinstance(condition, And) else None
        return condition

    def narrowed(self, test: Expression, first: bool = False) -> Rule:
        """A copy that also needs the test to hold, which is made after its own unless `first`."""
        if self.condition is None:
            return replace(self, condition=test)
        both = (test, self.condition) if first else (self.condition, test)
        return replace(self, condition=And(test.type, self.condition.span, both))


class Adjustment(Struct, eq=False):
    rule: Rule
    verb: Verb
    value: Expression
    span: Span
    beats: frozenset[str] = frozenset()
    """For a `set`, the keys of the other rules setting this node that it wins over."""
    lasts: Expression | str | None = None
    """For a timed `set`, how many rounds, or the key of the input that ends it by acting."""
    is_final: bool = False

    def amount_is_not_nought(self) -> Expression:
        nought = Constant(WHOLE, self.span, (), 0)
        return Not(YES_NO, self.span, (Is(YES_NO, self.span, (self.value, nought)),))

    def expressions(self) -> list[Expression]:
        parts = (self.rule.condition, self.value, self.lasts)
        return [each for each in parts if each is not None and not isinstance(each, str)]


class Node(Named, eq=False, kw_only=True):
    """A named value of an action. A `field` is an input's field afterwards, keyed by its path."""

    kind: Literal["input", "fact", "roll", "field"]
    type: Type
    default: Expression | None = None
    """For a roll, its dice. None for an input that must be given."""
    guard: Expression | None = None
    otherwise: Expression | None = None
    rounding: str | None = None
    shown: Expression | None = None
    private: bool = False
    shared: bool = False
    sets: list[Adjustment] = field(default_factory=list)
    """Winners come before the rules that they beat."""
    modifiers: list[Adjustment] = field(default_factory=list)
    """In the order in which they apply."""
    reads: frozenset[str] = frozenset()
    depth: int = 0
    """The length of its longest chain of reads."""
    per_target: bool = False
    random: bool = False
    """Whether it may depend on a roll."""
    has_dice_read: bool = False
    """For a roll, whether anything reads its single dice."""
    declared_field: Field | None = None
    follows: frozenset[str] = frozenset()
    """For an input that a player is asked, the others that must be answered first."""
    first_pass: Node | None = None
    """If rules say `finally`, this node holds only those, and starts from the node that holds the rest."""
    stands_for: str | None = None
    """For a first pass or a value `so far`, which no record lists, the key that users know it by."""
    is_so_far: bool = False

    @property
    def known_as(self) -> str:
        """The key that users know it by, though it be only a first pass."""
        return self.stands_for or self.key

    @property
    def start(self) -> Expression | None:
        """Its default as declared; for a field, its value before the action."""
        return (self.first_pass or self).default

    def adjustments(self) -> list[Adjustment]:
        """What rules can do to it, in both passes."""
        return (self.first_pass.adjustments() if self.first_pass else []) + self.sets + self.modifiers

    def expressions(self) -> list[Expression]:
        """Everything that working it out may evaluate."""
        of_rules = [part for each in self.sets + self.modifiers for part in each.expressions()]
        return [each for each in (self.guard, self.otherwise, self.default, *of_rules) if each is not None]


class _Spoken(Struct, eq=False, kw_only=True):
    rule: Rule
    text: Expression
    span: Span
    per_target: bool = False

    def expressions(self) -> list[Expression]:
        return [self.rule.condition, self.text] if self.rule.condition else [self.text]


class Message(_Spoken, eq=False, kw_only=True):
    verb: ClassVar[str] = "say"
    audience: str


class Refusal(_Spoken, eq=False, kw_only=True):
    verb: ClassVar[str] = "refuse"


class Offer(_Spoken, eq=False, kw_only=True):
    verb: ClassVar[str] = "offer"
    audience: str
    action: str
    inputs: dict[tuple[str, ...], Expression]

    def expressions(self) -> list[Expression]:
        return [*_Spoken.expressions(self), *self.inputs.values()]


Effect = Message | Refusal | Offer


class Repeats(Struct, frozen=True):
    rounds: int
    condition: Expression


class Action(Named, eq=False, kw_only=True):
    nodes: dict[str, Node] = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    results: list[str] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    """In the order in which they are reported."""
    repeats: Repeats | None = None
    several: str | None = None
    """The input that may be a list of targets."""
    steps: int = 0
    """An upper bound on the work of one run for one target."""

    def refusals(self) -> list[Refusal]:
        return [each for each in self.effects if isinstance(each, Refusal)]

    def reached_from(
        self, keys: Set[str], step: Callable[[Node], Set[str]] = attrgetter("reads")
    ) -> set[str]:
        """The keys, and all that they are worked out from: or whatever else `step` leads to from a node."""
        found, fresh = set[str](), keys
        while fresh:
            found |= fresh
            fresh = {each for key in fresh if key in self.nodes for each in step(self.nodes[key])} - found
        return found

    def varies(self, expression: Expression | None) -> bool:
        """Whether it can differ from target to target."""
        if isinstance(expression, Read):
            node = self.nodes.get(expression.key)
            return node.per_target if node else expression.key == TARGET_PLACE
        parts = () if expression is None or isinstance(expression, TotalOf) else expression.operands
        return any(map(self.varies, parts))

    def common_charge(self, node: Node) -> Expression:
        """Whether some sum moves the field for all targets alike. One that ends where it began has then been
        moved back, and so disagrees with one that has not."""
        span, tests = node.span, []
        for each in node.adjustments():
            if each.verb.operator in (PLUS, MINUS) and not any(map(self.varies, each.expressions())):
                moves = each.amount_is_not_nought()
                tests.append(
                    And(YES_NO, span, (each.rule.condition, moves)) if each.rule.condition else moves
                )
        return Or(YES_NO, span, tuple(tests)) if tests else Constant(YES_NO, span, (), False)

    def marked(self, mark: str) -> Node | None:
        """The first input with this mark."""
        return next((node for node in self.nodes_of("input") if mark in node.marks), None)

    def nodes_of(self, kind: str) -> list[Node]:
        return [node for node in self.nodes.values() if node.kind == kind and not node.stands_for]


class Solo(Struct, frozen=True):
    """An action that is run on one combatant."""

    action: Action
    input: str


class Ranking(Struct, frozen=True):
    highest_first: bool
    value: Expression


class Turns(Named, eq=False, kw_only=True):
    """How a round is played. Its expressions read the record's fields by their keys, and options."""

    record: str
    opening: Solo
    closing: Solo | None
    standing: Expression
    acting: Expression
    order: list[Ranking]

    def expressions(self) -> list[Expression]:
        return [self.standing, self.acting, *(each.value for each in self.order)]


class EffectExpectation(Struct, frozen=True):
    verb: str
    subject: str
    """Part of a message or a refusal, or the key of an action."""
    wanted: bool
    span: Span


class Example(Struct, eq=False, kw_only=True):
    title: str
    pack: str
    span: Span
    action: Action
    inputs: dict[str, Any]
    options: dict[str, Any]
    dice: dict[str, Any]
    expectations: list[Expression | EffectExpectation]


class Rules(Struct, eq=False, kw_only=True):
    packs: list[str]
    """Each after those it extends."""
    beneath: dict[str, frozenset[str]]
    digest: str
    schema: Schema
    reader: Reader
    actions: dict[str, Action]
    callees: dict[str, Callee]
    examples: list[Example]
    """Those of the topmost pack."""
    turns: Turns | None = None
    hazards: list[Diagnostic] = field(default_factory=list)
    """Mistakes that stop only some requests. `rulecheck` reports them, and the rules still load."""
    disabled: dict[str, Span] = field(default_factory=dict)
    """By the key of each disabled rule, its name in the `disable rule` line."""
