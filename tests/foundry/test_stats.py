import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from foundry.play import field, press, settle, shot
from foundry.stat_window import open_stats, row, save
from support.keys import choose, pick, type_in

RELEASED = sorted((Path(__file__).parents[1] / "released").glob("*/actor-flags.json"))


def test_a_player_enters_stats_armor_and_a_weapon(table, gm, ben):
    window = open_stats(ben, "Kane")
    type_in(field(window, "level"), "4")
    pick(field(window, "armor"), "Light Dead Boy")
    press(window, "Add weapon…")
    pick(ben.window("Weapon").get_by_label("From the catalogue"), "Colt .45")
    expect(field(ben.window("Weapon"), "pv")).to_have_attribute("placeholder", "4")
    type_in(field(ben.window("Weapon"), "pv"), "5")
    ben.window("Weapon").get_by_text("More", exact=True).click()
    expect(ben.window("Weapon").get_by_role("button", name="Keep")).to_be_in_viewport()
    press(ben.window("Weapon"), "Keep")
    expect(window).to_contain_text("Colt .45")
    save(ben)
    assert table.stats("Kane") == {
        "hp": 25,
        "sdc": 40,
        "dodge_bonus": 3,
        "level": 4,
        "armor": "Light Dead Boy",
    }
    assert table.state("Kane")["gear"] == [
        {"record": "weapon", "name": "Colt .45", "values": {"from": "Colt .45", "pv": 5}}
    ]


def test_saving_keeps_a_hit_that_landed_while_the_window_was_open(table, gm, ana):
    table.setting("autoApply", True)
    ana.target("Vex")
    type_in(field(open_stats(gm, "Vex"), "level"), "4")
    ana.macro(shot(damage=8))
    save(gm)
    assert table.stats("Vex") == {"hp": 28, "sdc": 27, "level": 4}
    assert table.state("Vex")["gear"][0]["values"]["rounds_left"] == 6


def test_faulty_stats_are_not_saved(table, gm):
    window = open_stats(gm, "Grunt")
    type_in(field(window, "armor"), "Light Ded Boy")
    type_in(field(window, "hp"), "3O")
    press(window, "Save")
    assert field(window, "hp").evaluate("box => box.validationMessage") == "Enter a whole number."
    type_in(field(window, "hp"), "31")
    press(window, "Save")
    expect(row(window, "armor").get_by_role("alert")).to_contain_text("Did you mean `Light Dead Boy`?")
    assert table.stats("Grunt") == {"hp": 30, "sdc": 20}


def test_a_weapon_whose_dice_cannot_be_read_is_not_kept(ben):
    press(open_stats(ben, "Kane"), "Add weapon…")
    weapon = ben.window("Weapon")
    pick(weapon.get_by_label("From the catalogue"), "Colt .45")
    expect(field(weapon, "pv")).to_have_attribute("placeholder", "4")
    type_in(field(weapon, "damage"), "2d6 + P.S. bonus")
    press(weapon, "Keep")
    expect(weapon.get_by_role("alert")).to_contain_text('"+ P.S. bonus" is not understood')
    type_in(weapon.get_by_label("From the catalogue"), "Colt .54")
    press(weapon, "Keep")
    expect(weapon.get_by_role("alert")).to_contain_text('no weapon called "Colt .54"')


def test_all_selected_tokens_are_filled_at_once_by_the_packs_maker(table, gm):
    table.actor("Monster")
    names = [f"Gargoyle{number}" for number in range(3)]
    for name in names:
        table.token(name, of="Monster")
    pick(open_stats(gm, *names).get_by_label("From the catalogue"), "Gargoyle")
    save(gm)
    for stats in map(table.stats, names):
        assert stats["hp"] + stats["sdc"] in range(300, 1801, 300)
        assert stats["pr"] == 5
    assert table.documents["Actor.Monster"]["flags"] == {}


def test_a_maker_asks_for_what_its_entry_lacks(table, gm):
    pick(open_stats(gm, "Grunt").get_by_label("From the catalogue"), "Basilisk")
    gm.window("Stats").get_by_label("Start afresh").first.click()
    press(gm.window("Stats"), "Save")
    expect(gm.window("Spawn")).to_contain_text("Give MDC, its M.D.C. from the book.")
    type_in(field(gm.window("Spawn"), "mdc"), "400")
    press(gm.window("Spawn"), "Spawn")
    expect(gm.windows).to_have_count(0)
    assert (table.stats("Grunt")["hp"], table.stats("Grunt")["sdc"]) == (300, 900)


def test_a_preset_maps_the_sheet_and_its_figure_is_converted(table, gm, ana):
    sheet = {"health": {"value": 0}, "attributes": {"sdc": {"value": "0"}, "mdc": {"value": 100}}}
    table.actor("Grunt", system=sheet)
    gm.select("Grunt")
    gm.light.click()
    press(gm.windows, "Character sheets…")
    press(gm.window("Character sheets"), "Simple Worldbuilding")
    expect(gm.window("Character sheets").locator('[data-path="pe"]')).to_contain_text("not found")
    press(gm.window("Character sheets"), "Save")
    press(gm.window("Housebook"), "Close")

    press(open_stats(gm, "Grunt"), "Convert the sheet's mdc 100…")
    choose(field(gm.window("Convert"), "category"), "creature")
    gm.window("Convert").get_by_label("Put into").press_sequentially("Combatant")
    press(gm.window("Convert"), "Convert")
    expect(field(gm.window("Stats"), "sdc")).to_have_value("225")
    save(gm)
    ana.macro(shot(damage=8))
    settle(gm.cards)
    sheet = table.source("Grunt")["system"]
    assert (sheet["health"]["value"], sheet["attributes"]["sdc"]["value"]) == (75, "217")
    assert table.stats("Grunt") == {}


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.parent.name)
def test_flags_of_earlier_releases_open_whole(table, gm, ana, file):
    flags = json.loads(file.read_text("utf-8"))
    table.server.put("Actor.Vex", table.documents["Actor.Vex"] | {"flags": json.loads(json.dumps(flags))})
    window = open_stats(gm, "Vex")
    expect(field(window, "hp")).to_have_value("28")
    expect(field(window, "armor")).to_have_value("Light Dead Boy")
    expect(window).to_contain_text("Old Faithful")
    expect(window).not_to_contain_text("no longer have")
    save(gm)
    assert table.source("Vex")["flags"] == flags
    ana.macro(shot(inputs={"weapon": "Old Faithful"}))
    settle(gm.cards)
    assert table.state("Vex")["gear"][0]["values"]["rounds_left"] == 5


def test_flags_of_a_later_release_are_left_alone(table, gm):
    table.server.put(
        "Actor.Vex", table.documents["Actor.Vex"] | {"flags": {"housebook": {"state": {"version": 3}}}}
    )
    open_stats(gm, "Vex")
    expect(gm.notices).to_contain_text("newer Housebook")
