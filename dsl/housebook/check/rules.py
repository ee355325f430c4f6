"""Rules: their conditions and effects, attached to the nodes that they touch."""

from housebook.check.assignment import accept
from housebook.check.conversions import is_invalid
from housebook.check.expressions import ExpressionChecker
from housebook.check.marks import about
from housebook.check.namespace import Declared
from housebook.check.nodes import Nodes
from housebook.check.own_rolls import early_rolls, guard_presence
from housebook.check.presence import Present
from housebook.check.references import check_reference, find_field
from housebook.check.sections import Sections
from housebook.model.expressions import Constant, Expression, Read
from housebook.model.operators import DIVIDED, SET, VERBS
from housebook.model.rules import Adjustment, Message, Node, Offer, Refusal, Rule
from housebook.model.types import DICE, TEXT, UNKNOWN, Type
from housebook.packs.reading import Pack
from housebook.syntax import tree

_UNCHANGEABLE = {
    "input": ("an input", "Rules change facts, and the fields of inputs."),
    "roll": ("a roll", "A roll holds only its dice. Change the fact that reads it."),
    "option": ("an option", "Set it under `options:` in pack.yaml."),
}


def input_at(nodes: Nodes, pack: Pack, written: tree.Reference) -> tuple[tuple[str, ...], Type] | None:
    """The keys and type of an input of the action, or of a field of one."""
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
        self._checker: ExpressionChecker = nodes.checker(self._pack, declared.name)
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
        before = self._context.steps
        rule.condition = self._checker.condition(written.condition)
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

    def _own_roll(self, written: tree.Roll, present: Present) -> None:
        declared = self._nodes.values.use(written.name, self._pack)
        if declared and declared.declaration is written and written.default:
            dice = self._checker.expect(written.default, DICE, present)
            self._rolls.append(node := self._nodes.node(declared.key))
            node.default = guard_presence(dice, present)

    def _adjustment(self, written: tree.Adjustment, present: Present) -> None:
        node = self._changed_node(written.target, present)
        if node is None:
            self._checker.check(written.value, present, UNKNOWN)
            return
        value = self._checker.check(written.value, present | self._checker.shown_by(node.guard), node.type)
        verb = VERBS[written.verb]
        takes_dice = node.type.kind == "dice" and verb.takes_dice
        if verb is not SET and not (node.type.is_numeric or takes_dice or node.type.kind == "unknown"):
            message = f"`{node.key}` is {node.type}, so this cannot be done to it."
            self._context.problems.error(
                "wrong-type", message, written.span, f"Write `set {node.key} = ...`."
            )
            return
        if verb.operator is DIVIDED and isinstance(value, Constant) and value.value == 0:
            self._context.problems.error(
                "division-by-zero", "This divides by 0.", value.span, "Use another number."
            )
        if verb is SET and any(each.rule is self._rule for each in node.sets):
            self._context.problems.error(
                "conflict",
                f"This rule sets `{node.key}` twice.",
                written.span,
                "Keep only one, or start a new `rule`.",
            )
            return
        adjustment = Adjustment(self._rule, verb, accept(self._context, node, value, verb), written.span)
        (node.sets if verb is SET else node.modifiers).append(adjustment)

    def _changed_node(self, written: tree.Reference, present: Present) -> Node | None:
        target = check_reference(self._checker.scope, written, present)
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
