"""A rule from the GM's wish, in a form that `rulecheck --strict` has nothing against."""

import re
from contextlib import suppress
from fractions import Fraction
from itertools import count
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from housebook.diagnostics import Diagnostic
from housebook.engine.record import record_of
from housebook.errors import HousebookError
from housebook.explain.why.hindsight import Hindsight
from housebook.lints.rewriting import extent_of
from housebook.model.operators import SET
from housebook.model.paths import split_place
from housebook.model.rules import Node, Rules
from housebook.model.values import spell
from housebook.service.writing.spelling import quoted
from housebook.service.writing.trying import Workpiece, refusal
from housebook.service.writing.ways import Spot, Step, Way
from housebook.syntax import tree

Json = dict[str, Any]

_MOST_MENDS = 5
_MOST_CASES_SPARED = 2  # A condition that spares more cannot be read.
_NUMBER = re.compile(r"[-+]?\d{1,15}(\.\d{1,15})?")
# Where a rule could be meant in two ways, the one that is not taken unless the GM asks.
_OTHER_READINGS = {
    "hidden-exception": "Win in the game's special cases too",
    "on-top": "Take the place of the game's own rule",
    "counted-twice": "Count this on top of the game's own rule",
}
_NOTES = {
    "overrides": "It wins over the rules named after `overrides`.",
    "hidden-exception": "Its condition leaves the game's other special cases as they are.",
    "counted-twice": "The game has a rule for this already. Yours takes its place.",
    "on-top": "The game has a rule for this already. Yours counts on top of it.",
    "set-then-changed": "It says `finally`, as other rules would change the value afterwards.",
    "unearned-change": "It waits for a success, as the game's own rules for this do.",
    "past-the-range": "It stops at the edge of the field's range.",
    "unrounded-fraction": "A fraction is rounded down.",
}


class Test(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    test: Literal["is", "is not", ">=", "<=", "exists", "is missing"]
    value: str = ""

    def __str__(self) -> str:
        name, value = _line(self.name), _line(self.value)
        if self.test in ("exists", "is missing"):
            return f"{'not ' * (self.test != 'exists')}{name} exists"
        if not value:
            raise HousebookError("bad-request", f"The condition on `{name}` needs a value.")
        if self.test == "is" and value in ("yes", "no") and "." not in name:
            return name if value == "yes" else f"not {name}"
        return f"{name} {self.test} {value}"


class Wish(Struct, frozen=True, forbid_unknown_fields=True):
    way: Way
    value: str = ""
    when: tuple[Test, ...] = ()
    sentence: str = ""
    last: bool = False
    """Whether it comes after every other rule."""
    other_reading: bool = False


def rule_for(work: Workpiece, step: Step, wish: Wish) -> Json:
    spot = Spot(work, step)
    if wish.way not in spot.ways():
        raise HousebookError("bad-request", f"`{wish.way}` does not fit this step.")
    met = []
    if wish.way == "set" and not wish.last and spot.is_modified():
        wish, met = replace(wish, last=True), ["set-then-changed"]
    text, actions = _first_text(spot, wish)
    for _ in range(_MOST_MENDS):
        tried = work.attempt(text, actions)
        faults = [each for each in tried.problems if each.code != "failed-example"]
        if tried.rules and not faults:
            asked = [code for code in met if code in _OTHER_READINGS]
            notes = [
                _NOTES[x]
                for x in dict.fromkeys(met)
                if x in _NOTES and not (wish.other_reading and x in asked)
            ]
            return {
                "text": tried.text,
                "notes": notes,
                "other_reading": " and ".join(dict.fromkeys(map(_OTHER_READINGS.__getitem__, asked))) or None,
                "effect": _effect(spot, tried.rules),
                "failing": [each.message for each in tried.problems],
            }
        fault = min(faults, key=lambda each: each.code != "hidden-exception")
        mended, reason = _mended(spot, wish, text, fault)
        if not mended or mended == text:
            break
        text, met = mended, [*met, reason]
    raise refusal(fault)


def _first_text(spot: Spot, wish: Wish) -> tuple[str, list[str]]:
    """With the actions that it belongs to."""
    node, rule, work = spot.node, spot.rule, spot.work
    condition = " and ".join(dict.fromkeys(map(str, wish.when)))
    sentence = [quoted(wish.sentence)] if wish.sentence.strip() else []
    if rule and wish.way == "replace":
        whole = extent_of(spot.written(tree.Rule)).text
        actions = [x.key for x in work.rules.actions.values() if rule.key in x.rules]
        return re.sub(r"(?i)^(replace\s+)?", "replace ", whole, count=1), actions
    if rule and wish.way in ("except", "disable"):
        if wish.way == "except" and not condition:
            raise HousebookError("bad-request", "An exception needs a condition.")
        when = f" when {condition}" if wish.way == "except" else ""
        return _block(f"disable rule {rule.key}{when}", *sentence), []
    if not (value := _line(wish.value)):
        raise HousebookError("bad-request", "Give a value.")
    if spot.cell:
        return spot.cell.set_to(value), []
    assert node
    if node.kind == "roll":
        assert node.default
        dice = f"if {condition} then {value} else {node.default.span.text}" if condition else value
        head = f"replace {'shared' if node.shared else 'named'} roll {node.key} = {dice}"
        about = sentence or [quoted(node.description)] * bool(node.description)
        marks = [f"marked {', '.join(sorted(node.marks))}"] * bool(node.marks)
        return _block(head, *about, *marks), [work.action.key]
    effects = ["finally " * wish.last + each for each in _effects(node, spot.name, wish, value)]
    when_line = [f"when {condition}"] * bool(condition)
    return _block(f"rule {_new_name(spot, wish)}", *sentence, *when_line, *effects), [work.action.key]


def _effects(node: Node, name: str, wish: Wish, value: str) -> list[str]:
    if wish.way == "set":
        return [f"set {name} = {value}"]
    number = Fraction(value) if _NUMBER.fullmatch(value) else None
    if wish.way == "multiply":
        effect = f"multiply {name} by {value}"
        falls, rises = (
            number is None or number < 0 or (number < 1 and node.type.low != 0),
            number is None or number > 1,
        )
    elif re.fullmatch(r"-\s*[\w.]+", value):
        effect, falls, rises = f"subtract {value[1:].strip()} from {name}", True, False
    else:
        effect, falls, rises = f"add {value.removeprefix('+')} to {name}", number is None, True
    # A value that ends outside its range would stop the action at the table.
    bounds = (("at_least", node.type.low, falls), ("at_most", node.type.high, rises))
    kept = {x.verb.name for x in node.adjustments() if not x.rule.condition and (x.is_final or not wish.last)}
    return [
        effect,
        *(
            f"keep {name} {verb.replace('_', ' ')} {limit}"
            for verb, limit, may_pass in bounds
            if limit is not None and may_pass and verb not in kept
        ),
    ]


def _new_name(spot: Spot, wish: Wish) -> str:
    is_less = bool(re.match(r"\s*-" if wish.way == "add" else r"\s*(0|\.|1\s*/)", wish.value))
    words = ["house" if wish.way == "set" else "less" if is_less else "more", spot.name]
    for test in wish.when[:1]:
        is_choice = test.test == "is" and test.value.isidentifier() and test.value not in ("yes", "no")
        words += ["for", test.value] if is_choice else ["by", test.name]
    stem = re.sub(r"\W+", "_", " ".join(words)).strip("_").casefold()
    taken = {x.name.text for pack in spot.work.packs for file in pack.rule_files for x in file.declarations}
    return next(name for n in count(1) if (name := stem + f"_{n}" * (n > 1)) not in taken)


def _mended(spot: Spot, wish: Wish, text: str, fault: Diagnostic) -> tuple[str, str]:
    """The text with the diagnostic's own advice taken, and the code to tell the GM of."""
    node = spot.node
    if not node or not text.startswith(("rule ", "# ")):
        return "", ""
    rewritten = re.sub(r"(?m)^( +overrides .*\n)( +when .*\n)", r"\2\1", fault.mended)
    setters = {x.rule.key: x.rule for x in node.adjustments() if x.verb is SET}
    if fault.code == "hidden-exception":
        hidden = list(fault.rivals)
        if on_screen := [key for key in hidden if key in setters and spot.holds(setters[key])]:
            return _overriding(text, on_screen), "overrides"
        if not rewritten or len(hidden) > _MOST_CASES_SPARED:
            return _overriding(text, hidden), "overrides"
        if wish.other_reading:
            return _overriding(text, hidden), fault.code
    if fault.code == "conflict":
        return _overriding(
            text, [key for key, x in setters.items() if not spot.is_beneath(x.layer)]
        ), "overrides"
    if fault.code == "counted-twice":
        # "Add 1" to a number on the screen means one more, but "x3 on a critical" seldom means x6.
        is_sum, on_top = wish.way == "add", f"# rulecheck: allow counted-twice\n{text}"
        return on_top if is_sum != wish.other_reading else rewritten, "on-top" if is_sum else fault.code
    if fault.code == "unrounded-fraction" and node.kind == "fact":
        return f"{text}\n\n{_block(f'extend fact {node.key}', 'round down')}", fault.code
    return (rewritten, fault.code) if fault.code in _NOTES else ("", "")


def _overriding(text: str, rules: list[str]) -> str:
    def line(found: re.Match[str]) -> str:
        return f"  overrides {', '.join(filter(None, [found[1], *rules]))}\n"

    return (
        re.sub(r"(?m)^(?: +overrides (.*)\n)?(?= +(?:finally )?set )", line, text, count=1) if rules else text
    )


def _effect(spot: Spot, rules: Rules) -> str:
    """What becomes of the roll on the screen."""
    try:
        again = spot.work.again(rules)
        facts = record_of(again)["facts"]
    except HousebookError as error:
        return f"This roll could no longer be made: {error.message}"
    if spot.node:
        with suppress(HousebookError, KeyError):
            before, after = spot.frame[spot.node.key], again.frames[spot.place - 1][spot.node.key]
            change = "stays" if before == after else f"goes from {spell(before)} to"
            is_out = spot.node.guard and Hindsight(spot.work.resolution, spot.frame).is_guarded(spot.node)
            why = (
                f", as rules change it only when {spot.node.guard.span.text}"
                if spot.node.guard and is_out
                else ""
            )
            return f"On this roll, {spot.name} {change} {spell(after).removesuffix('.')}{why}."
        return ""
    results = {
        key: x
        for key, x in spot.work.record["facts"].items()
        if split_place(key)[0] in spot.work.action.results
    }
    moves = [
        f"{key} goes from {spell(x)} to {spell(facts.get(key))}"
        for key, x in results.items()
        if facts.get(key) != x
    ]
    return f"On this roll, {' and '.join(moves) or 'the results stay as they are'}."


def _block(head: str, *lines: str) -> str:
    return "\n  ".join([head, *lines])


def _line(typed: str) -> str:
    """Word processors and phones give a dash for a minus."""
    return " ".join(re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", typed).split())
