"""Change this, in haste and beyond the tutorial's path, which tests/test_install.py takes."""

from playwright.sync_api import expect

from support.duel import SURE_HIT
from support.workbench import enter, press, unfold


def test_a_journal_entry_leads_to_an_option_a_refusal_and_one_exception(page, bridge):
    with bridge.client() as client:
        client.call("resolve", **SURE_HIT)
    page.locator("#recent button", has_text="Ann").first.press("Enter")
    dialog, text = page.locator("#writer"), page.locator("#text")

    unfold(page, ".hb-account > ul > [data-name=damage]")
    press(page, "Change this: Edge")
    expect(page.locator("#drawer")).to_contain_text("Edge")

    unfold(page, "[data-name=damage] [data-name=damage_roll]")
    press(page, "Change this: Weapon damage")
    expect(dialog).to_contain_text("change it in the form")
    page.keyboard.press("Enter")

    unfold(page, ".hb-account > ul > [data-name='target.health']")
    page.get_by_role("button", name="by wounds").dblclick()
    enter(dialog.get_by_label("Amount"), "<b>lots")
    dialog.get_by_label("Amount").press("Enter")
    expect(dialog.locator(".error")).to_be_visible()

    dialog.get_by_label("Make an exception").check()
    expect(dialog.locator(".error")).to_have_text("An exception needs a condition.")
    dialog.get_by_label("When", exact=True).press_sequentially("Aim roll")
    dialog.get_by_label("Test").press_sequentially("is at least")
    press(page, "And…")
    page.keyboard.type("Hit")
    dialog.get_by_role("button", name="Add to the draft").evaluate("add => (add.click(), add.click())")
    expect(text).to_be_focused()
    assert text.input_value().count("disable rule wounds\n  when aim_roll >= 15 and hit\n") == 1
