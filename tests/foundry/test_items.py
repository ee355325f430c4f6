"""A sheet's own weapons and armor, played from the token's HUD."""

import copy
import json

import pytest
from playwright.sync_api import expect

from foundry.play import ASK, field, press, run, settle
from foundry.standin.sheets import MEGAVERSE, RIFTS_CHARACTER, SHEETS, item, pool
from foundry.stat_window import open_stats
from foundry.test_presets import MEGAVERSE_TITLE, PRESETS, card_of
from support.keys import type_in

HIT = {"strike_roll": 12, "damage_roll": 8}


def use(table, title):
    preset = PRESETS[title]
    for seat in table.seats:
        seat.evaluate("game.system.id = argument", preset["system"])
    fields = [{"field": name, "path": path} for name, path in preset["fields"].items()]
    table.setting("mapping", json.dumps({"fields": fields, "items": preset["items"]}))


def item_of(table, token, name):
    return next(each for each in table.source(token)["items"] if each["name"] == name)


def kept_on(item):
    return {each["field"]: each["value"] for each in item["flags"]["housebook"]["kept"]["own"]}


def answer(window, **fields):
    for name, value in fields.items():
        if name == "type":
            field(window, name).select_option(value)
        else:
            type_in(field(window, name), value)
    press(window, "Keep")


def with_gun(sheet, **texts):
    gun = copy.deepcopy(RIFTS_CHARACTER["items"][0])
    gun["system"] |= texts
    return sheet | {"items": [gun]}


ROUNDS = {
    "Rifts Megaverse (unofficial)": lambda gun: gun["system"]["weapon"]["ammo"]["value"],
    "Palladium Universal 1.x": lambda gun: gun["system"]["ammo"]["value"],
    "Palladium Universal 0.2": lambda gun: kept_on(gun)["rounds_left"],
    "RIFTS RPG": lambda gun: gun["system"]["payload"],
    "Simple Worldbuilding": lambda gun: gun["system"]["attributes"]["ammo"]["value"],
    "Custom System Builder": lambda gun: int(gun["system"]["props"]["ammo"]),
}


@pytest.mark.parametrize("title", PRESETS)
def test_each_presets_gun_is_fired_from_the_hud(table, gm, ana, title):
    use(table, title)
    table.actor("Vex", owner="ana", **SHEETS[title])
    table.actor("Grunt", stats={"combatant": {"hp": 300, "sdc": 200}})
    ana.hud("Vex").click()
    expect(field(ana.window("Attack"), "weapon")).to_have_value("Colt .45")
    press(ana.window("Attack"), "Attack")
    press(ana.window("Vex's Colt .45"), "Take the rest from the catalogue's Colt .45")
    press(ana.window("Vex's Colt .45"), "Keep")
    expect(ana.windows).to_have_count(0)
    settle(gm.cards.nth(0))

    button = ana.hud("Vex")
    expect(button).to_have_attribute("title", "Attack: Colt .45. Shift-click to choose.")
    button.dblclick()
    settle(gm.cards.nth(1))
    assert ROUNDS[title](item_of(table, "Vex", "Colt .45")) == 5
    for place in (1, 0):
        settle(gm.cards.nth(place), "Undo", "undone")
    gun = item_of(table, "Vex", "Colt .45")
    assert ROUNDS[title](gun) == 7
    assert gun["system"] == next(x for x in SHEETS[title]["items"] if x["name"] == "Colt .45")["system"]
    expect(gm.cards).to_have_count(2)
    expect(ana.notices).to_have_count(0)


def test_what_cannot_be_read_is_corrected_and_what_is_lacking_is_asked_once(table, gm, ana):
    use(table, "RIFTS RPG")
    texts = {"damage": "2D6 or <b>4D6</b>", "range": "far", "burstDamage": "1D4x10", "bonusToStrike": 2}
    table.actor("Vex", owner="ana", **with_gun(RIFTS_CHARACTER, **texts))
    attack = run("attack", {"weapon": "colt 45"}, dice=HIT)
    ana.start_macro(attack)
    window = ana.window("Vex's Colt .45")
    for doubt in ('Damage is "2D6 or <b>4D6</b> SDC" on the sheet', 'Range is "far"', "not give its Type"):
        expect(window).to_contain_text(doubt)
    type_in(field(window, "damage"), "4D6")
    type_in(field(window, "range"), "50 m")
    field(window, "type").select_option("firearm")
    expect(window).to_contain_text('Burst damage is "1D4x10 SDC" on the sheet, which the rules do not use')
    press(window, "Keep")
    expect(window).to_contain_text("Give PV: the Penetration Value of Colt .45")
    answer(window, pv="4")
    assert ana.finish()
    assert ana.macro(attack)
    entry = gm.macro(f"return {ASK}('entry', {{card: '{gm.cards.nth(1).get_attribute('id')}'}})")
    assert entry["request"]["inputs"]["weapon"]["damage"] == "4D6 S.D.C."
    assert entry["record"]["facts"]["strike_total"] == 14
    assert item_of(table, "Vex", "Colt .45")["system"]["damage"] == texts["damage"]

    # A correction is of one text, and an item is the same under another name.
    ana.evaluate("game.actors.get('Vex').items.contents[0].update({name: 'Betsy', 'system.damage': 'lots'})")
    ana.start_macro(run("attack", {"weapon": "Betsy"}))
    press(ana.window("Vex's Betsy"), "Close")
    assert ana.finish() is None
    expect(ana.notices).to_contain_text('Betsy: Damage is "lots SDC"')
    ana.evaluate("game.actors.get('Vex').items.contents[0].update({'system.damage': '4D6'})")
    settle(gm.cards.nth(0))
    assert item_of(table, "Vex", "Betsy")["system"]["payload"] == 6


def test_armor_in_another_scale_is_converted_and_written_back(table, gm):
    use(table, MEGAVERSE_TITLE)
    sheet = copy.deepcopy(MEGAVERSE)
    sheet["items"][-1]["system"]["equipped"] = True
    table.actor("Mook", stats={"combatant": {"from": "Sample soldier"}}, **sheet)
    for name in ("One", "Other"):
        table.token(name, of="Mook")
    gm.select("Vex")
    gm.target("One")
    attack = run(
        "attack",
        {"weapon": "Sample laser pistol", "defense": "none"},
        dice={"strike_roll": 12, "damage_roll": 5},
    )
    gm.start_macro(attack)
    window = gm.window("One's Light Dead Boy")
    expect(window).to_contain_text("in another scale. Choose its conversion.")
    window.get_by_label("Conversion").select_option("body_armor")
    expect(field(window, "sdc")).to_have_value("100")
    answer(window, pr="5")

    def left(token):
        return item_of(table, token, "Light Dead Boy")["system"]["armor"]["mdc"]["value"]

    settle(gm.cards.nth(0))
    assert left("One") == 48
    second = card_of(gm, attack)
    expect(second).to_contain_text("95 → 90")
    settle(second)
    assert left("One") == 45
    for place in (1, 0):
        settle(gm.cards.nth(place), "Undo", "undone")
    assert (left("One"), kept_on(item_of(table, "One", "Light Dead Boy"))) == (50, {"pr": 5})
    gm.target("Other")
    expect(card_of(gm, attack)).to_contain_text("100 → 95")


def test_two_suits_are_never_chosen_between(table, gm, ana):
    use(table, "RIFTS RPG")
    suits = [item(name, "armor", dcType="SDC", ar=0, main=pool(30)) for name in ("Vest", "Coat")]
    table.actor("Grunt", stats={"combatant": {"hp": 30, "sdc": 20}}, items=suits)
    ana.start_macro(run("attack", {"weapon": "Colt"}, dice=HIT))
    expect(gm.notices).to_contain_text("Select Grunt and run the Stats macro")
    lines = open_stats(gm, "Grunt").locator(".hb-items li")
    expect(lines.first).to_contain_text("Worn with Coat. Take one off.")
    press(lines.last, "Edit")
    gm.window("Grunt's Coat").get_by_label("Worn").uncheck()
    expect(lines.first).to_contain_text("Worn. The sheet does not give its PR.")


def test_the_gm_maps_another_systems_items_by_hand(table, gm):
    table.actor("Vex", items=[item("Zapper", "gun", hurts="2d6", cells={"now": 3}), item("Rope", "tool")])
    gm.select("Vex")
    gm.target("Grunt")
    gm.light.click()
    press(gm.windows, "Character sheets…")
    window = gm.window("Character sheets")
    kind = window.locator("details", has_text="Weapon: not mapped")
    kind.locator("summary").click()
    type_in(kind.get_by_label("Item type"), "gun")
    type_in(kind.get_by_label("Scale"), "M.D.")
    type_in(field(kind, "damage"), "system.hurts")
    type_in(field(kind, "rounds_left"), "system.cells.now")
    expect(kind.locator('[data-path="damage"] small')).to_have_text("2d6")
    press(window, "Simple Worldbuilding")
    expect(window).to_contain_text("Your own paths were kept for Weapon.")
    press(window, "Save")
    expect(window).to_have_count(0)
    press(gm.window("Housebook"), "Close")
    gm.start_macro(run("attack", {"weapon": "Zapper"}, dice=HIT))
    expect(field(gm.window("Vex's Zapper"), "damage")).to_have_value("2D6 M.D.")
    answer(gm.window("Vex's Zapper"), type="laser")
    settle(gm.cards)
    assert item_of(table, "Vex", "Zapper")["system"]["cells"] == {"now": 2}


def test_a_weapon_of_the_catalogue_is_carried_with_one_click(table, gm, ana):
    ana.start_macro(run("attack", {"weapon": "sample rifle"}, dialog=True, dice=HIT))
    press(ana.windows, "Carry Sample rifle")
    expect(ana.windows.get_by_role("button", name="Edit Sample rifle…")).to_be_visible()
    press(ana.windows, "Attack")
    settle(gm.cards)
    assert table.state("Vex")["gear"][-1]["values"] == {"from": "Sample rifle", "rounds_left": 29}


def test_an_apply_that_failed_between_an_actor_and_its_item_is_finished(table, gm, ana):
    use(table, "RIFTS RPG")
    gun = with_gun(RIFTS_CHARACTER)
    own = [{"field": "from", "value": "Colt .45", "over": ""}]
    gun["items"][0]["flags"] = {"housebook": {"kept": {"version": 1, "own": own}}}
    table.actor("Vex", owner="ana", **gun)
    ana.macro(run("attack", {"weapon": "Colt .45"}, dice=HIT))
    gm.evaluate(
        """void ((kind, {update} = kind) => kind.update = () => {
          kind.update = update;
          throw new Error("The item is locked.");
        })(Object.getPrototypeOf(game.actors.get("Vex").items.contents[0]))"""
    )
    press(gm.cards, "Apply")
    expect(gm.notices).to_contain_text("The item is locked.")
    settle(gm.cards)
    assert (item_of(table, "Vex", "Colt .45")["system"]["payload"], table.stats("Grunt")["sdc"]) == (6, 12)
    assert table.state("Vex")["unsaved"] == []


@pytest.mark.parametrize(("is_worn", "change"), [(True, "Armor SDC 50 → 46"), (False, "SDC 20 → 16")])
def test_an_item_with_sdc_is_armor_only_if_its_owner_says_so(table, gm, is_worn, change):
    use(table, "Custom System Builder")
    # One template serves all of these items, so each has every key.
    thing = item("Locker", "equippableItem", props={"damage": "", "ammo": "0", "sdc": "50", "pr": "9"})
    table.actor("Mook", stats={"combatant": {"hp": 30, "sdc": 20}}, items=[thing])
    for name in ("One", "Other"):
        table.token(name, of="Mook")
    gm.select("Vex")
    gm.target("One")
    attack = run("attack", {"weapon": "Sample laser pistol"}, dice={"strike_roll": 12, "damage_roll": 4})
    gm.start_macro(attack)
    window = gm.window("One's Locker")
    expect(window).to_contain_text("It has SDC, so it may be armor.")
    window.get_by_label("Worn").set_checked(is_worn)
    press(window, "Keep")
    gm.finish()
    gm.target("Other")
    gm.macro(attack)
    expect(gm.cards).to_contain_text([change] * 2)
