"""What a pack's `preview` and `converter` actions make of the figures in a list."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from housebook.dice.value import Dice
from housebook.engine.program import Program, Programs
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.model.rules import Action, Node, Rules
from housebook.model.schema import Entry
from housebook.model.values import spell
from housebook.words import listing

Json = dict[str, Any]

_TRIAL_FIGURES = (1, 7, 1000)


def previews_of(programs: Programs, entry: Entry) -> list[Json]:
    """The results as the entry is used by default, and by each `usual` choice that gives others."""
    found = []
    for action in programs.rules.actions.values():
        slots = (
            each for each in _required(action) if (each.type.kind, each.type.name) == ("record", entry.type)
        )
        if "preview" in action.marks and (slot := next(slots, None)):
            cases: dict[tuple[tuple[str, Any], ...], list[str]] = {}
            for case, chosen in (("", {}), *_usual_choices(programs.rules, action)):
                results = _results(programs.of(action), {slot.key: entry.name, **chosen})
                cases.setdefault(tuple(results.items()), []).append(case)
            for alike, words in cases.items():
                case = listing(words) if words[0] else ""
                found += [{"name": key, "case": case, **_figures(value)} for key, value in alike]
    return found


def converters_of(rules: Rules, field: str) -> list[Action]:
    return [each for each in rules.actions.values() if "converter" in each.marks and field in each.results]


def rates_of(programs: Programs, field: str, unit: str) -> Iterator[tuple[str, Fraction]]:
    """What one of `unit` comes to in the field, by each choice of a converter that only multiplies."""
    for action in converters_of(programs.rules, field):
        figures = [each for each in _required(action) if each.type.kind == "dice" or each.type.is_numeric]
        lists = [each for each in _required(action) if each.type.kind == "choice"]
        cases = _choices(programs.rules, lists[:1]) or [(action.key, {})]
        for case, chosen in cases if len(figures) == 1 else ():
            rates = set()
            for number in _TRIAL_FIGURES:
                given = f"{number} {unit}" if figures[0].type.kind == "dice" else number
                result = _results(programs.of(action), {figures[0].key: given, **chosen}).get(field)
                rates.add(Fraction(result, number) if isinstance(result, int | Fraction) else None)
            if len(rates) == 1 and (rate := rates.pop()):
                yield case, rate


def _required(action: Action) -> list[Node]:
    return [each for each in action.nodes_of("input") if each.default is None]


def _usual_choices(rules: Rules, action: Action) -> list[tuple[str, dict[str, str]]]:
    return _choices(
        rules, [x for x in action.nodes_of("input") if "usual" in x.marks and x.type.kind == "choice"]
    )


def _choices(rules: Rules, inputs: list[Node]) -> list[tuple[str, dict[str, str]]]:
    return [
        (word, {each.key: word}) for each in inputs for word in rules.schema.choices[each.type.name].words
    ]


def _results(program: Program, inputs: Json) -> Json:
    """Empty if the rules refuse, lack a figure, or would roll for it."""
    try:
        resolution = Resolution(program, Request(program.action.key, inputs, seed=0))
        resolution.roller.may_roll = False
        resolution.check_refusals()
        return {key: resolution.frames[0][key] for key in program.action.results}
    except HousebookError:
        return {}


def _figures(value: Any) -> Json:
    """Dice that can roll on have no greatest."""
    figures: Json = {"value": spell(value), "least": None, "mean": None, "greatest": None}
    if isinstance(value, Dice):
        for key, figure in (("least", value.lowest), ("mean", value.average), ("greatest", value.highest)):
            with suppress(HousebookError):
                figures[key] = round(float(figure()), 2)
    return figures
