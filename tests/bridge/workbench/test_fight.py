"""A whole fight: its sides, its chances and its story."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.bridge import Bridge
from support.packs import write_pack
from support.workbench import enter, figure, open_editor, press

SURE_LUNGES = "in lunge\nrule sure\n  set hit = yes\n"


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fight")
    shutil.copytree(Path(__file__).parents[2] / "fights" / "duel", folder / "duel")
    with (folder / "duel" / "fight.yaml").open("a") as file:
        file.write("trials: 400\n")
    return write_pack(folder, "house", "", ["duel"])


@pytest.fixture(scope="module")
def served(house):
    with Bridge(house, house.parent / "data") as started:
        yield started


@pytest.fixture
def page(bridge, tab):
    tab.goto(f"{bridge.http}/?afresh={bridge.token}")
    press(tab, "A whole fight")
    expect(figure(tab, "wins Red")).to_have_text(re.compile(r"^7\d(\.\d)?% ± 4\.9 $"))
    return tab


def member(page, name):
    return page.locator(".member").filter(has=page.locator("summary b", has_text=name))


def box(within, path):
    return within.locator(f"[data-path='{path}'] :is(input, select)").first


def test_the_chances_follow_a_draft_and_a_save_with_the_earlier_rules_behind(page, save):
    first = figure(page, "wins Red").locator("strong").inner_text()
    open_editor(page)
    page.keyboard.insert_text(SURE_LUNGES + "extend record duellist\n  field cursed: yes/no = no\n")
    expect(figure(page, "wins Red")).to_have_text(f"100% ± 4.9 was {first}")
    expect(page.locator("#chances .legend")).to_have_text("Draft Saved rules")

    slow = member(page, "Slow")
    for fold in ("summary", ".hb-record > summary", ".hb-record .hb-more > summary"):
        slow.locator(fold).first.press("Enter")
    box(slow, "stats.cursed").press("Space")
    expect(page.locator("#fight-charts")).to_have_attribute("aria-busy", "false")
    expect(figure(page, "wins Red")).to_have_text(f"100% ± 4.9 was {first}")
    box(slow, "stats.cursed").press("Space")

    press(page, "Discard")
    expect(figure(page, "wins Red")).to_have_text(f"{first} ± 4.9")
    save(SURE_LUNGES)
    expect(figure(page, "wins Red")).to_have_text(f"100% ± 4.9 was {first}")
    expect(page.locator("#chances .legend")).to_have_text("Now Before the change")
    expect(page.locator("[data-of=standing] tr").last).to_contain_text("Slow0% was")

    page.locator("#one-fight > summary").press("Enter")
    expect(page.locator("#story .ending")).to_have_text("A win for Red in round 1. Left standing: Quick.")
    expect(page.locator("#story .turn")).to_contain_text(["Slow: Lives 1 → 0"])

    enter(box(slow, "stats.quickness"), "20")
    expect(figure(page, "wins Blue")).to_have_text("100% ± 4.9")
    expect(page.locator("#story .ending")).to_contain_text("A win for Blue")


def test_sides_are_built_mended_and_kept_and_a_long_run_is_stopped(page, bridge):
    name = "<i>Mr. B@1</i>"
    enter(page.get_by_label("Side", exact=True).last, "Red")
    expect(page.locator(".army").last.locator(".hb-fault")).to_contain_text("something different")
    enter(page.get_by_label("Side", exact=True).last, name)
    page.get_by_role("button", name="Add a combatant").last.dblclick()
    expect(page.locator(".member")).to_have_count(3)
    added = page.locator(".member").last
    expect(box(added, "stats")).to_be_focused()
    enter(box(added, "stats"), "Nobody")
    expect(added.locator("[data-path=stats].hb-fault")).to_contain_text("Nobody")
    expect(page.locator(".hb-fault")).to_have_count(1)
    enter(box(added, "stats"), "")
    enter(box(added, "count"), "2")
    expect(page.locator("[data-of=standing] th")).to_have_text(["Quick", "Slow 1", "Slow 2", "Slow 3"])
    chance = figure(page, f"wins {name}").inner_text()

    added.get_by_role("button", name="Remove this combatant").press("Enter")
    expect(page.locator(".member")).to_have_count(2)
    page.locator("#fight-form").get_by_role("button", name="Undo").press("Enter")
    page.reload()
    expect(figure(page, f"wins {name}")).to_have_text(chance)

    page.get_by_text("How many fights").press("Enter")
    enter(box(page, "trials"), "10000000")
    expect(page.locator("#chances .progress")).to_contain_text("of 10,000,000")
    with bridge.client() as client:
        assert client.call("preview", action="ready", inputs={"target": {}})["changes"]
    page.locator("#one-fight > summary").press("Enter")
    expect(page.locator("#story .ending")).to_be_visible()
    press(page, "Stop")
    expect(page.locator("#fight-charts")).to_contain_text("Stopped.")
    enter(box(page, "trials"), "100")
    expect(page.locator("#fight-charts")).to_contain_text("From 100 fights")


def test_without_a_fight_of_its_own_a_pack_starts_from_an_example(page, house):
    (house / "fight.yaml").write_text("sides: {Alone: {stats: {}}}")
    try:
        press(page, "Start over")
        expect(figure(page, "wins Party")).to_contain_text("± 2.2")
        expect(page.locator("#fight-form .undo")).to_contain_text("A fight needs two sides")
    finally:
        (house / "fight.yaml").unlink()
