"""Each preset, on an actor that is prepared as its game system prepares it."""

import copy
import json

import pytest
from playwright.sync_api import expect

from foundry.play import API, fact, field, press, run, settle, shot
from foundry.standin.server import MODULE
from foundry.standin.sheets import MEGAVERSE, RIFTS_NPC, SHEETS, UNIVERSAL_1
from foundry.test_time import go_to
from support.keys import type_in

PRESETS = {preset["title"]: preset for preset in json.loads((MODULE / "presets.json").read_text("utf-8"))}
MEGAVERSE_TITLE, UNIVERSAL_1_TITLE = "Rifts Megaverse (unofficial)", "Palladium Universal 1.x"
READ = "argument.map((path) => Number(foundry.utils.getProperty(game.actors.get('Grunt'), path)))"


@pytest.fixture
def play(table, gm):
    """Makes the Grunt an actor of a preset's system, and gives a way to read what its sheet shows."""

    def start(title, sheet=None, *, fields=None, **actor):
        paths = PRESETS[title]["fields"] if fields is None else fields
        gm.evaluate("game.system.id = argument", PRESETS[title]["system"])
        table.setting("mapping", json.dumps({"fields": [{"field": f, "path": p} for f, p in paths.items()]}))
        table.actor("Grunt", **(sheet or SHEETS[title]), **actor)
        gm.select("Vex")
        gm.target("Grunt")
        return lambda *names: gm.evaluate(READ, [paths.get(name, name) for name in names])

    return start


def card_of(gm, macro):
    return gm.page.locator(f'[id="{gm.macro(macro)}"]')


def hurt(gm, amount):
    card = card_of(gm, run("damage", {"amount": amount}))
    settle(card)
    return card


def wearing_the_vest():
    sheet = copy.deepcopy(UNIVERSAL_1)
    sheet["items"][-1]["system"]["equipped"] = True
    return sheet


@pytest.mark.parametrize("title", PRESETS)
def test_each_preset_is_the_one_offered_and_plays_down_to_death(table, gm, play, title):
    table.server.put("Actor.Kane", None)
    table.actor("Vex")
    unarmored = [
        x for x in SHEETS[title].get("items", []) if x["name"] not in ("Light Dead Boy", "Flak vest")
    ]
    shown = play(title, SHEETS[title] | {"items": unarmored}, fields={})
    gm.select("Grunt")
    gm.light.click()
    press(gm.windows, "Character sheets…")
    expect(gm.window("Character sheets").locator(".hb-tools button")).to_have_text([title])
    press(gm.window("Character sheets"), title)
    press(gm.window("Character sheets"), "Save")
    expect(gm.window("Character sheets")).to_have_count(0)
    press(gm.window("Housebook"), "Close")
    pools = [PRESETS[title]["fields"][name] for name in ("hp", "sdc")]

    hurt(gm, 6)
    assert shown(*pools) == [20, 24]
    expect(hurt(gm, 57)).to_contain_text("HP 20 → -13")  # Death comes at minus the P.E. of 14.
    assert table.stats("Grunt")["condition"] == "coma"
    expect(hurt(gm, 1)).to_contain_text("HP -13 → -14")
    assert table.stats("Grunt")["condition"] == "dead"
    for place in (2, 1, 0):
        settle(gm.cards.nth(place), "Undo", "undone")
    assert table.source("Grunt")["system"] == SHEETS[title]["system"]
    expect(gm.notices).to_have_count(0)


@pytest.mark.parametrize(
    ("title", "sheet"),
    [(MEGAVERSE_TITLE, None), (UNIVERSAL_1_TITLE, None), ("RIFTS RPG", None), ("RIFTS RPG", RIFTS_NPC)],
    ids=["megaverse", "universal", "character", "npc"],
)
def test_the_sheets_dodge_bonus_and_maximum_count(table, gm, play, title, sheet):
    table.setting("autoApply", True)
    shown = play(title, sheet)
    for roll, outcome in ((9, "Hit: no"), (8, "Hit")):
        attack = shot(damage=6, inputs={"defense": "dodge"}, defense_roll=roll, penetration_roll=100)
        expect(fact(card_of(gm, attack), "hit")).to_have_text(outcome)
    assert shown("sdc") == [24]
    gm.macro(run("heal", {"sdc": 50}))
    assert shown("sdc") == [30]


def test_a_pool_that_the_sheet_saved_with_its_bonus_still_falls(gm, play):
    sheet = copy.deepcopy(MEGAVERSE)
    sheet["system"]["resources"]["sdc"]["value"] = 30
    shown = play(MEGAVERSE_TITLE, sheet)
    hurt(gm, 6)
    assert shown("sdc") == [24]


@pytest.mark.parametrize("title", [MEGAVERSE_TITLE, UNIVERSAL_1_TITLE, "Palladium Universal 0.2"])
def test_a_total_typed_in_the_stat_window_is_what_the_sheet_shows(gm, play, title):
    shown = play(title)
    gm.select("Grunt")
    gm.start_macro(f"return {API}.editStats()")
    gm.windows.get_by_text("More", exact=True).click()
    type_in(field(gm.windows, "pe"), "17")
    press(gm.windows, "Save")
    gm.finish()
    assert shown("pe") == [17]


def test_the_path_that_the_first_release_saved_gets_the_bonus_too(table, gm, play):
    title = "Palladium Universal 0.2"
    play(title, fields=PRESETS[title]["fields"] | {"pe": "system.attributes.pe.value"})
    hurt(gm, 62)
    assert table.stats("Grunt")["condition"] == "coma"


def test_armor_is_the_worn_item(table, gm, play):
    sheet = wearing_the_vest()
    kept = {"version": 1, "own": [{"field": "pr", "value": 1, "over": ""}]}
    sheet["items"][-1]["flags"] = {"housebook": {"kept": kept}}
    shown = play(UNIVERSAL_1_TITLE, sheet)  # With no items in the mapping, as version 1.0 saved it.
    for strike in (13, 14):  # Its A.R. is 13.
        settle(card_of(gm, shot(damage=8, strike=strike, inputs={"defense": "none"}, penetration_roll=100)))
    armor = ["system.health.armor.active.sdc.value", "system.health.armor.sdc.value"]
    assert shown("sdc", *armor) == [20, 42, 0]  # 2 of the first hit got through, and all of the second.
    assert table.source("Grunt")["items"][2] == UNIVERSAL_1["items"][2]


def test_worn_armor_is_not_passed_over_for_want_of_a_figure(table, gm, play):
    play(UNIVERSAL_1_TITLE, wearing_the_vest())
    gm.start_macro(shot(inputs={"defense": "none"}))
    press(gm.window("Grunt's Flak vest"), "Close")
    assert gm.finish() is None
    expect(gm.notices).to_contain_text("Select Grunt and run the Stats macro")


def test_a_system_does_not_act_on_the_modules_statuses(table, gm, play):
    table.setting("autoApply", True)
    sheet = copy.deepcopy(UNIVERSAL_1)
    sheet["system"]["health"]["hp"] = {"value": 60, "max": 60}
    shown = play(UNIVERSAL_1_TITLE, sheet)
    table.combat("Grunt")
    go_to(gm, 1)
    inputs = {"ammo": "ramjet", "defense": "none"}
    gm.macro(shot(damage=14, inputs=inputs, penetration_roll=1, trauma_roll=1, stun_roll=6))
    assert sorted(table.source("Grunt")["statuses"]) == ["housebook-bleeding", "housebook-stunned"]
    [wounded, dodge] = shown("hp", "dodge_bonus")
    go_to(gm, 2, 3, 4, 5)
    [tick] = (message for message in table.messages() if "losing blood" in json.dumps(message))
    assert (shown("hp"), dodge) == ([wounded - tick["rolls"][0]["total"]], 3)


@pytest.mark.parametrize("bleeding", [0, 1])
def test_the_systems_own_bleeding_is_kept_off_whoever_bleeds_by_the_rules(table, gm, play, bleeding):
    play(UNIVERSAL_1_TITLE, statuses=["housebook-bleeding"] * bleeding)
    # As the system does when hit points fall to a quarter.
    gm.evaluate("game.actors.get('Grunt').toggleStatusEffect('bleeding', {active: true})")
    left = gm.evaluate("[...game.actors.get('Grunt').statuses]")
    assert left == ["housebook-bleeding" if bleeding else "bleeding"]


def test_every_browser_knows_the_statuses(ben):
    ben.page.reload()
    ben.page.wait_for_function("window.CONFIG?.statusEffects.some(({id}) => id === 'housebook-coma')")
    known = ben.evaluate("CONFIG.statusEffects.map(({id}) => id)")
    assert {"housebook-bleeding", "housebook-stunned"} < set(known)
    assert not {"housebook-ok", "housebook-dead"} & set(known)


def test_a_status_that_the_first_release_set_is_still_taken_off(table, gm):
    table.actor("Grunt", stats={"combatant": {"hp": 9, "sdc": 9, "bleeding": 1}}, statuses=["bleeding"])
    gm.select("Grunt")
    settle(card_of(gm, run("stop_bleeding", {})))
    assert table.source("Grunt")["statuses"] == []
