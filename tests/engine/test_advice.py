"""Advice on a bad request must not lead to a wrong number."""

import pytest

from support.packs import failure, load_layers

GAME = """
record fighter field name: text field grit: whole
action hit results total
input target: fighter
input thrown: dice = D6
named roll the_roll = thrown
fact total = the_roll
action convert marked converter results grit
input grip: whole
fact grit = grip * 5
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return load_layers(tmp_path_factory.mktemp("advice"), GAME)


@pytest.mark.parametrize(
    ("dice", "given", "advice"),
    [
        ("2D6", 13, "what the dice show"),
        ("2D6+6", 5, "the whole total, from 8 to 18"),
        ("1D4x10", 3, "the whole total, from 10 to 40"),
        ("1D6!", 6, "[6, 1]"),
        ("D%", "00", "00 counts as 100"),
        ("4", 5, "leave it out"),
    ],
)
def test_how_to_give_a_roll(game, dice, given, advice):
    error = failure(game.resolve, "hit", {"thrown": dice}, dice={"the_roll": given})
    assert error.code == "impossible-roll"
    assert advice in error.suggestion


def test_a_figure_that_needs_converting_is_not_taken_for_a_misspelt_field(game):
    assert "`convert`" in failure(game.resolve, "hit", {"target": {"grip": 3}}).suggestion
    assert "`grit`" in failure(game.resolve, "hit", {"target": {"gritt": 3}}).suggestion


def test_a_name_that_is_in_no_catalogue(game):
    assert "target.name" in failure(game.resolve, "hit", {"target": {"from": "Bo", "grit": 3}}).suggestion
