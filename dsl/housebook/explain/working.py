"""The working of a resolution, cut down to what is worth reading at the table.

A value is in it if a result, a change or a message hung on it, and there is something to say: it was rolled,
a rule changed it, or it came from arithmetic or from comparing numbers. A fact that only passes another on
is called by that other's name.
"""

from contextlib import suppress
from typing import Any

from msgspec import Struct

from housebook.engine.program import Programs
from housebook.engine.record import record_of
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.explain.formulas import Formula, Formulas
from housebook.explain.hindsight import Hindsight, look_back
from housebook.explain.steps import Step, steps_of
from housebook.explain.wording import SIGNS, rounding_in_words, throw_in_words
from housebook.model.expressions import Call, Expression, keys_read, place_of
from housebook.model.paths import split_place
from housebook.model.rules import Node
from housebook.model.values import spell

_NEUTRAL = {"add": 0, "multiply": 1}


class Line(Struct, frozen=True):
    sum: str
    sentence: str = ""
    rule: str = ""


class Row(Struct, frozen=True):
    name: str
    value: str
    lines: list[Line]
    place: int | None = None


def working_of(targets: list[Hindsight], record: dict[str, Any]) -> list[Row]:
    changed = {each["path"] for each in record["changes"]}
    rows: dict[tuple[str, int | None], Row] = {}
    for past in targets:
        for row in _Working(past, changed).rows():
            rows.setdefault((row.name, row.place), row)
    return list(rows.values())


def working_again(programs: Programs, record: dict[str, Any]) -> list[Row]:
    """For a stored record. `programs` must be of the very rules that made it."""
    dice = {each["name"]: each["faces"] or each["total"] for each in record["rolls"]}
    request = Request(record["action"], record["inputs"], record["options"], dice, record["seed"])
    resolution = Resolution(programs.named(request.action), request)
    again = record_of(resolution)
    return working_of(look_back(resolution), again)


def working_in_record(record: dict[str, Any]) -> list[Row]:
    """What the record alone can say, for when its rules are no longer at hand."""
    values = record["facts"] | {each["path"]: each["after"] for each in record["changes"]}
    rolls = [
        _row(each["name"], each["total"], [Line(throw_in_words(each["dice"], each["faces"]))])
        for each in record["rolls"]
    ]
    lines: dict[str, list[Line]] = {name: [] for name in values}
    for step in record["trace"]:
        is_bound = step["effect"].startswith("at_")
        if step["fact"] in values and (not is_bound or step["value"] == values[step["fact"]]):
            sign = step["effect"].replace("_", " ") if is_bound else SIGNS[step["effect"]]
            lines[step["fact"]].append(Line(f"{sign} {spell(step['value'])}", step["text"], step["rule"]))
    return rolls + [_row(name, values[name], lines[name]) for name in values if lines[name]]


def _row(name: str, value: Any, lines: list[Line]) -> Row:
    plain, place = split_place(name)
    return Row(plain, spell(value), lines, place)


class _Working:
    def __init__(self, past: Hindsight, changed: set[str]) -> None:
        self._past = past
        self._changed = changed
        self._formulas = Formulas(past)
        self._terms: dict[str, list[Expression]] = {}

    def rows(self) -> list[Row]:
        past = self._past
        lines = {node: self._lines(node) for node in past.needed() if node.kind != "input"}
        wanted = self._hung_on(
            [node.key for node in lines if node.kind == "roll" or self._is_outcome(node)] + self._spoken_of()
        )
        for roll in (node for node in lines if node.kind == "roll"):
            if not any(roll.key in self._keys_in(self._terms.get(key, [])) for key in wanted):
                wanted |= self._what_it_ruled_out(roll, lines)
        return [
            _row(past.name_of(node), past.frame[node.key], lines[node])
            for node in lines
            if lines[node] and node.key in wanted and node.type.kind != "record"
        ]

    def _what_it_ruled_out(self, roll: Node, lines: dict[Node, list[Line]]) -> set[str]:
        """A die that led to nothing was still rolled, and the table will ask what it needed."""
        readers = [key for key, terms in self._terms.items() if roll.key in self._keys_in(terms)]
        for rule in self._past.action.rules.values():
            if rule.condition and roll.key in keys_read(rule.condition):
                with suppress(HousebookError):
                    statement = self._formulas.statement(rule.condition)
                    if not self._past.value(rule.condition) and roll.key in self._keys_in(
                        list(statement.terms)
                    ):
                        lines[roll].append(
                            Line(f"as {statement.text}, this does not apply:", rule.description, rule.key)
                        )
                        readers += self._keys_in(list(statement.terms))
        return self._hung_on(readers)

    def _is_outcome(self, node: Node) -> bool:
        return node.key in self._past.action.results or self._past.name_of(node) in self._changed

    def _spoken_of(self) -> list[str]:
        past = self._past
        spoken = [each for each in past.action.effects if past.took_effect(each, per_target=True)]
        terms = [term for each in spoken for term in self._formulas.of(each.text).terms]
        for each in spoken:
            terms += self._formulas.statement(each.rule.condition).terms if each.rule.condition else ()
        return self._keys_in(terms)

    def _hung_on(self, keys: list[str]) -> set[str]:
        found: set[str] = set()
        while keys:
            if (key := keys.pop()) not in found:
                found.add(key)
                keys += self._keys_in(self._terms.get(key, []))
        return found

    def _keys_in(self, terms: list[Expression]) -> list[str]:
        keys = [place[0] for place in map(place_of, terms) if place]
        for call in (each for each in terms if isinstance(each, Call)):
            keys += self._keys_in([term for each in call.operands for term in self._formulas.of(each).terms])
        return keys

    def _noted(self, node: Node, formula: Formula) -> Formula:
        self._terms.setdefault(node.key, []).extend(formula.terms)
        return formula

    def _lines(self, node: Node) -> list[Line]:
        if node.kind == "roll":
            assert node.default is not None
            self._noted(node, self._formulas.of(node.default))
            made = self._past.rolls[self._past.name_of(node)]
            return [Line(throw_in_words(made["dice"], made["faces"]))]
        first, *others = [each for each in steps_of(self._past, node) if not each.is_idle]
        if not others:
            return (
                [self._line(node, first, is_alone=True)] if first.adjustment else self._untouched(node, first)
            )
        is_neutral = first.adjustment is None and first.value == _NEUTRAL.get(others[0].effect)
        return [self._line(node, each) for each in (others if is_neutral else [first, *others])]

    def _untouched(self, node: Node, step: Step) -> list[Line]:
        assert step.expression is not None
        if step.effect == "guard" or node.type.kind == "yes_no":
            return self._decided(node, self._noted(node, self._formulas.statement(step.expression)), step)
        formula = self._noted(node, self._formulas.of(step.expression))
        branching = self._formulas.branching(step.expression)
        if branching.terms and not formula.terms and (step.value or self._is_outcome(node)):
            return [Line(f"as {self._noted(node, branching).text}")]
        if self._is_outcome(node):
            return [Line(f"from {formula.text}")] if formula.terms else []
        if formula.is_name:
            self._formulas.stand_ins[node.key] = formula.text
        return [Line(f"from {formula.text}")] if formula.terms and step.value and not formula.is_name else []

    def _decided(self, node: Node, statement: Formula, step: Step) -> list[Line]:
        """For a yes/no fact, or one that its guard has shut off."""
        if statement.terms and (
            self._is_outcome(node) or (statement.is_comparison and step.effect != "guard")
        ):
            return [Line(f"as {statement.text}")]
        if node.type.kind == "yes_no" and len(statement.terms) == 1:
            self._formulas.stand_ins[node.key] = statement.text
        return []

    def _line(self, node: Node, step: Step, is_alone: bool = False) -> Line:
        if step.expression is None:
            return Line(f"{spell(step.value)} is {rounding_in_words(node.rounding)}")
        if step.adjustment is None and node.kind == "field":
            return Line(f"was {spell(step.value)}")
        formula = self._noted(node, self._formulas.of(step.expression))
        if step.adjustment is None:
            return Line(formula.with_value(step.value) if formula.terms else f"starts as {spell(step.value)}")
        rule = step.adjustment.rule
        held = self._noted(node, self._formulas.statement(rule.condition)) if rule.condition else Formula("")
        if is_alone and node.guard and not (held.is_comparison or formula.terms):
            held = self._noted(node, self._formulas.statement(node.guard))
        if is_alone and held.is_comparison and not formula.terms:
            return Line(f"as {held.text}", rule.description, rule.key)
        if is_alone:
            return Line(f"from {formula.text}" if formula.terms else "", rule.description, rule.key)
        return Line(f"{SIGNS[step.effect]} {formula.with_value(step.value)}", rule.description, rule.key)
