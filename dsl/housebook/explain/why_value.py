"""Why a value is what it is, as a tree whose leaves are inputs, options and rolls."""

from collections.abc import Iterable
from typing import Any

from housebook.explain.formulas import Formula, Formulas, all_of, term_text
from housebook.explain.hindsight import Hindsight
from housebook.explain.reason import Reason
from housebook.explain.steps import Step, steps_of
from housebook.explain.wording import SIGNS, rounding_in_words, throw_in_words
from housebook.model.expressions import TARGET_COUNT, Call, Expression, Read, place_of
from housebook.model.rules import Node
from housebook.model.values import spell, to_json


class ValueTree:
    """Each name is followed once. Conditions are stated, and followed only where they are the question."""

    def __init__(self, past: Hindsight) -> None:
        self._past = past
        self._formulas = Formulas(past)
        self._seen: set[str] = set()

    def of_node(self, node: Node, is_question: bool = False) -> Reason:
        past = self._past
        name, value = past.name_of(node), past.frame[node.key]
        if node.kind == "input":
            return self.of_input((node.key,), value)
        if node.kind == "roll":
            assert node.default is not None
            made = past.resolution.roller.made[name]
            how = throw_in_words(made["dice"], made["faces"])
            return _named(name, value, how, self.beneath(self._formulas.of(node.default).terms))
        steps = [each for each in steps_of(past, node) if not each.is_idle]
        reasons = [self._step(node, each, is_question, len(steps) == 1) for each in steps]
        if len(steps) > 1:
            return _named(name, value, "", reasons).at(node.span)
        only = _named(name, value, reasons[0].text, reasons[0].because)
        only.rule = reasons[0].rule
        return only.at((steps[0].adjustment or node).span)

    def of_input(self, keys: tuple[str, ...], value: Any) -> Reason:
        past, node = self._past, self._past.action.nodes[keys[0]]
        name, given = past.path_of(".".join(keys)), past.resolution.given(node.key, past.frame.place)
        if given is None and len(keys) == 1 and value is not None and node.default:
            return _named(name, value, "by default", self.beneath(self._formulas.of(node.default).terms))
        for key in keys[1:]:
            given = None if given is None else given.given.get(key)
        return _named(
            name, value, "not given" if value is None else "by default" if given is None else "given"
        )

    def of_option(self, key: str) -> Reason:
        option, value = self._past.rules.schema.options[key], self._past.frame[f"${key}"]
        how = "at its default" if value == option.default else "set in a pack.yaml"
        return _named(key, value, f"an option {'given' if key in self._past.resolution.options else how}")

    def beneath(self, terms: Iterable[Expression]) -> list[Reason]:
        reasons = []
        for term in terms:
            if (text := term_text(term)) not in self._seen:
                self._seen.add(text)
                reasons.append(self._term(term))
        return reasons

    def _term(self, term: Expression) -> Reason:
        value = self._past.value(term)
        if isinstance(term, Call):
            return self._call(term, value)
        keys = place_of(term) or ("",)
        if keys[0] == TARGET_COUNT:
            return _named(term_text(term), value, "given")
        if keys[0].startswith("$"):
            return self.of_option(keys[0][1:])
        node = self._past.action.nodes[keys[0]]
        if node.kind == "input":
            return self.of_input(keys, value)
        if isinstance(term, Read):
            return self.of_node(node)
        whole = self.beneath([Read(node.type, node.span, (), node.key)])
        return _named(term_text(term), value, "", whole)

    def _call(self, call: Call, value: Any) -> Reason:
        callee = call.callee
        arguments = self.beneath(term for each in call.operands for term in self._formulas.of(each).terms)
        options = [self.of_option(key[1:]) for key in sorted(callee.options)]
        how = f"from the plugin {callee.pack}" if callee.python else f"from the {callee.kind}"
        return _named(term_text(call), value, how, arguments + options).at(callee.span)

    def _step(self, node: Node, step: Step, is_question: bool, is_alone: bool) -> Reason:
        if step.expression is None:
            return Reason(text=f"{spell(step.value)} is {rounding_in_words(node.rounding)}")
        if step.effect == "guard":
            failed = self._formulas.statement(step.expression)
            return Reason(text=f"as its `only when` fails: {failed.text}", because=self.beneath(failed.terms))
        if step.adjustment is None and node.kind == "field":
            return Reason(text="unchanged" if is_alone else f"was {spell(step.value)}")
        formula, branching = self._formulas.of(step.expression), self._formulas.branching(step.expression)
        if step.adjustment is None:
            return self._default(node, step, formula, branching, is_alone)
        rule = step.adjustment.rule
        held = all_of([self._formulas.statement(rule.condition), branching]) if rule.condition else branching
        text = f"{SIGNS[step.effect]} {formula.with_value(step.value)} by {rule.key}"
        if is_alone:
            text = f"set to {formula.text} by {rule.key}" if formula.terms else f"set by {rule.key}"
        because = self.beneath(formula.terms + (held.terms if is_question else ()))
        return Reason(text=_since(text, held), rule=rule.key, because=because).at(step.adjustment.span)

    def _default(self, node: Node, step: Step, formula: Formula, held: Formula, is_alone: bool) -> Reason:
        if not is_alone:
            text = f"starts as {formula.with_value(step.value)}"
        elif not formula.terms:
            text = "by default"
            held = all_of([self._formulas.statement(node.guard), held]) if node.guard else held
        elif node.type.kind == "yes_no" and not formula.is_name:
            text, held = "", all_of([held, formula])
        else:
            text = f"from {formula.text}"
        return Reason(text=_since(text, held), because=self.beneath(formula.terms + held.terms))


def _since(text: str, held: Formula) -> str:
    return ", ".join(filter(None, [text, held.text and f"as {held.text}"]))


def _named(name: str, value: Any, how: str, because: Iterable[Reason] = ()) -> Reason:
    text = f"{name} = {spell(value)}{', ' if how else ''}{how}"
    return Reason(text=text, name=name, value=to_json(value), because=list(because))
