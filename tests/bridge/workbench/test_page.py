"""The workbench, in Chromium, against a real bridge."""

import pytest
from playwright.sync_api import expect

from support.bridge import Bridge
from support.browser import browser  # noqa: F401
from support.duel import HEAVY_BLOWS, SURE_HIT, copy_of_duel
from support.packs import write_pack

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    return write_pack(copy_of_duel(tmp_path_factory.mktemp("workbench")).parent, "house", "", ["duel"])


@pytest.fixture(scope="module")
def bridge(house):
    with Bridge(house, house.parent / "data") as started:
        yield started


@pytest.fixture
def page(browser, bridge):  # noqa: F811
    """Paired, at the width of a phone."""
    with browser.new_context(viewport={"width": 360, "height": 700}) as context:
        page, faults, fetched = context.new_page(), [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "WebSocket" in line.text or faults.append(line.text))
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(bridge.http)
        page.get_by_label("Pairing code").fill(bridge.pairing_code())
        page.keyboard.press("Enter")
        expect(page.get_by_text("One blow or shot.")).to_be_visible()
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert faults == []
    assert all(url.startswith(f"{bridge.http}/") for url in fetched)


def fill_in(page):
    page.get_by_label("Health").fill("20")
    page.get_by_label("Weapon", exact=True).fill("Sabre")
    page.keyboard.press("Tab")
    expect(page.locator("[data-of=damage] strong")).to_be_visible()


def tab_to(page, locator):
    for _ in range(40):
        if locator.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError("The keyboard does not reach it.")


def test_a_roll_and_its_odds_by_keyboard_alone(page, bridge):
    expect(page.locator("#charts")).to_contain_text("Fill in")
    for name, typed in (("Health", "20"), ("Weapon", "Sabre")):
        tab_to(page, page.get_by_label(name, exact=True))
        page.keyboard.type(typed)
    tab_to(page, page.get_by_text("Real dice"))
    expect(page.locator("[data-of=hit] strong")).to_have_text("70%")
    expect(page.locator("[data-of=damage] strong")).to_have_text("4.9")
    expect(page.get_by_label("Distance")).to_be_hidden()

    page.keyboard.press("Enter")
    for typed in ("[15]", "3 4"):
        page.keyboard.press("Tab")
        page.keyboard.type(typed)
    page.keyboard.press("Enter")
    expect(page.locator(".tiles dd")).to_have_text(["yes", "7"])
    expect(page.locator("#outcome")).to_contain_text("20 → 13")
    expect(page.locator(".steps")).to_contain_text("from20− 7wounds · duel/duel.rules")
    with bridge.client() as client:
        assert client.call("history") == {"entries": []}


def test_a_save_redraws_the_odds_and_a_broken_one_is_shown(page, house):
    fill_in(page)
    page.get_by_label("Add a chart").select_option("target.health")
    health = page.locator("[data-of='target.health']")
    expect(health.locator("figcaption p")).to_have_text("15.1 on average")

    (house / "main.rules").write_text(HEAVY_BLOWS)
    expect(health.locator("figcaption p")).to_have_text("13.7 on average was 15.1")
    assert health.locator(".histogram .before").first.bounding_box()["height"] > 3

    (house / "main.rules").write_text(HEAVY_BLOWS.replace("damage", "damge"))
    expect(page.locator("#diagnostics")).to_contain_text("main.rules:4:12")
    expect(health.locator("strong")).to_have_text("13.7")

    (house / "main.rules").write_text("in strike\ninput feint: yes/no = no\n marked usual")
    expect(page.get_by_label("Feint")).to_be_visible()
    expect(page.locator("#diagnostics .broken")).to_have_count(0)
    expect(health.locator("figcaption p")).to_have_text("15.1 on average was 13.7")

    page.get_by_label("Health").first.fill("30")
    expect(health.locator("figcaption p")).to_have_text("25.1 on average")


def test_the_journal_is_listed_with_names_as_text(page, bridge):
    name = "<img src=x onerror=fail()>" + "W" * 60
    with bridge.client() as client:
        client.call(
            "resolve", **{**SURE_HIT, "inputs": {"weapon": "Sabre", "target": {"name": name, "health": 5}}}
        )
    page.reload()
    page.get_by_role("button", name=name).press("Enter")
    expect(page.locator(".said li").first).to_have_text(f"{name} falls.")
    expect(page.locator("#outcome")).to_be_focused()


def test_a_mistake_is_named_beside_the_form(page):
    page.get_by_label("Health").fill("plenty")
    page.get_by_role("button", name="Roll").click()
    expect(page.locator("#request .hb-fault")).to_have_attribute("data-path", "target.health")


def test_charts_keep_every_chance_and_read_huge_fractions(page):
    script = """async () => {
      const { barsOnScale, toNumber, percent } = await import("/distribution.mjs");
      const odds = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [n * 10 - 70, "1/500"]));
      const bars = barsOnScale(odds, {});
      const total = bars.reduce((sum, bar) => sum + bar.now, 0);
      const tiny = toNumber("1/1" + "0".repeat(40));
      const quarter = toNumber(`1${"0".repeat(400)}/4${"0".repeat(400)}`);
      return [bars[0].label, total, quarter, percent(tiny), percent(0.9999)];
    }"""
    assert page.evaluate(script) == ["-70 to 30", pytest.approx(1), 0.25, "<0.1%", ">99.9%"]

    halving = {str(value): f"1/{2**value}" for value in range(1, 70)}
    bars = page.evaluate("async (odds) => (await import('/distribution.mjs')).barsOnScale(odds, {})", halving)
    assert (bars[-1]["label"], bars[-1]["now"]) == ("11 or more", pytest.approx(2**-10))


def test_it_outlasts_a_restart_and_asks_again_when_the_token_has_changed(page, bridge):
    fill_in(page)
    bridge.kill()
    expect(page.locator("#status")).to_contain_text("not running")
    bridge.token = "another"
    bridge.start()
    expect(page.locator("#refusal")).to_contain_text("Pair again")
    page.get_by_label("Pairing code").fill(bridge.pairing_code().lower())
    page.keyboard.press("Enter")
    expect(page.locator("[data-of=hit] strong")).to_have_text("70%")
