import pytest
from playwright.sync_api import expect

from foundry.play import API, ASK, confirm, press, run, settle, shot
from foundry.standin.table import uuid_of
from support.keys import type_in


def test_apply_happens_once_and_undo_takes_it_back(table, gm, ana):
    card = ana.macro(shot(damage=24))
    gm.evaluate(f"Promise.all([{ASK}('apply', argument), {ASK}('apply', argument)])", {"card": card})
    assert table.stats("Grunt") == {"hp": 26, "sdc": 0}
    settle(gm.cards, "Undo", "undone")
    assert table.stats("Grunt") == {"hp": 30, "sdc": 20}
    assert table.state("Vex")["gear"][0]["values"]["rounds_left"] == 7


def test_two_unlinked_tokens_of_one_actor(table, gm, ana):
    table.actor("Mook", stats={"combatant": {"from": "Sample soldier", "armor": "Light Dead Boy"}})
    table.token("First", of="Mook")
    table.token("Second", of="Mook")
    table.setting("autoApply", True)
    laser = {"weapon": "Sample laser rifle"}
    ana.target("First")
    ana.macro(shot(damage=8, inputs=laser))
    assert table.stats("First")["armor"] == {"from": "Light Dead Boy", "sdc": 92}
    assert table.source("Second") == {}
    ana.target("First", "Second")
    ana.macro(shot(damage=5, inputs=laser))
    assert [table.stats(name)["armor"]["sdc"] for name in ("First", "Second")] == [87, 95]
    assert table.documents["Actor.Mook"]["flags"]["housebook"]["state"]["receipts"] == []


def test_two_quick_hits_both_land(table, gm, ana):
    table.setting("autoApply", True)
    ana.macro(f"return Promise.all([(() => {{ {shot(damage=15)} }})(), (() => {{ {shot(damage=9)} }})()])")
    assert table.stats("Grunt") == {"hp": 26, "sdc": 0}
    assert table.state("Vex")["gear"][0]["values"]["rounds_left"] == 5


def test_the_same_outcome_from_other_stats_is_applied_unasked(table, gm, ana):
    for damage in (4, 5, 6):
        ana.macro(shot(damage=damage, inputs={"damage_modifier": 1}))
    for place in range(3):
        settle(gm.cards.nth(place))
    expect(gm.cards).to_have_count(3)
    expect(gm.cards.last.locator(".hb-summary")).to_contain_text("damage modifier 1")
    expect(gm.cards.last).to_contain_text("SDC 9 → 2")
    assert table.stats("Grunt")["sdc"] == 2
    assert table.state("Vex")["gear"][0]["values"]["rounds_left"] == 4


def test_a_fraction_is_worked_out_by_the_rules(table, gm, ana):
    table.actor("Grunt", stats={"combatant": {"hp": 30, "sdc": 20, "heat": 1}})
    for _ in range(2):
        ana.macro(shot(inputs={"taunt": True}))
    settle(gm.cards.first)
    confirm(gm, gm.cards.nth(1), "Apply", "Grunt: Heat")
    assert table.stats("Grunt")["heat"] == 2


def test_a_sheets_text_is_not_mistaken_for_a_change(table, gm, ana):
    table.setting("mapping", '{"fields": [{"field": "sdc", "path": "system.props.sdc"}]}')
    table.actor("Grunt", stats={"combatant": {"hp": 30}}, system={"props": {"sdc": "1,200"}})
    ana.macro(shot(damage=8))
    settle(gm.cards)
    assert table.source("Grunt")["system"]["props"]["sdc"] == "1192"


def test_half_a_card_is_neither_applied_nor_undone_unasked(table, gm, ana):
    ana.macro(shot())
    settle(gm.cards)
    ana.macro(shot())
    table.server.put(uuid_of("Grunt"), None)
    for card, verb in ((gm.cards.nth(1), "Apply"), (gm.cards.first, "Undo")):
        press(card, verb)
        expect(gm.window(f"{verb} changes")).to_contain_text("A deleted token is gone")
        press(gm.window(f"{verb} changes"), "Close")
    assert table.state("Vex")["gear"][0]["values"]["rounds_left"] == 6


def test_a_failure_to_apply_automatically_is_not_a_failed_attack(table, gm, ana):
    table.setting("autoApply", True)
    gm.evaluate(
        """void (game.actors.get("Vex").update = function () {
          delete this.update;
          throw new Error("The sheet is locked.");
        })"""
    )
    assert ana.macro(shot())
    expect(gm.notices).to_contain_text("not applied automatically. The sheet is locked.")
    settle(gm.cards)
    assert table.stats("Grunt")["sdc"] == 12


def test_a_card_does_not_jump_the_queue_unasked(table, gm, ana):
    ana.macro(shot())
    ana.macro(shot())
    press(gm.cards.nth(1), "Apply")
    expect(gm.window("Apply changes")).to_contain_text(
        "An earlier card, Attack by Vex on Grunt, is still waiting"
    )
    press(gm.window("Apply changes"), "Close")
    settle(gm.cards.first, "Discard", "discarded")
    settle(gm.cards.nth(1))
    assert table.stats("Grunt")["sdc"] == 12


def test_undo_takes_back_the_edited_change_and_keeps_later_ones(table, gm, ana):
    ana.macro(shot(damage=8))
    press(gm.cards, "Edit")
    type_in(gm.window("Apply changes").get_by_label("Grunt: SDC"), "17")
    press(gm.window("Apply changes"), "Apply")
    expect(gm.cards).to_contain_text("SDC 20 → 17")
    ana.macro(shot(damage=10))
    settle(gm.cards.nth(1))
    settle(gm.cards.first, "Undo", "undone")
    assert table.stats("Grunt")["sdc"] == 10


def test_undo_gives_back_only_what_a_sheet_let_be_taken(table, gm):
    table.setting("mapping", '{"fields": [{"field": "hp", "path": "system.attributes.hp.value"}]}')
    sheet = {"attributes": {"hp": {"dtype": "Resource", "value": 30, "max": 99}}}
    table.actor("Grunt", stats={"combatant": {"sdc": 0}}, system=sheet)
    gm.target("Grunt")
    gm.macro(run("damage", {"amount": 50}))
    settle(gm.cards)
    expect(gm.notices).to_contain_text("holds 0 at system.attributes.hp.value, not -20")
    settle(gm.cards, "Undo", "undone")
    assert table.source("Grunt")["system"]["attributes"]["hp"]["value"] == 30


@pytest.mark.parametrize(("amount", "status"), [(52, "housebook-coma"), (90, "dead")])
def test_a_condition_is_a_status_effect(table, gm, amount, status):
    gm.select("Grunt")  # With no target, an action that nobody performs takes the selection.
    gm.macro(run("damage", {"amount": amount}))
    settle(gm.cards)
    assert table.source("Grunt")["statuses"] == [status]
    settle(gm.cards, "Undo", "undone")
    assert table.source("Grunt")["statuses"] == []


def test_an_apply_that_was_cut_short_finishes_without_doubling(table, gm, ana):
    card = ana.macro(shot())
    settle(gm.cards)
    # As if the GM's tab had closed after saving the actors, but before marking the card.
    gm.evaluate("game.messages.get(argument).update({'flags.housebook.card.state': 'waiting'})", card)
    settle(gm.cards)
    assert table.stats("Grunt")["sdc"] == 12


def test_a_macros_mistakes_are_named(gm, ana):
    ana.target()
    assert ana.macro(run("attack")) is None
    assert ana.macro(run("atack")) is None
    assert ana.macro(f"return {API}.run('attack', {{}}, {{target: []}})") is None
    expect(ana.notices).to_contain_text(["Target a token first", 'no action "atack"', 'has no "target"'])
    assert gm.notices.count() == 0


def test_the_second_half_of_a_double_click_presses_nothing(table, gm, ana):
    """By then Discard stands where Undo did."""
    ana.macro(shot())
    settle(gm.cards)
    settle(gm.cards, "Undo", "undone")
    gm.cards.get_by_role("button", name="Discard").hover()
    gm.page.mouse.down(click_count=2)
    gm.page.mouse.up(click_count=2)
    gm.rest()
    expect(gm.cards.locator(".hb-card")).to_have_attribute("data-state", "undone")
