"""Tying fields to character sheets loses nothing that was entered."""

import json

import pytest
from playwright.sync_api import expect

from foundry.play import field, press
from foundry.stat_window import open_stats, save
from support.keys import type_in

HEALTH = "system.health.value"


def open_mapping(gm):
    gm.select("Grunt")
    gm.light.click()
    press(gm.windows, "Character sheets…")
    return gm.window("Character sheets")


@pytest.mark.parametrize(("answer", "hp"), [("Copy to the sheets", 30), ("Use the sheets' values", 10)])
def test_stats_entered_earlier_are_not_dropped_unasked(table, gm, answer, hp):
    table.actor("Grunt", stats={"combatant": {"hp": 30, "sdc": 20}}, system={"health": {"value": 10}})
    table.token("Follower", of="Grunt")
    window = open_mapping(gm)
    type_in(field(window, "hp"), f"{HEALTH}\n")
    expect(gm.window("Stats entered earlier")).to_contain_text("Grunt: HP 30 in place of 10")
    press(gm.window("Stats entered earlier"), answer)
    expect(window).to_have_count(0)
    assert table.source("Grunt")["system"]["health"]["value"] == hp
    assert table.source("Follower") == {}


def test_a_field_that_is_unmapped_keeps_the_sheets_value(table, gm):
    table.setting("mapping", json.dumps({"fields": [{"field": "hp", "path": HEALTH}]}))
    table.actor("Grunt", stats={"combatant": {"hp": 30, "sdc": 20}}, system={"health": {"value": 7}})
    window = open_mapping(gm)
    type_in(field(window, "hp"), "\n")
    expect(window).to_have_count(0)
    assert table.stats("Grunt") == {"hp": 7, "sdc": 20}


def test_a_preset_leaves_typed_paths_alone(table, gm):
    window = open_mapping(gm)
    type_in(field(window, "level"), "system.level")
    type_in(field(window, "sdc"), "system.mine")
    press(window, "Simple Worldbuilding")
    expect(window).to_contain_text("Your own paths were kept for SDC.")
    for name, path in {"level": "system.level", "sdc": "system.mine", "hp": HEALTH}.items():
        expect(field(window, name)).to_have_value(path)


def test_an_emptied_box_shows_the_sheets_value_that_stays(table, gm):
    table.setting("mapping", json.dumps({"fields": [{"field": "level", "path": "system.level"}]}))
    table.actor("Grunt", stats={"combatant": {"hp": 30}}, system={"level": 6})
    window = open_stats(gm, "Grunt")
    type_in(field(window, "level"), "")
    expect(field(window, "level")).to_have_attribute("placeholder", "6")
    save(gm)
    assert table.source("Grunt")["system"] == {"level": 6}
