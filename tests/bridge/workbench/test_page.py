"""Pairing, odds, a trial roll and the journal."""

from playwright.sync_api import expect

from support.duel import HEAVY_BLOWS, SURE_HIT
from support.workbench import add_chart, box, enter, figure, fill_in, unfold


def tab_to(page, locator):
    for _ in range(40):
        if locator.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError("The keyboard does not reach it.")


def latest(bridge):
    with bridge.client() as client:
        return [each["id"] for each in client.call("history", limit=1)["entries"]]


def test_a_roll_and_its_odds_by_keyboard_alone(page, bridge):
    before = latest(bridge)
    expect(page.locator("#charts")).to_contain_text("Fill in")
    expect(page.locator(".hb-fault")).to_have_count(0)
    for name, typed in (("Health", "20"), ("Weapon", "Sabre")):
        tab_to(page, page.get_by_label(name, exact=True))
        page.keyboard.type(typed)
    tab_to(page, page.locator(".hb-dice summary"))
    expect(figure(page, "hit")).to_have_text("70%")
    expect(figure(page, "damage")).to_have_text("4.9 on average")
    expect(page.get_by_label("Distance")).to_be_hidden()

    page.keyboard.press("Enter")
    for typed in ("[15]", "3 4"):
        page.keyboard.press("Tab")
        page.keyboard.type(typed)
    page.keyboard.press("Enter")
    expect(page.locator("#outcome h2")).to_have_text("Strike: a trial roll")
    expect(page.locator(".tiles dd")).to_have_text(["yes", "7"])
    expect(page.locator("#outcome")).to_contain_text("20 → 13")
    unfold(page, "[data-name='target.health']")
    steps = page.locator(".hb-step[data-fact='target.health']")
    expect(steps).to_contain_text(["was 20", "- damage [7], as hit"])
    expect(steps.last).to_contain_text("wounds · duel/duel.rules")
    assert latest(bridge) == before


def test_a_save_redraws_the_odds_and_a_broken_one_is_shown(page, save):
    fill_in(page)
    add_chart(page, "target health")
    health = figure(page, "target.health")
    expect(health).to_have_text("15.1 on average")

    save(HEAVY_BLOWS)
    expect(health).to_have_text("13.7 on average was 15.1")
    assert page.locator("[data-of='target.health'] .histogram .before").first.bounding_box()["height"] > 3

    save(HEAVY_BLOWS.replace("damage", "damge"))
    expect(page.locator("#diagnostics")).to_contain_text("main.rules:4:12")
    expect(health).to_have_text("13.7 on average was 15.1")

    save("in strike\ninput feint: yes/no = no\n marked usual")
    expect(page.get_by_label("Feint")).to_be_visible()
    expect(page.locator("#diagnostics .broken")).to_have_count(0)
    expect(page.locator("#news")).to_contain_text("heavy_blows")
    expect(health).to_have_text("15.1 on average was 13.7")

    enter(box(page, "target.health"), "30")
    expect(health).to_have_text("25.1 on average")


def test_the_journal_is_listed_with_names_as_text(page, bridge):
    name = "<img src=x onerror=fail()>" + "W" * 60
    with bridge.client() as client:
        client.call(
            "resolve", **{**SURE_HIT, "inputs": {"weapon": "Sabre", "target": {"name": name, "health": 5}}}
        )
    page.get_by_role("button", name=name).press("Enter")
    expect(page.locator(".said li").first).to_have_text(f"{name} falls.")
    expect(page.locator("#outcome h2")).to_have_text(f"Strike: at the table, #{latest(bridge)[0]}")
    expect(page.locator("#outcome")).to_be_focused()
    unfold(page, "[data-name='hit']")
    expect(page.locator(".hb-step[data-fact='hit']").first).to_contain_text("as aim")


def test_old_odds_are_marked_while_the_bridge_is_down_and_a_new_token_is_asked_for(page, bridge):
    fill_in(page)
    expect(page.locator("#odds .away")).to_be_hidden()
    bridge.kill()
    expect(page.locator("#status")).to_contain_text("not running")
    expect(page.locator("#odds .away")).to_be_visible()
    expect(page.locator("#charts")).to_have_css("filter", "grayscale(1)")
    enter(box(page, "weapon"), "Longbow")
    bridge.token = "another"
    bridge.start()
    expect(page.locator("#refusal")).to_contain_text("Pair again")
    page.keyboard.type(bridge.pairing_code().lower())
    page.keyboard.press("Enter")
    expect(figure(page, "damage")).to_have_text("3.15 on average")
    expect(page.locator("#odds .away")).to_be_hidden()


def test_a_journal_that_is_taken_away_is_reported_until_it_is_back(page, house):
    journal = house.parent / "data" / "journal.sqlite"
    moved = journal.rename(journal.with_name("moved"))
    try:
        expect(page.locator("#recent")).to_contain_text("was deleted or moved")
    finally:
        moved.rename(journal)
    expect(page.locator("#recent")).not_to_contain_text("was deleted or moved")
