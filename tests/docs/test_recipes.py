import runpy

import pytest

import housebook
from housebook.review import review
from housebook.service.formatting import formatted
from housebook.service.recipes import all_recipes, recipes
from support.docs import ROOT
from support.packs import changes_of, write_pack


def assert_strictly_clean(parent, game, chosen):
    folder = write_pack(parent, "mine", extends=[game])
    for each in chosen:
        (folder / f"{each.name}.rules").write_text(each.text, encoding="utf-8")
    found = review(folder)
    assert not found.diagnostics, "\n".join(each.render() for each in found.diagnostics)
    assert found.examples_passed >= len(chosen) > 0


@pytest.mark.parametrize("recipe", all_recipes(), ids=lambda each: each.name)
def test_a_recipe_works_alone(recipe, tmp_path):
    assert_strictly_clean(tmp_path, recipe.games[0], [recipe])
    assert formatted(recipe.text) == recipe.text


@pytest.mark.parametrize("game", sorted({game for each in all_recipes() for game in each.games}))
def test_the_recipes_that_a_game_is_offered_work_together(game, tmp_path):
    chosen = [each for each in all_recipes() if game in each.games]
    assert_strictly_clean(tmp_path, game, chosen)
    offered = recipes(housebook.load(tmp_path / "mine"))
    assert [(each["name"], each["text"]) for each in offered] == [(each.name, each.text) for each in chosen]


def test_a_gun_jams_and_is_cleared(tmp_path):
    """The recipe cannot show this itself, since the two games need different things said of a gun."""
    (recipe,) = (each for each in all_recipes() if each.name == "jams")
    rules = housebook.load(write_pack(tmp_path, "mine", recipe.text, ["rifts-sdc"]))
    shot = rules.resolve(
        "attack", {"weapon": "Colt .45", "target": "Sample soldier"}, dice={"strike_roll": 1}
    )
    assert changes_of(shot)["weapon.jammed"] is True
    (offer,) = shot["follow_ups"]
    assert changes_of(rules.resolve(offer["action"], offer["inputs"])) == {"weapon.jammed": False}


def test_a_game_of_ones_own_is_offered_none(tmp_path):
    assert recipes(housebook.load(write_pack(tmp_path, "palladium", "action attack"))) == []


def test_the_page_is_up_to_date():
    tool = runpy.run_path(str(ROOT / "tools/recipes_page.py"))
    page = tool["PAGE"].read_text(encoding="utf-8")
    assert tool["filled"](page) == page, "Run tools/recipes_page.py."
