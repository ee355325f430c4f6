"""What every lint is given."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import TypeVar

from housebook.engine.program import Programs
from housebook.lints.reasoning.effort import Effort
from housebook.lints.reasoning.reasoner import Reasoner
from housebook.lints.reasoning.scale import Scale
from housebook.lints.unsettled import Unsettled
from housebook.model.expressions import Expression
from housebook.model.rules import Action, Adjustment, Node, Rule
from housebook.model.schema import Entry
from housebook.packs.reading import Pack
from housebook.source import Span
from housebook.syntax import tree

D = TypeVar("D", bound=tree.Declaration)

_STEPS = 400_000
_STEPS_PER_RULE = 100


class Subject:
    """A checked rule set, and the pack on top of it, which warnings are about."""

    def __init__(self, programs: Programs, packs: list[Pack], applied: frozenset[str]) -> None:
        self.programs, self.rules, self.pack = programs, programs.rules, packs[-1]
        self.unsettled = Unsettled(packs)
        self._declarations = {x.source: x.declarations for pack in packs for x in pack.rule_files}
        self.actions = list(self.rules.actions.values())
        self.applied = applied
        """The keys of the rules that an example made apply."""
        self.scale = Scale(self.rules.schema)
        self.effort = Effort(_STEPS + _STEPS_PER_RULE * sum(len(each.rules) for each in self.actions))
        self.reasoners = {each: Reasoner(each, programs, self.scale, self.effort) for each in self.actions}
        self._files = set(self.pack.sources)
        self._beneath: dict[Node, list[Adjustment]] = {}

    def owns(self, span: Span) -> bool:
        return span.file in self._files

    def beneath(self, node: Node) -> list[Adjustment]:
        """What the other packs do to it, in both passes."""
        if node not in self._beneath:
            self._beneath[node] = [each for each in node.adjustments() if not self.owns(each.span)]
        return self._beneath[node]

    def written(self, kind: type[D]) -> Iterator[D]:
        """The pack's declarations, for places that the checked rules do not keep."""
        return (each for file in self.pack.rule_files for each in file.declarations if isinstance(each, kind))

    def rule_at(self, span: Span) -> tree.Rule | None:
        """The rule, of any pack, whose text holds the place."""
        written = self._declarations.get(span.file, ())
        for index in reversed(range(bisect_right(written, span.start, key=lambda x: x.name.span.start))):
            if not (isinstance(each := written[index], tree.Roll) and each.owner):
                return each if isinstance(each, tree.Rule) else None
        return None

    def place_in_order(self, span: Span) -> tuple[bool, str, int]:
        """Sorts the pack's own places last, where the newest text is likely to be."""
        return self.owns(span), span.file.label, span.start

    @cached_property
    def own_rules(self) -> dict[str, list[tuple[Action, Rule]]]:
        """By key, each of the pack's rules in each action that it serves."""
        found: dict[str, list[tuple[Action, Rule]]] = {}
        for action in self.actions:
            for rule in action.rules.values():
                if self.owns(rule.span):
                    found.setdefault(rule.key, []).append((action, rule))
        return found

    @cached_property
    def own_adjustments(self) -> list[tuple[Action, Node, Adjustment]]:
        """Each with the node of its own pass."""
        served = dict.fromkeys(action for versions in self.own_rules.values() for action, _ in versions)
        nodes = ((action, node) for action in served for node in action.nodes.values() if not node.is_so_far)
        changes = ((action, node, each) for action, node in nodes for each in node.sets + node.modifiers)
        return [each for each in changes if self.owns(each[2].span)]

    @cached_property
    def own_expressions(self) -> list[tuple[Action, Expression]]:
        return [(action, x) for action in self.actions for x in expressions_of(action) if self.owns(x.span)]

    @cached_property
    def own_entries(self) -> dict[str, list[Entry]]:
        """By record type."""
        found: dict[str, list[Entry]] = {}
        for entry in self.rules.schema.entries() if self.pack.catalog_files else ():
            if entry.pack == self.pack.name:
                found.setdefault(entry.type, []).append(entry)
        return found

    def contested(self) -> Iterator[tuple[Action, Node]]:
        """The values that more than one rule sets."""
        nodes = ((each, node) for each in self.actions for node in each.nodes.values())
        return ((action, node) for action, node in nodes if len(node.sets) > 1 and not node.is_so_far)


def winners_over(node: Node, *losers: Adjustment) -> list[Adjustment]:
    keys = {each.rule.key for each in losers}
    return [each for each in node.sets if keys & each.beats]


def conditions_of(adjustments: list[Adjustment]) -> list[Expression | None]:
    return [each.rule.condition for each in adjustments]


def expressions_of(action: Action) -> list[Expression]:
    """Everything that the action may work out, each once."""
    nodes = [node for node in action.nodes.values() if not node.is_so_far]
    found = [
        *(part for node in nodes for part in node.expressions()),
        *(part for effect in action.effects for part in effect.expressions()),
        *(node.shown for node in nodes),
        *(rule.condition for rule in action.rules.values()),
        *(each for rule in action.rules.values() for each in rule.exceptions),
        action.repeats.condition if action.repeats else None,
    ]
    return list({id(each): each for each in found if each}.values())
