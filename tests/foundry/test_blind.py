"""A blind roll stays blind: in what its player is told, in when, and in what follows from it."""

import pytest
from playwright.sync_api import expect

from foundry.play import fact, press, run, settle, shot
from foundry.test_time import go_to

TOLD = "Rolled blind: only the GM sees the result."
WOUND = {"damage": 14, "inputs": {"ammo": "ramjet"}, "penetration_roll": 1, "trauma_roll": 1, "stun_roll": 6}


@pytest.fixture
def blind(ana):
    ana.evaluate("standIn.mode('blind')")
    return ana


@pytest.mark.parametrize("strike", [1, 17], ids=["miss", "hit"])
def test_the_dialog_closes_before_anyone_defends(table, gm, blind, ben, strike):
    blind.target("Kane")
    blind.start_macro(run("attack", {"weapon": "Colt"}, dialog=True, dice={"strike_roll": strike}))
    press(blind.window("Attack"), "Attack")
    card = blind.finish()
    expect(blind.windows).to_have_count(0)
    if strike > 1:
        assert table.messages() == []
        press(ben.window("Your choice"), "None")
    expect(gm.page.locator(f'[id="{card}"] .hb-card')).to_be_visible()
    expect(blind.notices).to_have_text([TOLD])


def test_it_outlives_a_reload_of_the_gm_during_the_question(table, gm, blind, ben):
    blind.target("Kane")
    card = blind.macro(shot(strike=17))
    expect(ben.window("Your choice")).to_be_visible()
    gm.page.reload()
    press(gm.window("Your choice"), "None")
    expect(fact(gm.page.locator(f'[id="{card}"]'), "hit")).to_have_text("Hit")


def test_a_fault_that_only_a_hit_meets_is_told_to_the_gm_alone(table, gm, blind):
    table.actor("Grunt", stats={"combatant": {"hp": 30}})
    assert blind.macro(shot())
    expect(gm.notices).to_contain_text("Ana's blind roll failed")
    expect(blind.notices).to_have_text([TOLD])


def test_a_refusal_is_still_told_to_the_player(table, blind):
    table.actor("Vex", owner="ana", gear={"Colt": {"from": "Colt .45", "rounds_left": 0}})
    assert blind.macro(shot()) is None
    expect(blind.notices).to_contain_text("has 0 left")


def test_the_roller_is_not_asked_to_defend_a_token_of_their_own(table, gm, blind):
    table.token("Dog", owner="ana", stats={"combatant": {"hp": 9, "sdc": 9, "alert": True}})
    blind.target("Dog")
    blind.macro(shot())
    expect(gm.window("Your choice")).to_be_visible()
    assert blind.evaluate("document.querySelectorAll('.application').length") == 0
    press(gm.window("Your choice"), "None")
    expect(fact(gm.cards, "hit")).to_have_text("Hit")


@pytest.mark.parametrize("mode", ["blind", "private"])
def test_the_bleeding_and_stun_of_a_secret_wound_go_to_the_gm(table, gm, ben, mode):
    table.setting("autoApply", True)
    table.actor("Grunt", stats={"combatant": {"hp": 90, "sdc": 20}})
    table.combat("Grunt")
    go_to(gm, 1)
    gm.select("Vex")
    gm.target("Grunt")
    gm.evaluate("standIn.mode(argument)", mode)
    gm.macro(shot(**WOUND))
    gm.evaluate("standIn.mode('public')")
    expect(gm.cards).to_contain_text("Applied")
    assert (table.stats("Grunt")["bleeding"], table.stats("Grunt")["stunned"]) == (1, True)
    assert bool(table.source("Grunt").get("statuses")) == (mode == "private")
    go_to(gm, *range(2, 10))
    expect(gm.cards.filter(has_text="losing blood")).to_have_count(2)
    expect(gm.cards.filter(has_text="no longer stunned")).to_have_count(1)
    assert ben.evaluate("document.querySelectorAll('#chat .chat-message').length") <= 1
    assert "Grunt" not in ben.page.locator("#chat").inner_text()

    press(gm.cards.last, "Treat Grunt")
    press(gm.window("Stop bleeding"), "Stop bleeding")
    expect(gm.cards.last).to_contain_text("Applied")
    assert "Grunt" not in ben.evaluate("document.querySelector('#chat').textContent")

    gm.macro(shot(**WOUND))
    go_to(gm, *range(10, 14))
    expect(ben.cards.filter(has_text="losing blood")).to_have_count(1)


def test_an_open_wound_still_bleeds_openly_after_a_blind_hit(table, gm, blind, ben):
    table.actor("Grunt", stats={"combatant": {"hp": 30, "sdc": 20, "bleeding": 1}})
    blind.macro(shot())
    settle(gm.cards)
    table.combat("Grunt")
    go_to(gm, 1, 5)
    expect(ben.cards).to_contain_text("Grunt is losing blood.")
