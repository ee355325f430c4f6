"""Players learn nothing of a hidden token."""

import json

import pytest
from playwright.sync_api import expect

from foundry.play import fact, press, run, shot

UNNAMED = {"displayName": 0}
SURE_HIT = {"strike_roll": 12, "damage_roll": [4, 4, 4, 2]}


def lurker(table, **stats):
    gear = {"Widowmaker": {"from": "Colt .45", "capacity": 7, "rounds_left": 1}}
    stats = {"combatant": {"hp": 3, "sdc": 0, "pe": 1, **stats}}
    table.token("Lurker", stats=stats, gear=gear, token={"hidden": True})


def chat_of(seat):
    return seat.evaluate("document.querySelector('#chat').innerHTML")


def players_part(message):
    """All of a message but the ids of its tokens, which Foundry sends to every browser in any case."""
    card = message["flags"]["housebook"]["card"]
    return json.dumps([card["summary"], message["rolls"], message["speaker"], message["content"]])


@pytest.mark.parametrize(
    ("action", "inputs", "for_the_gm"),
    [
        ("damage", {"amount": 50}, "dies"),
        ("heal", {"hp": "1D6"}, "Lurker"),
        ("reload", {"weapon": "Widowmaker"}, "Widowmaker"),
    ],
)
def test_a_card_of_hidden_tokens_alone_goes_to_the_gm(table, gm, ben, action, inputs, for_the_gm):
    lurker(table)
    gm.select("Lurker")
    gm.macro(run(action, inputs))
    expect(gm.cards).to_contain_text(for_the_gm)
    [message] = table.messages()
    assert (message["whisper"], message["rolls"]) == (["gm", "helper"], [])
    assert for_the_gm not in players_part(message)
    assert chat_of(ben) == ""


def test_a_blast_reads_as_if_the_hidden_target_were_not_there(table, gm, ben):
    lurker(table, heat=1)
    table.token("One", stats={"combatant": {"hp": 30, "sdc": 20}}, token=UNNAMED)
    table.token("Other", stats={"combatant": {"hp": 3, "sdc": 0}}, token=UNNAMED)
    gm.select("Vex")
    for targets in (["One", "Lurker", "Other"], ["One", "Other"], ["Lurker", "Other"], ["Other"]):
        gm.target(*targets)
        inputs = {"weapon": "Colt .45", "taunt": True, "blast_only": False}
        places = [f"@{place}" for place in range(1, len(targets) + 1)] if len(targets) > 1 else [""]
        gm.macro(run("attack", inputs, dice=SURE_HIT | {f"penetration_roll{at}": 100 for at in places}))
    with_it, without, with_it_and_one, one = (message for message in table.messages())
    assert players_part(with_it) == players_part(without)
    assert players_part(with_it_and_one) == players_part(one)
    expect(ben.cards.first).to_contain_text("Vex taunts Unknown target 2.")
    expect(gm.cards.first.locator(".hb-target .hb-name")).to_have_text(
        ["One (Unknown target 1)", "Lurker (not on the players' card)", "Other (Unknown target 2)"]
    )
    expect(gm.cards.first).to_contain_text("Unknown target 3 dies")


def test_dice_thrown_for_a_hidden_target_alone_are_left_off(table, gm, ben):
    lurker(table)
    gm.select("Vex")
    gm.target("Lurker", "Kane")
    gm.macro(shot(damage=[4, 4, 4, 2], inputs={"defense": ["none", "dodge"]}, **{"defense_roll@2": [20]}))
    expect(fact(ben.cards, "hit")).to_have_text("Hit: no")
    expect(ben.cards.locator('[data-roll="defense_roll"]')).to_contain_text("20")
    expect(gm.cards.locator('.hb-summary [data-roll="damage_roll"]')).to_contain_text("14")
    assert "damage_roll" not in players_part(table.messages()[0])


def test_a_shot_at_a_hidden_target_shows_only_who_fired_what(table, gm, ben):
    lurker(table)
    gm.select("Vex")
    gm.target("Lurker")
    gm.macro(shot(damage=14, inputs={"weapon": "Colt .45"}))
    expect(ben.cards.locator(".hb-card")).to_have_text("Attack Colt .45")
    expect(fact(gm.cards, "hit")).to_have_text("Hit")


@pytest.mark.parametrize("hidden_now", [True, False])
def test_a_card_that_is_resolved_again_goes_by_todays_visibility(table, gm, ben, hidden_now):
    table.token("Grunt", stats={"combatant": {"hp": 30, "sdc": 20}}, token={"hidden": not hidden_now})
    gm.select("Grunt")
    gm.macro(run("damage", {"amount": 5}))
    table.token("Grunt", stats={"combatant": {"hp": 1, "sdc": 0, "pe": 1}}, token={"hidden": hidden_now})
    gm.evaluate("null")
    press(gm.cards, "Apply")
    gm.windows.locator(".hb-main").click()
    expect(gm.cards).to_contain_text("Applied")
    assert ("Grunt dies" in chat_of(ben), chat_of(ben) == "") == (not hidden_now, hidden_now)


def test_a_hidden_attackers_weapon_is_not_named(table, gm, ben):
    lurker(table)
    gm.select("Lurker")
    gm.target("Grunt")
    gm.macro(shot(inputs={"weapon": "Widowmaker"}))
    expect(fact(ben.cards, "hit")).to_have_text("Hit")
    expect(gm.cards).to_contain_text("empties Widowmaker")
    assert "Widowmaker" not in players_part(table.messages()[0])


def test_a_player_whose_token_is_hidden_keeps_their_own_card(table, ana, ben):
    gear = {"Colt": {"from": "Colt .45", "capacity": 7, "rounds_left": 1}}
    table.token("Vex", owner="ana", gear=gear, token={"hidden": True})
    ana.macro(run("reload", {"weapon": "Colt"}))
    expect(ana.cards).to_contain_text("Colt")
    assert chat_of(ben) == ""
