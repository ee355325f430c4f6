"""Inputs marked `distance` are measured on the scene."""

from playwright.sync_api import expect

from foundry.play import ASK, field, press, run
from support.keys import type_in


def lay_out(table, units):
    table.server.put("Scene.map", {"grid": {"distance": 10, "units": units}})
    table.actor("Vex", owner="ana", gear={"Colt": {"from": "Colt .45", "range": 165}})
    table.token("Grunt", stats={"combatant": {"hp": 30, "sdc": 20}}, token={"x": 300, "elevation": 40})
    table.token("Far", stats={"combatant": {"hp": 30, "sdc": 20}}, token={"x": 600})


def distance_on(gm, card):
    return gm.macro(f"return {ASK}('entry', {{card: '{card}'}})")["request"]["inputs"].get("distance")


def test_each_target_is_measured_in_the_inputs_unit(table, gm, ana):
    lay_out(table, "M.")
    assert distance_on(gm, ana.macro(run("attack", {"weapon": "Colt"}))) == 164
    ana.target("Far")
    assert ana.macro(run("attack", {"weapon": "Colt"})) is None
    expect(ana.notices).to_contain_text("Far is 197 feet away, and Colt reaches 165 feet.")

    ana.target("Grunt", "Far")
    ana.start_macro(run("attack", {"weapon": "Colt", "mode": "burst"}, dialog=True))
    expect(field(ana.windows, "distance@1")).to_have_attribute("placeholder", "164")
    expect(field(ana.windows, "distance@2")).to_have_attribute("placeholder", "197")
    type_in(field(ana.windows, "distance@2"), "100")
    press(ana.windows, "Attack")
    assert distance_on(gm, ana.finish()) == [164, 100]


def test_a_scene_in_unknown_units_leaves_it_to_the_user(table, gm, ana):
    lay_out(table, "hexes")
    ana.target("Far")
    ana.start_macro(run("attack"))
    expect(field(ana.windows, "distance")).to_be_visible()
    expect(field(ana.windows, "distance")).to_have_attribute("placeholder", "")
    press(ana.windows, "Attack")
    assert distance_on(gm, ana.finish()) is None


def test_the_hud_opens_the_dialog_when_the_last_choices_will_not_do(table, gm, ana):
    lay_out(table, "m")
    ana.hud("Vex").click()
    press(ana.windows, "Attack")
    expect(ana.windows).to_have_count(0)
    ana.hud("Vex").click(modifiers=["Shift"])
    press(ana.window("Attack"), "Close")
    ana.target("Far")
    ana.hud("Vex").click()
    expect(ana.notices).to_contain_text("197 feet away")
    expect(ana.window("Attack")).to_be_visible()
    expect(gm.cards).to_have_count(1)
