"""Who may see and do what."""

import pytest
from playwright.sync_api import expect

from foundry.play import ASK, fact, press, run, settle, shot
from foundry.standin.table import uuid_of

HOSTILE = '<img src=x onerror="window.ran=1"> [[/r 1d6]] & "Co"'


def test_players_get_neither_the_targets_numbers_nor_the_gms_messages(table, gm, ana, ben, bridge):
    table.actor("Grunt", stats={"combatant": {"hp": 73191, "sdc": 84261, "password": 95371}})
    table.server.traffic.clear()
    ana.macro(shot(damage=8))
    expect(gm.cards).to_contain_text("The password is 95371.")
    expect(gm.cards).to_contain_text("84261 → 84253")
    for user in ("ana", "ben"):
        assert "Grunt" in table.sent_to(user)
        for secret in ("73191", "84261", "84253", "95371", "password is", bridge.token):
            assert secret not in table.sent_to(user)
    settle(gm.cards)
    expect(ana.cards).to_contain_text("Applied")
    assert "8425" not in ana.page.locator("#chat").inner_html()


def test_a_fault_in_the_targets_stats_is_told_to_the_gm_alone(table, gm, ana):
    table.actor("Grunt", stats={"combatant": {"hp": 30, "sdc": -84261}})
    table.server.traffic.clear()
    assert ana.macro(shot()) is None
    expect(ana.notices).to_have_text("That could not be resolved. The GM has been told why.")
    expect(gm.notices).to_contain_text("84261")
    expect(gm.notices).to_contain_text("Select Grunt")
    assert "84261" not in table.sent_to("ana")


def test_a_hidden_name_stays_hidden(table, gm, ana):
    table.token("Traitor", stats={"combatant": {"hp": 30, "sdc": 20}}, token={"displayName": 0})
    ana.target("Traitor")
    ana.start_macro(run("attack", {"taunt": True}, dialog=True, dice={"strike_roll": 12, "damage_roll": 8}))
    expect(ana.window("Attack")).to_contain_text("Vex → Unknown target")
    press(ana.window("Attack"), "Attack")
    expect(ana.cards).to_contain_text("Vex taunts Unknown target.")
    expect(gm.cards.locator(".hb-target .hb-name")).to_have_text("Traitor (Unknown target)")
    gm.select("Traitor")
    gm.target("Vex")
    gm.macro(shot(strike=1, inputs={"weapon": "Colt .45", "strike_modifier": -47}))
    expect(gm.cards.nth(1)).to_contain_text("Traitor (Unknown attacker)")
    expect(gm.cards.nth(1).locator(".hb-gm .hb-chip")).to_have_text("strike modifier -47")
    expect(ana.cards.nth(1).locator(".hb-chip")).to_have_text("Colt .45")
    assert "Traitor" not in ana.page.locator("#chat").inner_html()


def test_a_name_holding_html_stays_text(table, gm, ana, ben):
    gear = {HOSTILE: {"from": "Colt .45", "rounds_left": 1}}
    table.token("Vex", owner="ana", gear=gear, token={"name": HOSTILE})
    table.token(
        "Kane", owner="ben", stats={"combatant": {"hp": 9, "sdc": 9, "alert": True}}, token={"name": HOSTILE}
    )
    ana.target("Kane")
    ana.start_macro(run("attack", {"taunt": True}, dialog=True, dice={"strike_roll": 12, "damage_roll": 8}))
    expect(ana.window("Attack")).to_contain_text(f"{HOSTILE} → {HOSTILE}")
    press(ana.window("Attack"), "Attack")
    expect(ben.window("Your choice")).to_contain_text(HOSTILE)
    press(ben.window("Your choice"), "None")
    settle(gm.cards)
    ana.macro(shot(inputs={"weapon": HOSTILE}))
    expect(ana.notices).to_contain_text(["Waiting for the target", f"{HOSTILE} has 0 left"])
    for seat in (gm, ana, ben):
        expect(seat.cards).to_contain_text(f"{HOSTILE} taunts {HOSTILE}.")
        assert seat.evaluate("[window.ran, document.images.length]") == [None, 0]
    assert "[[" not in table.messages()[0]["content"]


@pytest.mark.parametrize(
    ("macro", "answer"),
    [
        (run("attack", {"weapon": "Colt"}, actor=uuid_of("Kane")), "only with a token that you own"),
        (run("attack", {"weapon": {"from": "Colt .45", "damage": "99D6"}}), "Only the GM can give its stats"),
        (run("attack", {"weapon": "Colt", "target": "Sample soldier"}), "Target is not yours to choose"),
        (run("attack", {"weapon": "Colt", "defense_modifier": -9}), "is not yours to choose"),
        (run("attack", {"weapon": "Colt", "Defense_Modifier": -9}), "has no input"),
        (run("attack", {"weapon": "Colt", "defense": "none"}), "Defense is not yours to choose"),
        (run("attack", {"weapon": "Colt"}, options={"energy_multiplier": 9}), "Only the GM can set options"),
        (shot(defense_roll=1), "not allowed you to type defense_roll"),
        (run("damage", {"amount": 99}), "on a token that you do not own"),
        (run("bleed", {}), "run by the combat tracker"),
    ],
    ids=lambda value: None if "return" not in value else "",
)
def test_a_players_order_holds_only_tokens_and_choices(table, ana, macro, answer):
    assert ana.macro(macro) is None
    expect(ana.notices).to_contain_text(answer)
    assert table.messages() == []


def test_players_type_no_dice_unless_the_gm_allows_it(table, ana):
    table.setting("playerDice", False)
    assert ana.macro(shot()) is None
    expect(ana.notices).to_contain_text("not allowed you to type strike_roll")


def test_a_player_can_neither_apply_nor_read_nor_edit_a_card(table, gm, ana):
    card = ana.macro(shot())
    for service in ("apply", "undo", "discard", "entry", "account"):
        answer = ana.evaluate(f"{ASK}('{service}', argument).catch((error) => error.message)", {"card": card})
        assert answer == "Only a GM can do that."
    for uuid in (f"ChatMessage.{card}", "Actor.Grunt"):
        edit = "foundry.utils.fromUuidSync(argument).update({name: 'x'}).catch((error) => error.message)"
        assert "lacks permission" in ana.evaluate(edit, uuid)
    ana.evaluate("ChatMessage.create({content: 'A copy', flags: argument})", table.messages()[0]["flags"])
    expect(gm.cards.nth(1)).to_contain_text("A copy")
    expect(gm.cards.nth(1).get_by_role("button")).to_have_count(0)


def test_a_blind_roll_does_not_show_its_strike_to_the_target(table, gm, ana, ben):
    ana.evaluate("standIn.mode('blind')")
    ana.target("Kane")
    ana.start_macro(shot(strike=17, inputs={"strike_modifier": 0}))
    expect(gm.window("Your choice")).to_contain_text("17")
    expect(ben.window("Your choice")).not_to_contain_text("17")
    press(ben.window("Your choice"), "None")
    expect(fact(gm.cards, "hit")).to_have_text("Hit")
    expect(gm.cards.locator(".hb-summary")).to_contain_text("VexAttack Coltstrike modifier 0")
    expect(ana.notices).to_have_text(["Rolled blind: only the GM sees the result."])
