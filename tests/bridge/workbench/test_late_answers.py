"""Whatever the GM does while an answer is on its way, the page ends as if it had come at once."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from support.duel import HEAVY_BLOWS, SURE_HIT
from support.workbench import add_chart, box, die, enter, figure, fill_in, give_dice, press

HOLD = """async (held) => {
  const { prototype } = (await import(new URL("common/client.mjs", document.scripts[0].src))).BridgeClient;
  const [{ call }, released] = [prototype, new Promise((release) => (window.release = release))];
  document.body.dataset.answered = "";
  prototype.call = async function (method, ...rest) {
    const answer = await call.call(this, method, ...rest);
    document.body.dataset.answered += ` ${method}`;
    return method === held ? released.then(() => answer) : answer;
  };
}"""


@contextmanager
def holding(page, method):
    page.evaluate(HOLD, method)
    yield lambda other: expect(page.locator("body")).to_have_attribute("data-answered", re.compile(other))
    page.evaluate("release()")


def test_odds_that_overtake_the_news_of_a_save_do_not_pass_for_the_old_ones(page, save):
    fill_in(page)
    expect(page.locator("#charts")).to_have_attribute("aria-busy", "false")
    with holding(page, "describe") as wait_for:
        save(HEAVY_BLOWS)
        add_chart(page, "aim")
        wait_for("odds")
    expect(figure(page, "damage")).to_have_text("6.3 on average was 4.9")


def test_a_roll_takes_what_was_typed_meanwhile_and_a_chosen_entry_stays(page, bridge, save):
    fill_in(page)
    box(page, "guard").press("d")
    give_dice(page, aim_roll="15", guard_roll="19")
    box(page, "guard").press("Home")
    expect(die(page, "guard_roll")).to_be_hidden()
    with holding(page, "form") as wait_for:
        press(page, "Roll")
        wait_for("form")
        box(page, "guard").select_option("dodge")
    expect(page.locator("#outcome tr", has_text="Guard roll").first).to_contain_text("19")

    with bridge.client() as client:
        client.call("resolve", **SURE_HIT)
    with holding(page, "preview") as wait_for:
        save(HEAVY_BLOWS)
        wait_for("preview")
        page.locator("#recent button", has_text="Ann").first.press("Enter")
    enter(box(page, "target.health"), "30")
    expect(figure(page, "damage")).to_be_visible()
    expect(page.locator("#outcome h2")).to_contain_text("at the table")
