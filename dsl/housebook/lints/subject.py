"""What every lint is given."""

from collections.abc import Iterator
from functools import cached_property
from typing import TypeVar

from housebook.engine.program import Programs
from housebook.lints.reasoning.effort import Effort
from housebook.lints.reasoning.reasoner import Reasoner
from housebook.lints.reasoning.scale import Scale
from housebook.model.expressions import Expression
from housebook.model.rules import Action, Adjustment, Node, Rule
from housebook.packs.reading import Pack
from housebook.source import Span
from housebook.syntax import tree

D = TypeVar("D", bound=tree.Declaration)

_STEPS = 400_000
_STEPS_PER_RULE = 100


class Subject:
    """A checked rule set, and the pack on top of it, which warnings are about."""

    def __init__(self, programs: Programs, pack: Pack, applied: frozenset[str]) -> None:
        self.programs, self.rules, self.pack = programs, programs.rules, pack
        self.actions = list(self.rules.actions.values())
        self.applied = applied
        """The keys of the rules that an example made apply."""
        self.scale = Scale(self.rules.schema)
        self.effort = Effort(_STEPS + _STEPS_PER_RULE * sum(len(each.rules) for each in self.actions))
        self.reasoners = {each: Reasoner(each, programs, self.scale, self.effort) for each in self.actions}
        self._files = set(pack.sources)

    def owns(self, span: Span) -> bool:
        return span.file in self._files

    def written(self, kind: type[D]) -> Iterator[D]:
        """The pack's declarations, for places that the checked rules do not keep."""
        return (each for file in self.pack.rule_files for each in file.declarations if isinstance(each, kind))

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
