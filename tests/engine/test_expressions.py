import pytest

from support.packs import failure, load_layers

DECLARATIONS = """
ordered choices size = small, large
choices mode = sniper, wild
unit heavy = "Hv."
record shield
  field points: whole
record fighter
  field name: text = "Someone"
  field sniper: yes/no = no
  field size: size = small
  field health: whole
  field shield: optional shield
option bonus: whole = 2
function boosted(n: whole from 0) = n + bonus
function health_of(who: fighter) = who.health
table band(n: number, mode: mode) gives label: text, amount: whole
  row up to 0, anything gives "none", 0
  row over 0 to 10, sniper gives "near", 1
  row over 10, sniper gives "far", round_up(n / 10)
table worth(d: dice) gives optional whole
  row 1D4x10 or "2D6+1" gives 17
  row otherwise gives nothing
action test
  results answer
input mode: mode = sniper
input who: fighter = new fighter()
input absent: optional whole
input unsaid: whole
"""


def value_of(tmp_path, expression, **keywords):
    rules = load_layers(tmp_path, f"{DECLARATIONS}\nfact answer = {expression}")
    return rules.resolve("test", {}, **keywords)["facts"]["answer"]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1 + 2 * 3 - 4 / 2", 5),
        ("10 - 2 - 3", 5),
        ("0.1 + 0.2 is 0.3", True),
        ("3 / 5", "3/5"),
        ("round_down(-7 / 2)", -4),
        ("round_up(-7 / 2)", -3),
        ("round_nearest(5 / 2) + round_nearest(-5 / 2)", 1),
        ("min(3, 1 / 2, 2) + max(1, 2) + abs(-1)", "7/2"),
        ("power(2, 10)", 1024),
        ("doublings(125, 125) + 10 * doublings(125, 126) + 100 * doublings(125, 2001)", 510),
        ("doublings(10, 0)", 0),
        ("repeat(2D6 + 1, 3)", "6D6+3"),
        ("1D4x10 * 5 + 2", "1D4x50+2"),
        ("average(1D6!)", "21/5"),
        ('unit_of("1D6 hv") is heavy and not unit_of(1D6) exists', True),
        ("absent > 0 or absent <= 0", False),
        ("absent is 3 or absent is not nothing", False),
        ("absent or else unsaid or else 4", 4),
        ("who.shield.points or else 7", 7),
        ("who.health exists", False),
        ("who.shield exists and who.shield.points > 0", False),
        ("yes or unsaid > 0", True),
        ("mode is sniper and not who.sniper", True),
        ("large > who.size", True),
        ("mode is not one of (wild, sniper)", False),
        ('who.name is "SOMEONE"', True),
        ('"{who.name}: {1 / 2} {mode} {yes} {2D6} {{\\"}}"', 'Someone: 1/2 sniper yes 2D6 {"}'),
        ("if absent exists then absent + 1 else 1D6", "1D6"),
        ("boosted(1)", 3),
        ("band(10, sniper).label", "near"),
        ("band(10.5, sniper).amount", 2),
        ('worth("1d4 x 10 Hv.") is 17 and not worth(1D4) exists', True),
        (
            "new fighter(from new fighter(health = 1, sniper = yes), health = 2)",
            {"health": 2, "sniper": True},
        ),
    ],
)
def test_values(tmp_path, expression, expected):
    value = value_of(tmp_path, expression)
    assert (value, type(value)) == (expected, type(expected))


def test_a_function_sees_each_requests_options(tmp_path):
    rules = load_layers(tmp_path, f"{DECLARATIONS}\nfact answer = boosted(1)")
    answers = [rules.resolve("test", {}, options={"bonus": bonus})["facts"]["answer"] for bonus in (2, 5)]
    assert answers == [3, 6]


@pytest.mark.parametrize(
    ("expression", "code", "named"),
    [
        ("unsaid + 1", "missing-value", "unsaid is needed"),
        ("health_of(who)", "missing-value", "who.health is needed"),
        ("1 / (bonus - 2)", "division-by-zero", "main.rules line"),
        ("round_down(1 / (bonus - 2))", "division-by-zero", "main.rules line"),
        ("band(1, wild).amount", "no-row", "1, wild"),
        ("boosted(bonus - 3)", "out-of-range", "0 or more"),
        ("power(10, 99999999)", "limit", "grew past"),
        ("repeat(1D6, 5000)", "limit", "1,000 dice"),
        ("highest(1D6!)", "bad-dice", "open-ended"),
    ],
)
def test_nothing_is_guessed(tmp_path, expression, code, named):
    error = failure(value_of, tmp_path, expression)
    assert error.code == code
    assert named in error.message
