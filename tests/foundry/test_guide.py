import re
from pathlib import Path

from playwright.sync_api import expect

from foundry.play import API, fact, field, press, run, settle
from support.keys import type_in

GUIDE = Path(__file__).parents[2] / "docs" / "foundry.md"


def test_the_guides_macros_run(table, gm):
    macros = re.findall(r"```js\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    gm.select("Vex")
    gm.target("Grunt")
    assert [bool(gm.macro(macro)) for macro in macros] == [True, True]
    expect(gm.cards.nth(1)).to_contain_text("SDC 35 → 27")


def test_the_api_is_what_the_guide_lists(gm):
    listed = re.findall(r"^\| `(\w+)\(", GUIDE.read_text("utf-8"), re.MULTILINE)
    assert gm.evaluate(f"Object.keys({API})") == listed == ["run", "editStats", "configure"]


def test_the_two_minute_check(table, gm):
    table.token("One")
    table.token("Other")
    gm.select("One", "Other")
    gm.start_macro(f"return {API}.editStats()")
    type_in(gm.windows.get_by_label("From the catalogue"), "Sample soldier")
    gm.windows.get_by_role("option", name="Sample soldier").click()
    press(gm.windows, "Save")
    gm.finish()
    gm.select("One")
    gm.target("Other")
    gm.start_macro(run("attack"))
    type_in(field(gm.windows, "weapon"), "Colt .45")
    gm.windows.get_by_role("option", name="Colt .45").first.click()
    gm.windows.get_by_text("Real dice").click()
    for roll, typed in {"strike_roll": "12", "damage_roll": "3 4 1 6", "penetration_roll": "100"}.items():
        type_in(gm.windows.locator(f'[data-roll="{roll}"] input'), typed)
    press(gm.windows, "Attack")
    expect(fact(gm.cards, "damage")).to_have_text("14 Damage")
    expect(gm.cards).to_contain_text("SDC 20 → 6")
    settle(gm.cards)
    assert table.stats("Other")["sdc"] == 6
