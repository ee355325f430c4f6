"""Dice that are kept, rerolled, exploded and counted: their notation, throws and chances."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path
from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from housebook.dice.figures import TOTAL, CountOf, HighestDie, Joint, LargestMatch, LowestDie, Showing
from housebook.dice.parsing import parse_dice
from housebook.dice.rolling import can_total, from_faces, roll
from housebook.dice.value import Unit
from housebook.odds.budget import Budget
from support.brute_force import every_throw
from support.packs import failure, load_layers

# Computed with icepool. Open-ended dice are listed as far as `up_to`.
KNOWN = [
    json.loads(line) for line in Path(__file__).with_name("distributions.jsonl").read_text().splitlines()
]
FIGURES = [TOTAL, CountOf(Showing(">=", 2)), HighestDie(), LowestDie(), LargestMatch()]
UNITS = {"k": Unit("kilo", "K"), "md": Unit("mega", "M.D."), "df": Unit("fudge", "dF")}


def dice(text):
    return parse_dice(text, {})


def chances(some, figure=TOTAL, rarity=10**9):
    found = some.chances(figure, rarity, Budget())
    return {outcome: Fraction(weight, found.ways) for outcome, weight in found.weights}


@pytest.fixture(scope="module")
def thrower(tmp_path_factory):
    rules = "action throw results total input typed: dice named roll thrown = typed fact total = thrown"
    return load_layers(tmp_path_factory.mktemp("dice"), rules)


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["dice"])
def test_known_distributions(thrower, known):
    odds = thrower.odds("throw", {"typed": known["dice"]})
    found, remainder = odds["of"]["total"], Fraction(odds["remainder"])
    if "up_to" not in known:
        assert (found, remainder) == (known["distribution"], 0)
        return
    assert 0 < remainder < Fraction(1, 10**9)
    assert {total for total in found if int(total) <= known["up_to"]} <= known["distribution"].keys()
    for total, chance in known["distribution"].items():
        assert abs(Fraction(chance) - Fraction(found.get(total, 0))) <= remainder


def some_text(chance, endless):
    modifiers = ["kh1", "kh2", "kl2", "dl1", "dh1", "r1", "r>2", "xo", "xo<2", "min2", "max2"]

    def term(most):
        die = chance.choice(["D2", "D3", "DF", "D[1,1,4]", *["D3!"] * endless])
        chosen = chance.choices(modifiers + ["x=1", "rr1"] * 3 * endless, k=chance.choice([0, 1, 1, 2]))
        return f"{chance.randint(1, most)}{die}{''.join(chosen)}{chance.choice(['', '', 'cs>=2', 'cs2df1'])}"

    group = f"{{{term(1)},{term(2)}+1,2}}{chance.choice(['kh', 'kl2', 'dh1cs>1', ''])}"
    return chance.choice([term(3), f"{term(3)}+2", f"{term(2)}-{term(1)}*2", group])


def texts(endless):
    return st.integers(0, 2**32).map(lambda seed: some_text(Random(seed), endless))


@settings(max_examples=60)
@given(texts(endless=False), st.lists(st.sampled_from(FIGURES), min_size=1, max_size=3, unique=True))
def test_chances_match_every_throw(text, figures):
    figure, expected = Joint(tuple(figures)) if figures[1:] else figures[0], Counter()
    for chance, throw in every_throw(dice(text)):
        expected[figure.read(throw.total, throw.kept)] += chance
    assert chances(dice(text), figure) == dict(expected)


@pytest.mark.parametrize(
    "text",
    ["2D3x=3kh2", "2D3kh1x>=3", "2D3rr1kl1", "2D3!r1kh1", "2D3r1x=1cs2", "{1D3!,1D2}kh", "1D3!+1D4xrr2"],
)
@pytest.mark.parametrize("figure", [TOTAL, LargestMatch()])
def test_endless_dice_match_their_shorter_throws(text, figure):
    seen = Counter()
    for chance, throw in every_throw(dice(text), most_faces=7):
        seen[figure.read(throw.total, throw.kept)] += chance
    found = chances(dice(text), figure, 10**4)
    assert 1 - Fraction(1, 10**4) < sum(found.values()) <= 1
    assert seen.total() > Fraction(9, 10)
    assert all(found[outcome] + Fraction(1, 10**4) >= chance for outcome, chance in seen.items())


@settings(max_examples=25)
@given(st.integers(2, 8), st.integers(4, 8), st.integers(1, 6), st.integers(1, 3))
def test_pools_match_icepool(count, sides, kept, low):
    def of(die):
        return {outcome: die.probability(outcome) for outcome in die if die.quantity(outcome)}

    die = icepool.d(sides)
    rerolled = die.reroll(lambda face: face <= low, depth=1)
    assert chances(dice(f"{count}d{sides}r<={low}kh{kept}")) == of(rerolled.highest(count, min(kept, count)))
    assert chances(dice(f"{count}d{sides}cs>{low}")) == of(count @ (die > low).if_else(1, 0))
    assert chances(dice(f"{count}d{sides}"), LargestMatch()) == of(die.pool(count).largest_count())


@given(texts(endless=True), st.integers().map(str))
def test_dice_and_their_throws_can_be_written_and_read_back(text, key):
    some = dice(text)
    throw = roll(some, key)
    assert dice(str(some)) == some
    assert from_faces(some, throw.faces) == throw


@pytest.mark.parametrize(
    ("text", "faces", "total", "more"),
    [
        ("4d6kh3", [1, 5, 3, 5], 13, {"dropped": [0]}),
        ("2d20kl", [7, 7], 7, {"dropped": [1]}),
        ("2d6r<3", [1, 6, 2], 8, {"dropped": [0], "extra": [2]}),
        ("2d6rr1+1d4", [1, 1, 1, 3, 2, 4], 9, {"dropped": [0, 1, 2], "extra": [2, 3, 4]}),
        ("3d6xkh3", [6, 2, 6, 6, 1, 4], 18, {"dropped": [1, 4, 5], "extra": [3, 4, 5]}),
        ("2d6!kh", [6, 3, 5], 9, {"dropped": [2], "extra": [1]}),
        ("{1d8!,1d6!}kh+1", [7, 6, 2], 9, {"dropped": [0], "extra": [2]}),
        ("1dF+1d4", [-1, 3], 2, {"kinds": ["DF", "D4"]}),
        ("3d10cs>=6df=1", [1, 6, 10], 1, {}),
        ("1d20min10", [3], 10, {}),
    ],
)
def test_the_record_marks_dropped_and_extra_dice(thrower, text, faces, total, more):
    (made,) = thrower.resolve("throw", {"typed": text}, dice={"thrown": faces})["rolls"]
    assert (made["faces"], made["total"]) == (faces, total)
    assert {key: made[key] for key in ("dropped", "extra", "kinds") if key in made} == more


def test_a_total_is_checked_against_the_modifiers():
    assert [total for total in range(30) if can_total(dice("3d6rr1kh2"), total)] == list(range(4, 13))
    assert [can_total(dice("{1d8!,1d6!}kh"), total) for total in (0, 8, 24, 25)] == [False, True, False, True]


@pytest.mark.parametrize(
    ("text", "ends"), [("4d6kh3+1", (4, 19)), ("4dF", (-4, 4)), ("5d10xkh2", (2, 20)), ("-2d6cs6", (-2, 0))]
)
def test_ends(text, ends):
    assert (dice(text).lowest(), dice(text).highest()) == ends


def test_averages_are_exact_or_refused():
    assert (dice("2d20kh").average(), dice("4dF+1").average()) == (Fraction(553, 40), 1)
    assert "no exact average" in failure(dice("1d6x=6").average).message
    assert "no highest" in failure(dice("1d6x=6").highest).message


def test_modified_terms_never_merge():
    assert str(dice("2d20kh+2d20kh")) == str(dice("2d20kh").repeated(2)) == "2D20kh1+2D20kh1"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1d6x", "could multiply the dice or explode them"),
        ("1d6 x", "could multiply the dice or explode them"),
        ("3d6x M.D.", "could multiply the dice or explode them"),
        ("1d6rr<7", "never stop"),
        ("1d1x=1", "never stop"),
        ("1d6!rr>0", "never stop"),
        ("1000d1000x>1", "10,000 throws"),
        ("1d6" + "r1" * 11, "10 modifiers"),
        ("{" * 11 + "1d6" + "}" * 11, "nested"),
        ("{600d6,600d6}kh", "1,000 dice"),
        ("4d6cs6kh1", "counted already"),
        ("{1d6,1d8}r1", "kept, dropped or counted"),
        ("1d6d6", "drop every die"),
        ("2d6rounds", '"rounds" is not understood'),
        ("4d6 kh3", '"kh3" is not understood'),
        ("1d6x10kh1", '"kh1" is not understood'),
        ("{1d6,1d8", "is not understood"),
    ],
)
def test_refusals(text, reason):
    assert reason in failure(parse_dice, text, UNITS).message


def test_a_unit_wins_over_new_notation():
    assert [str(parse_dice(text, UNITS)) for text in ("2d6k", "4dF", "4d6kh3 MD")] == [
        "2D6 K",
        "4 dF",
        "4D6kh3 M.D.",
    ]


def test_a_comma_in_a_group_parts_the_dice():
    assert str(dice("{1d6+1,100}kh")) == "{1D6+1,100}kh1"


def test_arithmetic_keeps_a_unit_and_refuses_two():
    mega, kilo = parse_dice("2D6 MD", UNITS), parse_dice("1D6 K", UNITS)
    assert [str(each) for each in (dice("1") + mega, mega * 2, mega.repeated(2))] == [
        "2D6+1 M.D.",
        "2D6x2 M.D.",
        "4D6 M.D.",
    ]
    assert "different units" in failure(mega.__sub__, kilo).message


def test_a_pool_too_large_for_exact_odds_is_refused(thrower):
    assert failure(thrower.odds, "throw", {"typed": "1000d1000kh500"}).code == "too-large"
