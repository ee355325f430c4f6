"""The tutorial's path, by keyboard. To take its pictures, from tests/: `python -m support.first_rule`."""

import sys
import tempfile
from pathlib import Path

from foundry.play import API, CONNECTED, fact
from foundry.standin.table import Table
from playwright.sync_api import expect

from support.bridge import Started
from support.browser import chromium
from support.workbench import PHONE, box, die, enter, figure, give_dice, press, unfold

RULE = """\
rule more_damage_for_ramjet
  "Ramjets hit harder."
  when ammo is ramjet
  add 2 to damage
"""
DICE = {"strike_roll": 12, "damage_roll": 14, "penetration_roll": 50, "trauma_roll": 20}


def first_rule(browser, bridge, size=PHONE, look=lambda name, page: None):
    """`look` is called wherever the tutorial has a picture."""
    with Table(browser) as table, browser.new_context(viewport=size) as context:
        context.on("weberror", lambda error: table.faults.append(error.error))
        table.setting("macrosOffered", True)
        gm = table.join("gm", bridge)  # Before there is a pack.
        page = context.new_page()

        def seen(name):
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            look(name, page)

        page.goto(bridge.link())
        expect(page.get_by_label("Name", exact=True)).to_be_focused()
        assert page.url == f"{bridge.http}/"
        page.keyboard.type("my-table")
        seen("start")
        page.keyboard.press("Enter")

        expect(box(page, "weapon")).to_have_value("Colt .45", timeout=90_000)  # Nothing is cached yet.
        expect(gm.light).to_have_text(CONNECTED)
        table.token("Vex", stats={"combatant": {"hp": 28, "sdc": 35}}, gear={"Colt": {"from": "Colt .45"}})
        table.token("Grunt", stats={"combatant": {"hp": 30, "sdc": 20}})
        gm.select("Vex")
        gm.target("Grunt")
        expect(damage_on_a_card(gm)).to_have_text("14 Damage")

        box(page, "ammo").press_sequentially("ramjet")
        give_dice(page, **{name: str(total) for name, total in DICE.items()})
        press(page, "Roll")
        unfold(page, ".hb-account > ul > [data-name=damage]")
        seen("steps")
        write_the_rule(page, seen)

        expect(page.locator("#outcome .tiles").first).to_contain_text("Damage16")
        press(page, "Keep as an example")
        page.keyboard.type("A ramjet does 2 more")
        expect(page.locator("#writer pre")).to_contain_text('example "A ramjet does 2 more"')
        expect(page.locator("#writer pre")).to_contain_text("damage is 16")
        seen("example")
        page.keyboard.press("Enter")
        expect(page.locator("#text")).to_be_focused()
        expect(page.locator("#draft")).to_have_attribute("data-state", "ready", timeout=90_000)
        seen("draft")
        expect(damage_on_a_card(gm)).to_have_text("14 Damage")

        press(page, "Put in play")
        bridge.wait_for("The saved rules are in play")
        expect(damage_on_a_card(gm)).to_have_text("16 Damage")
        assert table.faults == []
        assert not any(bridge.token in line for line in bridge.output)


def write_the_rule(page, seen):
    press(page, "Change this: Damage")
    expect(page.get_by_label("Add to it")).to_be_focused()
    enter(page.get_by_label("Amount"), "2")
    page.keyboard.type("Ammo")
    expect(page.get_by_label("Compared with")).to_have_value("ramjet")
    page.get_by_label("What the players are told").press_sequentially("Ramjets hit harder.")
    expect(page.locator("#writer pre")).to_have_text(RULE)
    expect(page.locator("#writer")).to_contain_text("On this roll, damage goes from 14 to 16.")
    seen("change")
    page.keyboard.press("Enter")


def damage_on_a_card(gm):
    count = gm.cards.count()
    inputs = {"weapon": "Colt", "ammo": "ramjet", "defense": "none"}
    gm.macro(f"return {API}.run('attack', {inputs}, {{dice: {DICE}}})")
    expect(gm.cards).to_have_count(count + 1)
    return fact(gm.cards.last, "damage")


def _take(name, page):
    images = Path(__file__).parents[2] / "docs" / "images"
    if name == "start":
        page.get_by_text("It is kept in").evaluate("line => line.remove()")
        page.locator("#start").screenshot(path=images / "first-start.png")
    elif name in ("change", "example"):
        page.locator("#writer").screenshot(path=images / f"first-{name}.png")
    elif name == "steps":
        page.locator("#outcome").screenshot(path=images / "first-steps.png")
    else:
        for each in DICE:
            enter(die(page, each), "")
        expect(figure(page, "hit")).not_to_have_text("100%", timeout=90_000)
        expect(page.locator("#charts[aria-busy=true]")).to_have_count(0, timeout=90_000)
        page.locator("#text").focus()
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=images / "workbench.png", animations="disabled")
        unfold(page, "#impact")
        expect(page.locator("#findings")).to_contain_text("more_damage_for_ramjet", timeout=90_000)
        page.locator("#impact").screenshot(path=images / "first-impact.png", animations="disabled")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as launched,
        Started([sys.executable, "-m", "housebook"], Path(folder)) as started,
    ):
        first_rule(launched, started, {"width": 1280, "height": 860}, _take)
