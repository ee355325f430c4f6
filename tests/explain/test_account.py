"""The steps shown add up to the value shown, and the account leaves out nothing that the record has."""

import copy
import math
import operator
import re
import tempfile
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

import housebook
from housebook.engine.request import Request
from housebook.ruleset import programs_of
from housebook.service.resolving import Resolved, account_again
from support.commands import run, write_game
from support.generated import requests, rule_sets
from support.packs import write_pack

NUMBER = r"-?\d+(?:/\d+)?"
SIGNS = {"+": operator.add, "-": operator.sub, "x": operator.mul, "/": operator.truediv}
SIGNS |= {"raised to": max, "capped at": min}
SIGNS |= dict.fromkeys(("set to", "starts as", "was"), lambda _, amount: amount)
ROUNDINGS = {"down": math.floor, "up": math.ceil, "to the nearest": lambda x: math.floor(x + Fraction(1, 2))}
STEP = re.compile(
    rf"(?:finally )?({'|'.join(map(re.escape, SIGNS))}) (?:({NUMBER})(?: \(from (.*)\))?|.* \[({NUMBER})\])"
    r"(?: for target \d+)?"
)
NAMED = r"[a-z][\w.]*(?:\([^()]*\))?(?: afterwards| so far)?"
TERM = re.compile(
    rf"(?:{NAMED}|\((?:total|count|highest die|lowest die|largest match) of [^()]*\)) \[({NUMBER})\]"
)
FUNCTIONS = {
    "min": min,
    "max": max,
    "abs": abs,
    "round_down": math.floor,
    "round_up": math.ceil,
    "F": Fraction,
}


def as_number(value):
    return Fraction(value) if re.fullmatch(NUMBER, str(value)) else None


def worked_out(text):
    """Arithmetic or a comparison as a reader would do it, from the brackets. None for other text."""
    plain = TERM.sub(r"(\1)", text)
    if not re.fullmatch(rf"(?:[-+*/(), \d<>=]|{'|'.join(FUNCTIONS)})+", plain):
        return None
    return eval(re.sub(r"\d+", r"F(\g<0>)", plain), {"__builtins__": {}}, FUNCTIONS)


def total_of(steps):
    """From the words alone, where there are several steps."""
    total = None
    for step in steps:
        if found := re.fullmatch(rf"({NUMBER}) is rounded (.*)", step.text):
            assert total in (None, Fraction(found[1]))
            total = ROUNDINGS[found[2]](Fraction(found[1]))
        elif found := STEP.fullmatch(step.text):
            amount = Fraction(found[2] or found[4])
            assert amount == as_number(step.value)
            assert worked_out(found[3] or "") in (None, amount), step
            total = SIGNS[found[1]](total, amount)
        else:
            assert total is None, step
            total = as_number(step.value)
            assert worked_out(re.sub("^(finally )?(set )?from ", "", step.text)) in (None, total), step
    return total


def checked(rules, request):
    """How many sums and comparisons held; nothing if the request fails."""
    try:
        resolved = Resolved(rules, request)
    except housebook.HousebookError:
        return 0, 0
    record, before = resolved.record, copy.deepcopy(resolved.record)
    account = resolved.account()
    assert record == before
    reached, pending = set(), account.results + account.others
    while pending:
        if (index := pending.pop()) not in reached:
            reached.add(index)
            pending += [each for step in account.figures[index].steps for each in step.uses]
    assert len(reached) == len(account.figures)
    shown = [(each.kind, each.name, each.value) for each in account.figures]
    assert all(("roll", each["name"], each["total"]) in shown for each in record["rolls"])
    assert all(("field", each["path"], each["after"]) in shown for each in record["changes"])
    assert all(record["facts"].get(name, value) == value for kind, name, value in shown if kind == "fact")
    sums = comparisons = 0
    for figure in account.figures:
        steps = [step for step in figure.steps if step.effect != "passed"]
        if figure.kind != "rule" and as_number(figure.value) is not None:
            assert total_of(steps) == as_number(figure.value), figure
            sums += len(steps) > 1
        for step in figure.steps:
            verdicts = [worked_out(each) for each in step.condition.split(" and ")]
            assert False not in verdicts, step
            comparisons += verdicts.count(True)
            named = [account.figures[each] for each in step.uses]
            calls = [each for each in named if each.kind in ("table", "function")]
            named += [account.figures[each] for call in calls for each in call.steps[0].uses]
            used = {as_number(each.value) for each in named}
            if figure.kind in ("fact", "field"):
                assert {Fraction(each) for each in TERM.findall(f"{step.text} {step.condition}")} <= used, (
                    step
                )
                assert step.fact == re.sub(r"@\d+| so far", "", figure.name)
    return sums, comparisons


@settings(max_examples=40)
@given(rule_sets(), st.lists(requests(), min_size=4, max_size=4), st.integers(0, 1000))
def test_the_steps_of_generated_rules_add_up(generated, asked, seed):
    with tempfile.TemporaryDirectory() as scratch:
        rules = housebook.load(generated.write(Path(scratch)))
    for each in asked:
        checked(
            rules,
            Request(each["action"], each["inputs"], each.get("options", {}), each.get("dice", {}), seed),
        )


@pytest.mark.parametrize("pack", ["rifts-sdc", "riftshui"])
def test_the_steps_of_every_shipped_example_add_up(pack):
    rules = housebook.load(pack)
    examples = [each for each in programs_of(rules).rules.examples if each.action.key]
    counts = [
        checked(rules, Request(each.action.key, each.inputs, each.options, each.dice, seed))
        for seed, each in enumerate(examples)
    ]
    assert min(map(sum, zip(*counts, strict=True))) > 50


def test_a_record_gives_its_account_again_only_under_its_own_rules(tmp_path):
    house = write_game(tmp_path)
    inputs = {"target": [{"name": "Al"}, {"name": "Bo"}], "kind": "bomb"}
    resolved = Resolved(housebook.load(house), Request("attack", inputs, {}, {"aim_roll": 15}, 1))
    assert account_again(housebook.load(house), resolved.record) == resolved.account()
    partial = account_again(housebook.load(tmp_path / "game"), resolved.record)
    assert partial.note
    assert [partial.figures[each].name for each in partial.results] == [
        "hit@1",
        "damage@1",
        "hit@2",
        "damage@2",
    ]
    assert "aim_roll [" not in str(to_builtins(partial))


ROLLS = "action test\n results hits\nshared roll a = D6\nshared roll b = D6\n"
BY_DICE = "a = 6, given for 1D6 b = 1, given for 1D6"


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (
            "fact hits = (if a >= 5 then 1 else 0) + (if b >= 5 then 1 else 0)",
            "hits = 1, from 1 + 0, as a [6] >= 5 and b [1] < 5",
        ),
        ("fact hits = max(if a > b then 2 else 0, 1)", "hits = 2, from max(2, 1), as a [6] > b [1]"),
        ("fact hits = if a > b then 2 else 0", "hits = 2, as a [6] > b [1]"),
        (
            "function score(won: yes/no) = if won then 3 else 0\nfact hits = score(a > b)",
            "score(a > b) = 3, as a [6] > b [1] and won",
        ),
        ("fact hits = 0\nrule lucky\n when a < b\n add 1 to hits", "lucky did not apply, as a [6] >= b [1]"),
        (
            "table t(n: whole) gives whole\n row 1 to 4 gives 0\n row otherwise gives n + 1\n"
            "function f(n: whole) = 2 * t(n)\nfact hits = f(a - b)",
            "t(n) = 6, from the row `otherwise` (for 5), from n [5] + 1",
        ),
    ],
)
def test_what_dice_decided_is_never_put_down_to_a_default(tmp_path, rules, reason):
    ask = ["resolve", "--rules", write_pack(tmp_path, "game", ROLLS + rules), "--action", "test"]
    for view in (["--why", "hits"], ["--full"]):
        printed = re.sub(r"\s+(game/\S+\s+)?", " ", run(*ask, "dice.a=6", "dice.b=1", *view))
        assert reason in printed
        assert BY_DICE in printed
