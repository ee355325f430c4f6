"""Why a rule did or did not apply."""

from housebook.engine.resolution import Frame, Resolution
from housebook.errors import HousebookError
from housebook.explain.why.account import Step
from housebook.explain.why.figures import Figures
from housebook.explain.why.hindsight import Hindsight
from housebook.explain.why.outline import Outline, Reason
from housebook.explain.why.phrases import Telling
from housebook.explain.wording import written
from housebook.model.operators import SET
from housebook.model.rules import Adjustment, Node, Rule
from housebook.model.values import spell

_VERDICTS = {"applied": "applied", "no-difference": "changed nothing"}


class Inquiry(Hindsight):
    """Questions go beyond the account, to what the action never needed."""

    def __init__(self, resolution: Resolution, frame: Frame) -> None:
        super().__init__(resolution, frame)
        self.figures = Figures()
        self._needed = set(frame)
        self._needed_by_others = {key for peer in frame.peers for key in peer}

    def outline(self) -> Outline:
        return Outline(self.figures.made)

    def was_needed(self, node: Node) -> bool:
        return node.key in self._needed or (not node.per_target and node.key in self._needed_by_others)

    def why_rule(self, rule: Rule) -> Reason:
        effects = self._effects(rule)
        applied = any(each.status == "applied" for each in effects)
        if exception := self.exception_to(rule):
            status, because = "disabled", [each.at(exception.span) for each in self._condition(rule)]
            because[0].rule = rule.key
        elif self.failure(rule) or not effects:
            status, because = "condition-failed", self._condition(rule)
        elif applied:
            status, because = "applied", effects + self._condition(rule)
        else:
            status = str(effects[0].status)
            because = effects + [Reason(text=each.text) for each in self._condition(rule)]
        text = f"{rule.key} {_VERDICTS.get(status, 'did not apply')}"
        return Reason(text=text, rule=rule.key, status=status, because=because).at(rule.span)

    def passed_over(self, node: Node) -> list[Reason]:
        """The rules that might have changed the value and are not among its steps, each in one line."""
        shown = {step.rule for step in self._steps(node)}
        reasons = []
        for each in [] if self.is_guarded(node) else node.adjustments():
            if each.rule.key not in shown:
                failure = None if self._is_cut_off(node, each) else self.failure(each.rule)
                found = (
                    Reason(text=failure.condition, status="condition-failed")
                    if failure
                    else self._adjustment(node, each)
                )
                text = f"{each.rule.key}: {found.text}"
                reasons.append(Reason(text=text, rule=each.rule.key, status=found.status).at(each.span))
        return reasons

    def why_asked(self, node: Node) -> list[Reason]:
        """For a player's choice, why it is or is not put to them."""
        if not (node.shown and node.marks & {"actor_choice", "target_choice"}):
            return []
        test, grounds = self.phrase(node.shown), Telling(self.frame)
        try:
            verdict = "it is a question for the player" if test.value(self.frame) else "it is not asked"
        except HousebookError:
            return []
        grounds.state(test)
        because = self.outline().beneath(self.figures.used_by(self, grounds))
        return [Reason(text=f"{verdict}, as {grounds.condition}".removesuffix(", as "), because=because)]

    def _is_cut_off(self, node: Node, adjustment: Adjustment) -> bool:
        """Whether a `finally set` had the last word in its place."""
        is_rival = adjustment.is_final and adjustment.verb is SET
        return not is_rival and any(each.is_final and each.verb is SET for each, _ in self.applied_to(node))

    def _steps(self, node: Node) -> list[Step]:
        return self.figures.made[self.figures.of_node(self, node)].steps

    def _condition(self, rule: Rule) -> list[Reason]:
        try:
            holds, grounds = self.resolution.program.conditions[rule](self.frame), self.grounds_of(rule)
        except HousebookError as error:
            needs = f"it needs {error.path.removeprefix('dice.')}" if error.path else error.message
            return [Reason(text=f"its condition was not tested, and {needs}")]
        text = f"its condition {'holds' if holds else 'fails'}: {grounds.condition}".removesuffix(": ")
        if self.exception_to(rule):
            text = f"an exception holds: {grounds.condition}".removesuffix(": ")
        because = self.outline().beneath(self.figures.used_by(self, grounds))
        return [Reason(text=text, because=because)] if rule.condition else []

    def _effects(self, rule: Rule) -> list[Reason]:
        # A change to `target.health[place]` is listed under every member, and meant for one.
        changes = [
            self._adjustment(node, each)
            for node in self.action.nodes.values()
            for each in ([] if node.stands_for else node.adjustments())
            if each.rule.key == rule.key and (self._is_cut_off(node, each) or not self.failure(each.rule))
        ]
        spoken = [
            Reason(text=written(each.span), status="applied")
            for each in self.action.effects
            if each.rule is rule
            and (each, None, None) in (self.frame if each.per_target else self.resolution.frames[0]).trace
        ]
        return changes + spoken

    def _adjustment(self, node: Node, adjustment: Adjustment) -> Reason:
        name, effect = self.name_of(node), written(adjustment.span)
        if not self.was_needed(node):
            return Reason(text=f"{name} was never needed", status="not-needed")
        steps, value = self._steps(node), spell(self.frame[node.key])
        if any((each.rule, each.effect) == (adjustment.rule.key, adjustment.verb.name) for each in steps):
            return Reason(text=f"{effect}, and {name} ended as {value}", status="applied")
        if self.is_guarded(node):
            text = (
                f"no rule touches {name}, which stays {value} as its `only when` fails: {steps[0].condition}"
            )
            return Reason(text=text, status="guarded").at(node.span)
        if (adjustment.verb is SET or self._is_cut_off(node, adjustment)) and (winner := steps[0].rule):
            verb = "finally set" if steps[0].text.startswith("finally") else "set"
            text = f"overridden by {winner}, which {verb} {name} to {spell(steps[0].value)}"
            return Reason(text=text, status="overridden").at(self.action.rules[winner].span)
        if self.frame[node.key] is None:
            return Reason(text=f"{name} is nothing, which only `set` can change", status="no-difference")
        return Reason(text=f"`{effect}` made no difference", status="no-difference")
