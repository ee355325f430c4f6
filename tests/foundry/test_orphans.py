"""Stored values that the rules have no place for."""

import json

from playwright.sync_api import expect

from foundry.play import HOUSE_RULES, press
from support.keys import choose


def open_leftovers(gm):
    gm.light.click()
    press(gm.windows, "Leftover values…")
    return gm.window("Leftover values")


def test_the_gm_is_told_of_a_renamed_field_and_moves_its_values(table, gm, house):
    table.actor("Grunt", stats={"combatant": {"hp": 30, "heat": 2}})
    table.token("Follower", of="Grunt")
    own = {"version": 1, "records": [{"record": "combatant", "values": {"heat": 5}}], "gear": []}
    table.token("Loner", of="Grunt", token={"delta": {"flags": {"housebook": {"state": own}}}})
    window = gm.window("Leftover values")
    try:
        (house / "house.rules").write_text(HOUSE_RULES.replace("heat", "warmth"))
        expect(window.locator("small")).to_have_text("Grunt: 2; Loner: 5")
        choose(window.get_by_label("Combatant: there is no field Heat"), "warmth")
        press(window, "Save")
        expect(window).to_have_count(0)
        assert (table.stats("Grunt"), table.stats("Loner")) == ({"hp": 30, "warmth": 2}, {"warmth": 5})
        assert table.source("Follower") == {}
    finally:
        (house / "house.rules").write_text(HOUSE_RULES)
        expect(window).to_contain_text("there is no field Warmth")


def test_each_kind_of_leftover_is_moved_dropped_or_left(table, gm):
    gun = {"from": "Old gun", "rounds_left": 2, "quality": "mythic"}
    stats = {"combatant": {"hp": 30, "luck": 3, "armor": {"sdc": 9, "shine": 1}}, "fighter": {"level": 4}}
    table.actor("Grunt", stats=stats, gear={"Gun": gun})
    table.setting("mapping", json.dumps({"fields": [{"field": "nerve", "path": "system.nerve"}]}))
    window = open_leftovers(gm)
    expect(window).to_contain_text("no longer in the rules: Nerve (system.nerve)")
    window.get_by_label('no weapon called "Old gun"').press_sequentially("Move to Colt .45")
    choose(window.get_by_label('Quality cannot be "mythic"'), "standard")
    choose(window.get_by_label("Armor: there is no field Shine"), " drop")
    choose(window.get_by_label("no fighter any more"), "combatant")
    press(window, "Save")
    expect(window).to_have_count(0)
    state = table.state("Grunt")
    assert [each["values"] for each in state["records"]] == [
        {"hp": 30, "luck": 3, "armor": {"sdc": 9}, "level": 4}
    ]
    assert state["gear"][0]["values"] == {"from": "Colt .45", "rounds_left": 2, "quality": "standard"}


def test_a_move_neither_overwrites_a_value_nor_stores_a_bad_one(table, gm):
    table.actor("Grunt", stats={"combatant": {"hp": 30, "luck": 3}})
    window = open_leftovers(gm)
    for place, fault in {"hp": "Grunt already has HP 30.", "nature": "Grunt: Nature must be"}.items():
        choose(window.get_by_label("no field Luck"), place)
        press(window, "Save")
        expect(window.get_by_role("alert")).to_contain_text(fault)
    assert table.stats("Grunt") == {"hp": 30, "luck": 3}
