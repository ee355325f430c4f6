import pytest
from hypothesis import given
from hypothesis import strategies as st

from housebook import HousebookError
from housebook.dice.parsing import parse_dice
from housebook.dice.value import Unit
from housebook.words import fold_title
from support.packs import failure

UNITS = {fold_title(spelling): Unit("mega", "M.D.") for spelling in ("M.D.", "M.D.C.", "Mega-Damage")}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1D6", "1D6"),
        ("1d6", "1D6"),
        ("D6", "1D6"),
        ("d20", "1D20"),
        ("d%", "1D100"),
        ("4D6 +2", "4D6+2"),
        ("1D6-2", "1D6-2"),
        ("1D6 − 2", "1D6-2"),
        ("1D4x10", "1D4x10"),
        ("2D4X10", "2D4x10"),
        ("1D4×10", "1D4x10"),
        ("2D6*10", "2D6x10"),
        ("1D6x 10", "1D6x10"),
        ("1D6 x 10+60", "1D6x10+60"),
        ("2d6+1d6*10", "2D6+1D6x10"),
        ("3D6x1,000", "3D6x1000"),
        ("1D4x10x5", "1D4x50"),
        ("1D6+1D6", "2D6"),
        ("10", "10"),
        (" 2D6\xa0", "2D6"),
        ("1D6!", "1D6!"),
        ("3D6 M.D.", "3D6 M.D."),
        ("3D6MD", "3D6 M.D."),
        ("1D4x10 mega-damage", "1D4x10 M.D."),
        ("10 M.D.C.", "10 M.D."),
    ],
)
def test_spellings(typed, meant):
    assert str(parse_dice(typed, UNITS)) == meant


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("2d6 + P.S. bonus", '"+ P.S. bonus"'),
        ("1D4 or 1D6", '"or 1D6"'),
        ("1D6 to 6D6", '"to 6D6"'),
        ("3-18", "a range"),
        ("varies", '"varies"'),
        ("1D4x10 +1 per level", '"per level"'),
        ("1D6 SDC", '"SDC"'),
        ("1D6 + M.D.", '"+ M.D."'),
        ("1D6x1,5", '"x1,5"'),
        ("1D6x1.5", '"x1.5"'),
        ("1D6/2", '"/2"'),
        ("1D6 2", '"2"'),
        ("1D6+2x10", "which part"),
        ("0D6", "at least one die"),
        ("1D0", "at least one side"),
        ("", "empty"),
        ("1D1!", "never stop"),
        ("1001D6", "1,000 dice"),
        ("1D1001", "1,000 sides"),
    ],
)
def test_refusals_name_what_was_not_understood(typed, named):
    assert named in failure(parse_dice, typed, UNITS).message


@given(st.text("0123456789dDxX×*+-−,.%! M", max_size=14))
def test_any_text_is_refused_or_reads_back_as_itself(text):
    try:
        dice = parse_dice(text, UNITS)
    except HousebookError as error:
        assert error.code in ("bad-dice", "limit")
    else:
        assert parse_dice(str(dice), UNITS) == dice
