"""Writing a rule in the page: the editor, its draft, and putting that in play."""

import re

from playwright.sync_api import expect

from support.duel import SURE_HIT
from support.workbench import enter, figure, fill_in, give_dice, open_editor, press, unfold

RULE = """in strike
example "A miss" given weapon = "Sabre", target.health = 20 dice aim_roll = 1 expect not hit
rule heavy
  add 2 to damage
"""


def damage_at_the_table(bridge):
    with bridge.client() as client:
        return client.call("preview", **SURE_HIT)["facts"]["damage"]


def test_from_typing_a_rule_to_putting_it_in_play_and_taking_it_back(page, bridge, house, save):
    save("# 🎲\n")
    fill_in(page)
    give_dice(page, aim_roll="15", damage_roll="3 4")
    press(page, "Roll")
    text, keys = open_editor(page), page.keyboard

    keys.type("in strike\nrule  heavy\n  add 2 to damge")
    expect(page.locator(".sheet .error")).to_have_text("damge")
    expect(page.locator("#tip")).to_contain_text("damage")
    expect(page.locator(".sheet .keyword")).to_have_text(["in", "rule", "add", "to"])
    keys.press("Control+s")
    keys.type("dam")
    expect(page.locator("#suggestions code")).to_have_text(["damage", "damage_roll"])
    keys.press("Tab")
    press(page, "Format")
    expect(text).to_have_value(re.compile("rule heavy\n  add 2 to damage\n$"))
    for key, ending in (
        ("z", "  heavy\n  add 2 to damage"),
        ("z", "to dam"),
        ("y", "to damage"),
        ("y", "damage\n"),
    ):
        text.press(f"Control+{key}")
        expect(text).to_have_value(re.compile(f"{ending}$"))

    expect(figure(page, "damage")).to_have_text("9 on average was 7")
    expect(page.locator(".behind")).to_have_text("Under the saved rules: Damage 7, Target health 13.")
    bridge.restart()
    page.reload()
    expect(figure(page, "damage")).to_have_text("9 on average was 7")
    expect(page.locator("#legend .before")).to_have_text("Saved rules")
    assert damage_at_the_table(bridge) == 7

    page.get_by_role("button", name="Put in play").dblclick()
    expect(page.locator("#news")).to_contain_text("heavy")
    assert (house / "main.rules").read_text(encoding="utf-8") == text.input_value()
    assert damage_at_the_table(bridge) == 9

    press(page, "Earlier")
    page.get_by_role("button", name="Before the save of").first.press("Enter")
    expect(text).to_have_value("# 🎲\n")
    expect(figure(page, "damage")).to_have_text("7 on average was 9")
    press(page, "Discard")
    expect(figure(page, "damage")).to_have_text("9 on average")
    press(page, "Bring it back")
    expect(text).to_have_value("# 🎲\n")


def test_names_options_and_a_file_that_changes_meanwhile(page, bridge, house, save):
    save(RULE)
    fill_in(page)
    text = open_editor(page)
    expect(text).to_have_value(RULE)
    text.press("ArrowLeft")
    expect(page.locator("#meaning")).to_contain_text("duel/duel.rules:")
    page.locator(".sheet .title").first.hover(force=True)
    expect(page.locator("#tip")).to_contain_text("One blow or shot.")
    text.press("Control+b")
    expect(page.locator("#meaning")).to_be_empty()
    expect(page.locator("#back")).to_be_visible()
    assert text.evaluate(
        "box => [box.readOnly, box.value.slice(box.selectionStart - 5, box.selectionEnd)]"
    ) == [True, "fact damage"]
    press(page, "Back to main.rules")

    press(page, "Options")
    enter(page.locator("#drawer").get_by_label("Edge"), "1")
    expect(figure(page, "damage")).to_have_text("7 on average was 6.3")
    with bridge.client() as client:
        client.call("resolve", action="strike", inputs={"weapon": {"damage": "1"}, "target": {"health": 4}})
    unfold(page, "#impact")
    expect(page.locator("#findings")).to_contain_text("Damage rises by 1")
    expect(page.locator("#findings")).to_contain_text("at the table")
    unfold(page, "#impact")
    press(page, "Discard")
    expect(page.locator("#drawer").get_by_label("Edge")).to_have_value("")

    text.press("Control+End")
    page.keyboard.type("# <b>mine")
    other_tab = page.context.new_page()
    other_tab.goto(bridge.http)
    expect(other_tab.locator("#text")).to_have_value(f"{RULE}# <b>mine")
    other_tab.locator("#text").press("Control+End")
    other_tab.keyboard.type("!")
    expect(text).to_have_value(f"{RULE}# <b>mine!")

    save(f"{RULE}# theirs")
    expect(page.locator("#conflict mark")).to_have_text(["# theirs", "# <b>mine!"])
    press(page, "Put in play")
    assert (house / "main.rules").read_text() == f"{RULE}# theirs"
    press(page, "Keep my draft")
    press(page, "Put in play")
    expect(page.locator("#draft")).to_contain_text("Saved.")
    assert (house / "main.rules").read_text() == f"{RULE}# <b>mine!"
    expect(other_tab.locator("#draft")).to_have_attribute("data-state", "none")
