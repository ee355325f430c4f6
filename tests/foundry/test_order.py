"""Whatever is applied, edited or undone, and in whatever order, the stats end as the cards that count."""

import pytest
from playwright.sync_api import expect

from foundry.play import ASK, confirm, fact, press, run, settle
from foundry.standin.table import uuid_of
from support.keys import type_in

RIFLE = {"type": "firearm", "damage": "5D6", "pv": 5, "capacity": 30, "rounds_left": 30}
ARMORED = {"hp": 30, "sdc": 20, "pr": 4, "armor": {"sdc": 10, "pr": 5}}
GLANCING, PIERCING = 100, 1


@pytest.fixture
def gm(solo):
    solo.table.token("Vex", stats={"combatant": {"hp": 28, "sdc": 35}}, gear={"Rifle": RIFLE})
    solo.table.token("Grunt", stats={"combatant": {"hp": 30, "sdc": 20}})
    solo.table.token("Kane", stats={"combatant": {"hp": 25, "sdc": 40}})
    solo.select("Vex")
    solo.target("Grunt")
    return solo


@pytest.fixture
def table(gm):
    return gm.table


def fire(gm, weapon, damage, penetration=GLANCING, **inputs):
    dice = {"strike_roll": 12, "damage_roll": damage, "penetration_roll": penetration}
    card = gm.macro(run("attack", {"weapon": weapon, "defense": "none", **inputs}, dice=dice))
    assert card
    return card


def points(table, token="Grunt"):
    return table.stats(token)["hp"], table.stats(token)["sdc"]


def rounds(table):
    return table.state("Vex")["gear"][0]["values"]["rounds_left"]


def edit(gm, card, label, value):
    press(card, "Edit")
    type_in(gm.window("Apply changes").get_by_label(label), value)
    press(gm.window("Apply changes"), "Apply")


def state_of(card):
    return expect(card.locator(".hb-card"))


@pytest.fixture
def rifle_then_colt(table, gm):
    """The rifle strips the armor, off which the Colt's card says that it bounced."""
    table.actor("Grunt", stats={"combatant": ARMORED})
    fire(gm, "Rifle", 20)
    fire(gm, "Colt .45", 14)
    return gm.cards.first, gm.cards.last


def test_a_shot_does_not_bounce_off_armor_that_is_gone(table, gm, rifle_then_colt):
    rifle, colt = rifle_then_colt
    settle(rifle)
    confirm(gm, colt, "Apply", "comes out differently", "Now: Grunt: HP 30 → 24")
    assert points(table) == (24, 0)
    expect(gm.cards).to_have_count(2)
    expect(colt).to_contain_text("HP 30 → 24")


def test_the_order_of_pressing_does_not_matter(table, gm, rifle_then_colt):
    rifle, colt = rifle_then_colt
    confirm(gm, colt, "Apply", "An earlier card, Attack by Vex on Grunt, is still waiting")
    confirm(gm, rifle, "Apply", "A later card, Attack by Vex on Grunt, comes out differently")
    assert points(table) == (24, 0)


def test_undoing_the_first_card_puts_the_armor_back_in_the_way(table, gm, rifle_then_colt):
    rifle, colt = rifle_then_colt
    settle(rifle)
    confirm(gm, colt, "Apply")
    confirm(gm, rifle, "Undo", "No longer: Grunt: HP 30 → 24")
    assert table.stats("Grunt")["hp"] == 30
    assert table.stats("Grunt")["armor"]["sdc"] > 0
    confirm(gm, rifle, "Apply")
    assert points(table) == (24, 0)


def test_a_card_follows_an_edit_of_the_one_before(table, gm, rifle_then_colt):
    rifle, colt = rifle_then_colt
    edit(gm, rifle, "Grunt: SDC", "15")
    state_of(rifle).to_have_attribute("data-state", "applied")
    confirm(gm, colt, "Apply")
    assert points(table) == (30, 1)


def test_a_card_with_no_changes_can_be_resolved_again_or_discarded(table, gm):
    table.actor("Grunt", stats={"combatant": {"hp": 30, "sdc": 20, "armor": {"sdc": 100, "pr": 12}}})
    for _ in range(2):
        fire(gm, "Colt .45", 4)
    settle(gm.cards.last, "Discard", "discarded")
    press(gm.cards.first, "Resolve again")
    expect(gm.notices).to_contain_text("still makes no changes")
    table.actor("Grunt", stats={"combatant": {"hp": 30, "sdc": 20}})
    press(gm.cards.first, "Resolve again")
    press(gm.window("Apply changes"), "Apply")
    state_of(gm.cards.first).to_have_attribute("data-state", "applied")
    assert points(table) == (30, 16)


def test_undoing_the_first_of_two_wounds_brings_back_the_dead(table, gm):
    fire(gm, "Rifle", 20, PIERCING)
    settle(gm.cards)
    fire(gm, "Rifle", 22, PIERCING)
    settle(gm.cards.last)
    assert table.stats("Grunt")["condition"] == "dead"
    confirm(gm, gm.cards.first, "Undo", "No longer: Grunt: Condition ok → dead")
    stats = table.stats("Grunt")
    assert (stats["hp"], stats["condition"], stats["bleeding"]) == (8, "ok", 1)
    assert "dead" not in table.source("Grunt")["statuses"]
    expect(gm.cards.last).not_to_contain_text("dies")


def test_two_waiting_wounds_bleed_as_two_wounds_in_a_row_do(table, gm):
    for damage in (8, 9):
        fire(gm, "Rifle", damage, PIERCING)
    settle(gm.cards.first)
    confirm(gm, gm.cards.last, "Apply")
    assert (table.stats("Grunt")["hp"], table.stats("Grunt")["bleeding"]) == (13, 1)


def test_undoing_a_burst_after_its_reload_leaves_a_full_rifle(table, gm):
    table.setting("autoApply", True)
    gm.macro(run("attack", {"weapon": "Rifle", "mode": "burst", "rounds": 30}, dice={"strike_roll": 1}))
    press(gm.cards, "Reload Rifle")
    press(gm.window("Reload"), "Reload")
    state_of(gm.cards.nth(1)).to_have_attribute("data-state", "applied")
    confirm(gm, gm.cards.first, "Undo", "A later card, Reload by Vex,")
    assert rounds(table) == 30


def test_a_later_card_that_the_rules_now_refuse_is_undone_too(table, gm):
    table.setting("autoApply", True)
    table.actor("Vex", stats={"combatant": {"hp": 28}}, gear={"Rifle": RIFLE | {"rounds_left": 0}})
    gm.macro(run("reload", {"weapon": "Rifle"}))
    fire(gm, "Rifle", 8)
    confirm(gm, gm.cards.first, "Undo", "will be undone", "Not enough ammunition")
    state_of(gm.cards.last).to_have_attribute("data-state", "undone")
    assert (rounds(table), points(table)) == (0, (30, 20))
    press(gm.cards.last, "Apply")
    expect(gm.notices).to_contain_text("no longer works. Not enough ammunition")


def test_edit_warns_of_an_earlier_card(gm):
    for _ in range(2):
        fire(gm, "Rifle", 8)
    press(gm.cards.last, "Edit")
    expect(gm.window("Apply changes")).to_contain_text("An earlier card")
    expect(gm.window("Apply changes").get_by_label("Grunt: SDC")).to_have_value("12")


def test_an_edited_figure_is_asked_for_again_when_its_card_moves(table, gm):
    fire(gm, "Rifle", 5)
    settle(gm.cards)
    fire(gm, "Rifle", 8)
    edit(gm, gm.cards.last, "Grunt: SDC", "11")
    expect(gm.cards.last).to_contain_text("SDC 15 → 11")
    press(gm.cards.first, "Undo")
    window = gm.window("Undo changes")
    expect(window).to_contain_text("Grunt: SDC 15 → 11")
    expect(window.get_by_label("Grunt: SDC (from 20)")).to_have_value("12")
    for slip, fault in {"-4": "Enter 0 or more.", "1.5": 'must be a whole number, not "1.5"'}.items():
        type_in(window.get_by_label("Grunt: SDC"), slip)
        press(window, "Undo")
        expect(window.get_by_role("alert")).to_contain_text(fault)
    type_in(window.get_by_label("Grunt: SDC"), "16")
    press(window, "Undo")
    expect(gm.cards.last).to_contain_text("SDC 20 → 16")
    assert (points(table), rounds(table)) == ((30, 16), 29)


def set_by_hand(gm, **values):
    state = gm.table.state("Grunt")
    records = [{"record": "combatant", "values": state["records"][0]["values"] | values}]
    gm.evaluate("game.actors.get('Grunt').update({'flags.housebook.state.records': argument})", records)


def test_a_value_set_by_hand_stays_and_the_gm_is_told(table, gm):
    table.setting("autoApply", True)
    fire(gm, "Rifle", 8)
    set_by_hand(gm, sdc=18)
    fire(gm, "Rifle", 6)  # Which leaves 12, just as the first card did.
    confirm(gm, gm.cards.first, "Undo", "set by other means", "Grunt: SDC")
    assert (points(table), rounds(table)) == ((30, 12), 29)


def test_armor_put_on_afterwards_does_not_stop_an_old_shot(table, gm):
    table.setting("autoApply", True)
    fire(gm, "Colt .45", 5)
    fire(gm, "Colt .45", 8)
    set_by_hand(gm, armor={"sdc": 100, "pr": 12})
    settle(gm.cards.first, "Undo", "undone")
    assert (points(table), table.stats("Grunt")["armor"]["sdc"]) == ((30, 12), 100)


def test_an_answer_stands_only_for_what_was_shown(table, gm):
    fire(gm, "Rifle", 8)
    press(gm.cards, "Edit")
    type_in(gm.window("Apply changes").get_by_label("Grunt: SDC"), "17")
    set_by_hand(gm, sdc=10)
    press(gm.window("Apply changes"), "Apply")
    expect(gm.window("Apply changes").get_by_label("Grunt: SDC (from 10)")).to_have_value("2")
    assert points(table) == (30, 10)


@pytest.mark.parametrize(("service", "word"), [("apply", "applied"), ("discard", "discarded")])
def test_an_edit_of_a_card_that_was_settled_meanwhile_is_not_dropped_in_silence(table, gm, service, word):
    card = fire(gm, "Rifle", 8)
    press(gm.cards, "Edit")
    type_in(gm.window("Apply changes").get_by_label("Grunt: SDC"), "17")
    gm.evaluate(f"{ASK}('{service}', argument)", {"card": card})  # As another GM's browser does.
    press(gm.window("Apply changes"), "Apply")
    expect(gm.window("Apply changes").get_by_role("alert")).to_contain_text(f"has been {word} meanwhile")
    assert points(table) != (30, 17)


def test_a_waiting_card_holds_up_only_its_own_target_and_is_named(table, gm):
    fire(gm, "Rifle", 8)
    table.setting("autoApply", True)
    gm.target("Kane")
    fire(gm, "Rifle", 9)
    assert points(table, "Kane") == (25, 31)
    gm.target("Grunt")
    fire(gm, "Rifle", 5)
    expect(gm.notices).to_contain_text("An earlier card, Attack by Vex on Grunt, is still waiting")
    settle(gm.cards.first)
    settle(gm.cards.last)
    assert (points(table), rounds(table)) == ((30, 7), 27)


def test_an_undo_that_was_cut_short_finishes_without_doubling(table, gm):
    table.setting("autoApply", True)
    for damage in (5, 8):
        fire(gm, "Rifle", damage)
    gm.evaluate(
        """void (game.actors.get("Grunt").update = function () {
          delete this.update;
          throw new Error("The sheet is locked.");
        })"""
    )
    press(gm.cards.first, "Undo")
    expect(gm.notices).to_contain_text("The sheet is locked.")
    confirm(gm, gm.cards.first, "Undo", "Rifle has no record of this card")
    assert (points(table), rounds(table)) == ((30, 12), 29)


def test_a_miss_that_becomes_a_hit_says_that_nobody_was_asked(table, gm):
    table.actor("Vex", stats={"combatant": {"hp": 28, "strike_bonus": -20}})
    dice = {"strike_roll": 12, "damage_roll": 8, "penetration_roll": GLANCING}
    gm.macro(run("attack", {"weapon": "Colt .45"}, dice=dice))
    table.actor("Vex", stats={"combatant": {"hp": 28}})
    press(gm.cards, "Resolve again")
    expect(gm.window("Apply changes")).to_contain_text("Grunt was not asked for defense, so it is none.")


def test_the_gms_own_attack_outlives_a_reload_with_its_dice(table, gm):
    question = gm.window("Your choice")
    while not question.count():  # Nobody is asked about a miss.
        misses = len(table.messages())
        gm.start_macro(run("attack", {"weapon": "Colt .45", "strike_modifier": 30}))
        expect(question.or_(gm.cards.nth(misses))).to_be_visible()
    seen = question.locator('[data-fact="natural_strike"]').text_content()
    gm.page.reload()
    press(question, "None")
    expect(fact(gm.cards.nth(misses), "natural_strike")).to_have_text(seen)


def test_a_target_among_several_who_was_not_asked_is_named_too(table, gm):
    table.actor("Kane", stats={"combatant": {"hp": 25, "sdc": 40, "nature": "building"}})
    gm.target("Grunt", "Kane")
    gm.start_macro(run("attack", {"weapon": "Rifle"}, dice={"strike_roll": 12, "damage_roll": 5}))
    press(gm.window("Your choice"), "None")
    gm.finish()
    table.actor("Kane", stats={"combatant": {"hp": 25, "sdc": 40}})
    confirm(gm, gm.cards, "Apply", "Kane was not asked for defense, so it is none.")


@pytest.fixture
def explosion(table, gm):
    """A shot dents a machine, a Kill Shot blows it up, and the blast at Kane waits."""
    table.actor("Grunt", stats={"combatant": {"nature": "machine", "sdc": 30}})
    fire(gm, "Rifle", 5)
    settle(gm.cards)
    dice = {"strike_roll": 20, "damage_roll": 5, "explosion_roll": 1}
    kill = gm.macro(run("attack", {"weapon": "Sample laser rifle", "defense": "none"}, dice=dice))
    settle(gm.cards.last)
    order = {"id": "x", "action": "attack", "targets": [uuid_of("Kane")], "mode": "public", "options": {}}
    choices = {"inputs": {"defense": "none", "roll_with_impact": False}, "dice": {"strike_roll": 12}}
    gm.evaluate(f"{ASK}('act', argument)", order | choices | {"followUp": {"card": kill, "index": 0}})
    return [gm.cards.nth(place) for place in range(3)]


def test_the_gm_is_told_of_a_follow_up_whose_cause_has_changed(table, gm, explosion):
    dent, kill, blast = explosion
    settle(blast)
    hurt = points(table, "Kane")
    confirm(gm, dent, "Undo", "on Kane followed from Attack by Vex on Grunt, which now offers it with other")
    confirm(gm, kill, "Undo", "which no longer counts", "It stays applied")
    assert points(table, "Kane") == hurt != (25, 40)
    settle(blast, "Undo", "undone")
    confirm(gm, blast, "Apply", "This card followed from Attack by Vex on Grunt, which no longer counts.")
