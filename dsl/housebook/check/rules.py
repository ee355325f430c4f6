"""Rules: their conditions and effects, attached to the nodes that they touch."""

from itertools import takewhile

from msgspec.structs import replace

from housebook.check.assignment import accept
from housebook.check.conversions import is_invalid
from housebook.check.durations import check_duration
from housebook.check.expressions import ExpressionChecker
from housebook.check.marks import about
from housebook.check.members import candidates, is_unindexed, with_member
from housebook.check.namespace import Declared
from housebook.check.nodes import Nodes
from housebook.check.own_rolls import early_rolls, guard_presence
from housebook.check.presence import Present
from housebook.check.references import check_reference, find_field
from housebook.check.sections import Sections
from housebook.model.expressions import Constant, Expression, Not, Read
from housebook.model.operators import DIVIDED, SET, VERBS
from housebook.model.rules import Adjustment, Message, Node, Offer, Refusal, Rule
from housebook.model.types import DICE, TEXT, UNKNOWN, YES_NO, Type
from housebook.packs.reading import Pack
from housebook.syntax import tree

_UNCHANGEABLE = {
    "input": ("an input", "An input stays as it is given. Change a fact that reads it, or a field."),
    "roll": ("a roll", "A roll holds only its dice. Change the fact that reads it."),
    "option": ("an option", "Set it under `options:` in pack.yaml."),
}


def input_at(nodes: Nodes, pack: Pack, written: tree.Reference) -> tuple[tuple[str, ...], Type] | None:
    """The keys and type of an input of the action, or of a field of one."""
    if written.index:
        chosen = written.index.value
        written = with_member(
            written, tree.Name(getattr(chosen, "word", None) or chosen.span.text, chosen.span)
        )
    first, *rest = written.names
    declared = nodes.values.use(first, pack)
    if declared is None or not isinstance(declared.declaration, tree.Input):
        inputs = [node.key for node in nodes.action.nodes_of("input")]
        nodes.context.unknown(
            "input",
            first,
            inputs,
            f"`{nodes.action.key}` has no input called `{first.text}`.",
            _other_way_to_give(nodes, pack, first.text),
        )
        return None
    keys, found = [declared.key], nodes.action.nodes[declared.key].type
    for name in rest:
        if (field := find_field(nodes.context, pack, found, f"`{'.'.join(keys)}`", name)) is None:
            return None
        keys.append(field.key)
        found = field.type
    return tuple(keys), found


def _other_way_to_give(nodes: Nodes, pack: Pack, name: str) -> str | None:
    declared = nodes.values.find(name, pack)
    if declared and isinstance(declared.declaration, tree.Roll):
        return "It is a roll. An example gives those on a `dice` line."
    if declared:
        return "It is a fact, which is worked out. Give the inputs that it comes from."
    is_option = nodes.context.options.find(name, pack)
    return "It is an option. An example sets those on a `using` line." if is_option else None


class RuleChecker:
    def __init__(
        self, declared: Declared[tree.Rule], nodes: Nodes, sections: Sections, actions: dict[str, Nodes]
    ) -> None:
        self._nodes, self._sections, self._actions = nodes, sections, actions
        self._context = nodes.context
        self._written, self._pack = declared.declaration, declared.author
        self._checker: ExpressionChecker = nodes.checker(self._pack, declared.name, allows_so_far=True)
        self._rule = Rule(
            layer=declared.pack.name,
            overrides=sections.overrides[declared.key],
            **about(self._context, declared),
        )
        self._rule.description = self._written.description
        self._rolls: list[Node] = []

    def check(self) -> None:
        rule, written = self._rule, self._written
        self._nodes.action.rules[rule.key] = rule
        before, so_far = self._context.steps, len(self._nodes.read_so_far)
        rule.condition = self._checker.condition(written.condition)
        self._add_exceptions()
        # Each effect tests the condition for itself.
        self._context.steps += (self._context.steps - before) * (len(written.effects) - 1)
        present = self._checker.shown_by(rule.condition)
        for effect in written.effects:
            if isinstance(effect, tree.Adjustment):
                self._adjustment(effect, present)
            elif isinstance(effect, tree.Roll):
                self._own_roll(effect, present)
            elif isinstance(effect, tree.Speech):
                self._speech(effect, present)
            else:
                self._offer(effect, present)
        self._context.hazards += early_rolls(rule, self._rolls, self._checker.shown_by)
        if len(self._nodes.read_so_far) > so_far:
            self._nodes.rules_saying_so_far.add(rule.key)

    def _add_exceptions(self) -> None:
        rule, written = self._rule, self._sections.exceptions.get(self._rule.key, [])
        present = self._checker.shown_by(rule.condition if written else None)
        # They are tested in an order that owes nothing to the files, as each may roll a die.
        for pack, each in sorted(
            written, key=lambda pair: (self._context.packs.index(pair[0]), pair[1].span.text)
        ):
            checker = self._nodes.checker(pack, self._written.name.text, allows_so_far=True)
            rule.exceptions += (exception := checker.expect(each, YES_NO, present),)
            rule.condition = rule.narrowed(Not(YES_NO, each.span, (exception,))).condition

    def _own_roll(self, written: tree.Roll, present: Present) -> None:
        declared = self._nodes.values.use(written.name, self._pack)
        if declared and declared.declaration is written and written.default:
            dice = self._checker.expect(written.default, DICE, present)
            self._rolls.append(node := self._nodes.node(declared.key))
            node.default = guard_presence(dice, present)

    def _adjustment(self, written: tree.Adjustment, present: Present) -> None:
        found = candidates(self._checker, written.target, present)
        nodes = [self._changed_node(each.path, each.present) for each in found]
        if not (nodes and nodes[0]):
            self._checker.check(written.value, present, UNKNOWN)
        elif adjustment := self._checked(written, nodes[0], present):
            for node, each in zip(filter(None, nodes), found, strict=True):
                rule = self._rule.narrowed(each.test) if each.test else self._rule
                self._attach(replace(adjustment, rule=rule), node)

    def _attach(self, adjustment: Adjustment, node: Node) -> None:
        own = takewhile(lambda each: each.rule.key == self._rule.key, reversed(node.sets))
        if adjustment.verb is SET and any(each.is_final == adjustment.is_final for each in own):
            message = f"This rule sets `{node.key}` twice."
            self._context.problems.error(
                "conflict", message, adjustment.span, "Keep only one, or start a new `rule`."
            )
            return
        if adjustment.lasts and node.declared_field:
            node.declared_field.is_timed = True
        (node.sets if adjustment.verb is SET else node.modifiers).append(adjustment)

    def _checked(self, written: tree.Adjustment, node: Node, present: Present) -> Adjustment | None:
        value = self._checker.check(written.value, present | self._checker.shown_by(node.guard), node.type)
        verb = VERBS[written.verb]
        takes_dice = node.type.kind == "dice" and verb.takes_dice
        if verb is not SET and not (node.type.is_numeric or takes_dice or node.type.kind == "unknown"):
            message = f"`{node.key}` is {node.type}, so this cannot be done to it."
            self._context.problems.error(
                "wrong-type", message, written.span, f"Write `set {node.key} = ...`."
            )
            return None
        if verb.operator is DIVIDED and isinstance(value, Constant) and value.value == 0:
            self._context.problems.error(
                "division-by-zero", "This divides by 0.", value.span, "Use another number."
            )
        value = accept(self._context, node, value, verb)
        lasts = check_duration(self._checker, self._nodes, written, node, value, present)
        return Adjustment(self._rule, verb, value, written.span, lasts=lasts, is_final=written.is_final)

    def _changed_node(self, written: tree.Reference, present: Present) -> Node | None:
        target = check_reference(self._checker.scope, written, present)
        if is_unindexed(self._checker, target):
            return None
        if not isinstance(target, Read):
            return None if is_invalid(target) else self._nodes.field_node(target, written)
        node = self._nodes.action.nodes.get(target.key)
        if node and node.kind == "fact":
            return node
        what, help = _UNCHANGEABLE[node.kind if node else "option"]
        self._context.problems.error(
            "wrong-kind", f"`{written.span.text}` is {what}, which a rule cannot change.", written.span, help
        )
        return None

    def _speech(self, written: tree.Speech, present: Present) -> None:
        text = self._checker.expect(written.text, TEXT, present)
        self._nodes.action.effects.append(
            Refusal(rule=self._rule, text=text, span=written.span)
            if written.audience == "refusal"
            else Message(rule=self._rule, text=text, span=written.span, audience=written.audience)
        )

    def _offer(self, written: tree.Offer, present: Present) -> None:
        label = self._checker.expect(written.label, TEXT, present)
        offered = self._sections.actions.use(written.action, self._pack)
        if offered is None:
            self._context.unknown("action", written.action, self._sections.actions.names(self._pack))
            return
        inputs: dict[tuple[str, ...], Expression] = {}
        for binding in written.bindings:
            if found := input_at(self._actions[offered.key], self._pack, binding.target):
                if found[0] in inputs or binding.target.place:
                    message = f"`{binding.target.span.text}` can be given once, and for one target."
                    self._context.problems.error(
                        "duplicate-key", message, binding.target.span, "Keep only one."
                    )
                inputs[found[0]] = self._checker.expect(binding.value, found[1], present)
        self._nodes.action.effects.append(
            Offer(
                rule=self._rule,
                audience=written.audience,
                text=label,
                span=written.span,
                action=offered.key,
                inputs=inputs,
            )
        )
