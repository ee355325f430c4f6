"""The reasoning against brute force: every request to a small action is run by the engine."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from housebook.engine.program import Programs
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.lints.reasoning.ranges import between, compared, exactly, union
from housebook.lints.subject import Subject
from housebook.review import review
from support.packs import write_pack

HEAD = """
ordered choices size = small, human, large
table worth(size: size) gives optional whole
  row small gives nothing
  row human gives 1
  row otherwise gives 3
function twice(x: whole) = x + x
action go
input size: size
input on: yes/no
input n: whole from 0 to 3
input maybe: optional whole from 1 to 2
shared roll die = D3
"""
SPACE = {"size": ("small", "human", "large"), "on": (True, False), "n": range(4), "maybe": (None, 1, 2)}


def number(random, facts):
    plain = ["n", "die", "(maybe or else 0)", "twice(n)", "min(n, die)", "(n - 1)", "(n / 2)", "(die + n)"]
    return random.choice([*plain, "(if on then n else 2)", *facts["number"] * 4])


def condition(random, facts, depth=2):
    if depth and random.random() < 0.6:
        left, right = (condition(random, facts, depth - 1) for _ in range(2))
        return random.choice([f"({left} and {right})", f"({left} or {right})", f"not {left}"])
    sign, left = random.choice(["<", "<=", ">", ">=", "is", "is not"]), number(random, facts)
    tests = [
        f"{left} {sign} {random.randint(0, 4)}",
        f"{left} {sign} {number(random, facts)}",
        f"size {sign} {random.choice(SPACE['size'])}",
        f"{random.choice(['maybe', 'worth(size)'])} {sign} {random.choice([1, 2, left])}",
    ]
    return f"({random.choice([*tests * 2, 'on', 'maybe exists', *facts['test'] * 3])})"


def random_rules(random):
    facts, text = {"number": [], "test": []}, HEAD
    for index in range(2):
        value, guard = number(random, facts), condition(random, facts, 0)
        text += f"fact x{index} = {value} only when {guard} otherwise 0 round down\n"
        change = random.choice(["set X = 4", "add 1 to X", "divide X by 2", "keep X at most 1"])
        text += f"rule m{index} when {condition(random, facts, 1)} {change.replace('X', f'x{index}')}\n"
        text += f"fact t{index} = {condition(random, facts, 1)}\n"
        text += f"rule s{index} when {condition(random, facts, 0)} set t{index} = no\n"
        facts["number"].append(f"x{index}")
        facts["test"].append(f"t{index}")
    return text + "".join(f'rule q{n} when {condition(random, facts)} say "x"\n' for n in range(8))


def every_frame(program):
    for *values, die in product(*SPACE.values(), (1, 2, 3)):
        request = Request("go", dict(zip(SPACE, values, strict=True)), {}, {"die": die}, 0)
        yield Resolution(program, request).frames[0]


def verdicts(folder):
    """For each two conditions: whether they can hold together, and what the reasoning says."""
    reviewed = review(folder)
    programs = Programs(reviewed.rules)
    [(action, reasoner)] = Subject(programs, reviewed.packs, frozenset()).reasoners.items()
    frames = list(every_frame(programs.of(action)))
    conditions = [action.rules[f"q{n}"].condition for n in range(8)]
    holding = [set(map(id, filter(programs.compiler.compile(each), frames))) for each in conditions]
    meeting = set(reasoner.pairs_that_may_meet(conditions))
    for later in range(8):
        for earlier in range(later):
            pair = [conditions[earlier], conditions[later]]
            is_ruled_out = reasoner.rules_out(pair) or (earlier, later) not in meeting
            yield bool(holding[earlier] & holding[later]), is_ruled_out, bool(reasoner.case_of(pair, []))


def test_every_verdict_is_true_and_nearly_all_cases_get_one(tmp_path):
    found = [
        verdict
        for seed in range(20)
        for verdict in verdicts(write_pack(tmp_path, f"p{seed}", random_rules(Random(seed))))
    ]
    possible = [(is_ruled_out, has_case) for can, is_ruled_out, has_case in found if can]
    impossible = [(is_ruled_out, has_case) for can, is_ruled_out, has_case in found if not can]
    assert not any(is_ruled_out for is_ruled_out, _ in possible)
    assert not any(has_case for _, has_case in impossible)
    assert sum(has_case for _, has_case in possible) > 0.97 * len(possible)
    assert sum(is_ruled_out for is_ruled_out, _ in impossible) > 0.6 * len(impossible)


HALVES = st.integers(-6, 6).map(lambda n: Fraction(n, 2))
PIECES = HALVES.map(exactly) | st.builds(between, HALVES, HALVES)
SETS = st.lists(PIECES | st.builds(compared, st.sampled_from(["<", "<=", ">", ">="]), HALVES), max_size=3)


@given(SETS.map(union), SETS.map(union))
def test_ranges_behave_as_sets(first, second):
    for point in (Fraction(n, 4) for n in range(-14, 15)):
        here, there = point in first, point in second
        assert (point in first & second, point in first | second) == (here and there, here or there)
        assert (point in first - second, point in ~first) == (here and not there, not here)
        assert point.denominator > 1 or (point in first.whole()) == here
    assert not first or first.nearest(0) in first


@pytest.mark.parametrize(("low", "high", "is_empty"), [(3, 4, True), (3, 5, False)])
def test_no_whole_number_lies_between_neighbours(low, high, is_empty):
    assert bool((compared(">", low) & compared("<", high)).whole()) != is_empty
