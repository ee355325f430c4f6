"""The stand-alone macro, in Chromium, against a real bridge and the stand-in for Foundry."""

from pathlib import Path

import pytest
from foundry.standin.table import Table
from playwright.sync_api import expect

from support.bridge import Bridge
from support.browser import browser  # noqa: F401
from support.packs import write_pack

MACRO = (Path(__file__).parents[2] / "examples" / "macro" / "attack.js").read_text(encoding="utf-8")
NAME = "<img src=x onerror=fail()> & Co [[/r 1d6]]"
# Character sheets often hold numbers as text.
SHEET = {
    "health": {"hp": {"value": 31}, "sdc": {"value": "22"}},
    "attributes": {"skill": {"value": 9}, "toughness": {"value": "6"}, "wounds": {"value": 3}},
}
# The one dialog that the macro opens, answered with each code in turn.
DIALOG = "foundry.applications.api.DialogV2 = { input: async () => ({ code: argument.shift() }) }"


@pytest.fixture
def gm(browser):  # noqa: F811
    with Table(browser) as table:
        table.token("Grunt", system=SHEET, token={"name": NAME})
        table.token("Crate")
        yield table.join("gm", module=False)
        assert table.faults == []


def run(gm, bridge):
    gm.macro(MACRO.replace("ws://127.0.0.1:30100", bridge.url))


@pytest.mark.parametrize(
    ("pack", "read", "result"),
    [
        ("rifts-sdc", {"hp": 31, "sdc": 22}, "damage"),
        ("riftshui", {"skill": 9, "toughness": 6, "wounds": 3}, "wounds_dealt"),
    ],
)
def test_it_pairs_once_and_posts_what_the_rules_say(gm, tmp_path, pack, read, result):
    with Bridge(pack, tmp_path) as bridge, bridge.client() as client:
        gm.evaluate(f"void ({DIALOG})", [bridge.pairing_code()])
        gm.target("Grunt")
        run(gm, bridge)
        run(gm, bridge)
        expect(gm.notices).to_have_text([])
        second, _ = (entry["record"] for entry in client.call("history")["entries"])
    assert second["inputs"]["target"].items() >= read.items()
    expect(gm.cards).to_have_count(2)
    expect(gm.cards.last.locator(".message-content h4")).to_have_text(NAME)
    lines = gm.cards.last.locator("li").all_text_contents()
    assert f"{result}: {second['facts'][result]}" in lines
    assert all(f"{roll['name']} ({roll['dice']}): {roll['total']}" in lines for roll in second["rolls"])
    assert [message["whisper"] for message in gm.table.messages()] == [["gm"], ["gm"]]
    assert bridge.token not in gm.table.sent_to("gm")


def test_it_asks_for_a_choice_after_the_roll(gm, tmp_path):
    luck = "in attack\ninput push_luck: yes/no = no\n marked actor_choice\n shown when damage >= 0\n"
    pack = write_pack(tmp_path, "house", luck, ["rifts-sdc"])
    with Bridge(pack, tmp_path / "data") as bridge, bridge.client() as client:
        answers = "foundry.applications.api.DialogV2 = { input: async () => argument.shift() }"
        gm.evaluate(f"void ({answers})", [{"code": bridge.pairing_code()}, {"answer": "true"}])
        gm.target("Grunt")
        run(gm, bridge)
        [entry] = client.call("history")["entries"]
    assert entry["record"]["inputs"]["push_luck"] is True
    assert entry["request"]["seed"] == entry["record"]["seed"]


def test_each_failure_says_what_to_do(gm, tmp_path):
    with Bridge("rifts-sdc", tmp_path) as bridge:
        gm.evaluate(f"void ({DIALOG})", ["0000-0000", bridge.pairing_code()])
        run(gm, bridge)
        gm.target("Crate")
        run(gm, bridge)
        run(gm, bridge)
    run(gm, bridge)
    expect(gm.notices).to_contain_text(
        [
            "Target one token",
            "not the pairing code",
            "Crate has no system.health.hp.value",
            "No bridge answers",
        ]
    )
    expect(gm.cards).to_have_count(0)
