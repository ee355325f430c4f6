"""One fight for two sets of rules."""

from collections.abc import Collection

from msgspec.structs import replace

from housebook.engine.request import Request
from housebook.fights.plan import Member, Plan
from housebook.model.paths import dotted
from housebook.ruleset import RuleSet, programs_of
from housebook.service.fitting import fitted
from housebook.words import fold_name


class Fitting:
    """A plan without what only the other rules know. What neither knows stays in, and is an error."""

    def __init__(self, rules: RuleSet, other: RuleSet) -> None:
        self._rules, self._other = rules, other
        self._own, self._theirs = programs_of(rules).rules, programs_of(other).rules
        self.left_out: list[str] = []

    def plan(self, plan: Plan) -> Plan:
        if (turns := self._own.turns) is None:
            return plan
        action, slot = turns.opening.action.key, turns.opening.input
        sides = {
            name: [self._member(each, action, slot) for each in members]
            for name, members in plan.sides.items()
        }
        return replace(plan, sides=sides, options=self._fitted(Request(action, options=plan.options)).options)

    def _member(self, member: Member, action: str, slot: str) -> Member:
        stats = self._fitted(Request(action, {slot: member.stats})).inputs.get(slot, member.stats)
        does = [
            replace(line, inputs=self._fitted(Request(line.action, line.inputs)).inputs)
            for line in member.does
            if self._knows("action", line.action, self._own.actions, self._theirs.actions)
        ]
        own, theirs = (
            {node.key for action in rules.actions.values() for node in action.nodes_of("input")}
            for rules in (self._own, self._theirs)
        )
        answers = {
            key: each for key, each in member.answers.items() if self._knows("answer", key, own, theirs)
        }
        own, theirs = (
            set(rules.schema.records[rules.turns.record].fields if rules.turns else ())
            for rules in (self._own, self._theirs)
        )
        lasts = {
            path: each
            for path, each in member.lasts.items()
            if self._knows("duration of", dotted(path).partition(".")[0], own, theirs)
        }
        return replace(member, stats=stats, does=does, answers=answers, lasts=lasts)

    def _fitted(self, request: Request) -> Request:
        request, left_out = fitted(self._rules, request, self._other)
        self.left_out += left_out
        return request

    def _knows(self, noun: str, written: str, own: Collection[str], theirs: Collection[str]) -> bool:
        if is_foreign := fold_name(written) in theirs and fold_name(written) not in own:
            self.left_out.append(f"the {noun} {written}")
        return not is_foreign
