"""Sorting each file's declarations into the actions that they belong to."""

from collections import Counter

from housebook.check.context import Context
from housebook.check.namespace import Declared, Namespace, report_duplicate, report_shadow
from housebook.packs.reading import Pack
from housebook.source import Span
from housebook.syntax import tree


class Members:
    """What the packs declare in one action."""

    def __init__(self, context: Context) -> None:
        self.values: Namespace[tree.Value] = Namespace("name", context.problems, context.uses)
        self.headers: list[tuple[Pack, tree.Action]] = []
        self.fact_extensions: list[tuple[Pack, tree.FactExtension]] = []
        self.rules: list[tree.Rule] = []
        self.examples: list[tree.Example] = []


class Sections:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.actions: Namespace[tree.Action] = Namespace("action", context.problems, context.uses)
        self.rules: Namespace[tree.Rule] = Namespace("rule", context.problems, context.uses)
        for pack, header in context.declared(tree.Action):
            if not header.extends:
                self.actions.add(pack, header)
        self.members = {each.key: Members(context) for each in self.actions}
        self.outside = Members(context)
        """Holds the examples that come before any action."""
        self._own_rolls: list[tuple[Pack, tree.Rule, Members]] = []
        self._values: list[tuple[Pack, tree.Value, Members]] = []
        for pack in context.packs:
            for file in pack.rule_files:
                self._sort(pack, file)
        self.exceptions: dict[str, list[tuple[Pack, tree.Expression]]] = {}
        """By the key of a rule, the conditions that it is disabled under."""
        self.disabled = self._disabled()
        self.overrides = {each.key: self._overridden_by(each) for each in self.rules}
        self._declare_values()

    def _sort(self, pack: Pack, file: tree.RuleFile) -> None:
        # None before the first section; empty in one whose heading is at fault.
        current: list[Members] | None = None
        for written in file.declarations:
            match written:
                case tree.Section():
                    current = self._find(pack, written.actions)
                case tree.Action():
                    current = self._find(pack, (written.name,))
                    for members in current:
                        members.headers.append((pack, written))
                case tree.Unreadable(opens_section=True):
                    current = []
                case tree.Example():
                    self._place_example(pack, written, current)
                case tree.Input() | tree.Fact() | tree.Roll() | tree.FactExtension() | tree.Rule():
                    current = self._ensure_section(written, current)
                    self._place(pack, written, current)

    def _find(self, pack: Pack, names: tuple[tree.Name, ...]) -> list[Members]:
        found = {name.text: self.actions.use(name, pack) for name in names}
        for name in names:
            if found[name.text] is None:
                self._context.unknown("action", name, self.actions.names(pack))
        members = [self.members[each.key] for each in found.values() if each]
        return members if len(members) == len(found) else []

    def _ensure_section(self, written: tree.Declaration, current: list[Members] | None) -> list[Members]:
        if current is None:
            message = f"Nothing says which action `{written.name.text}` belongs to."
            self._context.problems.error("no-action", message, written.name.span, self._how_to_open())
        return current or []

    def _how_to_open(self) -> str:
        """The action that most sections open is the likeliest to be meant."""
        opened = Counter(
            name.text for _, each in self._context.declared(tree.Section) for name in each.actions
        )
        if likeliest := max((each.name for each in self.actions), key=opened.__getitem__, default=None):
            return f"Put a line such as `in {likeliest}` above it."
        return "Put a line such as `action attack` above it."

    def _place(
        self, pack: Pack, written: tree.Value | tree.FactExtension | tree.Rule, current: list[Members]
    ) -> None:
        self._context.count_checked(written.name.span, len(current))
        if not current:
            self._context.lost_words.add(written.name.text)
        elif isinstance(written, tree.Rule):
            self.rules.add(pack, written)
        for members in current:
            if isinstance(written, tree.Rule):
                members.rules.append(written)
                self._own_rolls.append((pack, written, members))
            elif isinstance(written, tree.FactExtension):
                members.fact_extensions.append((pack, written))
            else:
                self._values.append((pack, written, members))

    def _place_example(self, pack: Pack, written: tree.Example, current: list[Members] | None) -> None:
        if pack is not self._context.packs[-1]:
            return
        uses_action = bool(written.given or written.dice)
        if current is None and uses_action:
            self._ensure_section(written, current)
        elif current is None:
            self.outside.examples.append(written)
        elif len(current) > 1 and uses_action:
            message = "An example runs one action, and this one is in a section for several."
            self._context.problems.error(
                "no-action", message, written.name.span, "Put an `in` line naming one above it."
            )
        elif current:
            current[0].examples.append(written)

    def _disabled(self) -> dict[str, Span]:
        places = {}
        for pack, written in self._context.declared(tree.Disabling):
            for name in written.rules:
                if (declared := self.rules.use(name, pack)) is None:
                    self._context.unknown("rule", name, self.rules.names(pack))
                elif pack.name in declared.author.beneath:
                    continue
                elif written.condition:
                    self.exceptions.setdefault(declared.key, []).append((pack, written.condition))
                else:
                    places[declared.key] = name.span
        return places

    def _overridden_by(self, rule: Declared[tree.Rule]) -> frozenset[str]:
        keys = set()
        for pack, version in rule.versions:
            for name in version.overrides:
                if other := self.rules.use(name, pack):
                    keys.add(other.key)
                else:
                    self._context.unknown("rule", name, self.rules.names(pack))
        return frozenset(keys)

    def _declare_values(self) -> None:
        live = {id(each.declaration) for each in self.rules if each.key not in self.disabled}
        for pack, rule, members in self._own_rolls:
            if id(rule) in live:
                self._values += [
                    (pack, each, members) for each in rule.effects if isinstance(each, tree.Roll)
                ]
        for pack, written, members in sorted(
            self._values, key=lambda each: self._context.packs.index(each[0])
        ):
            members.values.add(pack, written)
            option = self._context.options.find(written.name.text, pack)
            if option and option.pack is pack:
                report_duplicate(self._context.problems, written.name, option.declaration.name)
            elif option:
                report_shadow(self._context.problems, written.name, option)
        for option in self._context.options:
            for members in self.members.values():
                if (value := members.values.find(option.name, option.pack)) and value.pack is not option.pack:
                    report_shadow(self._context.problems, option.declaration.name, value)
