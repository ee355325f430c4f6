"""A form changes only what its user changed, and saves what it shows."""

import pytest
from playwright.sync_api import expect

from foundry.play import field, press, run, settle, shot
from foundry.standin.table import uuid_of
from foundry.stat_window import entry_box, open_more, open_stats, row, save
from support.keys import choose, pick, type_in

VEST = {"name": "Old vest", "sdc": 40, "pr": 3}


def give(table, token, gear=None, **stats):
    table.actor(token, stats={"combatant": stats}, gear=gear)


@pytest.mark.parametrize("tokens", [["Grunt"], ["Grunt", "Kane"]])
@pytest.mark.parametrize("box", ["from", "armor"])
def test_a_search_that_is_given_up_changes_nothing(table, gm, tokens, box):
    give(table, "Grunt", hp=30, sdc=20, armor=VEST)
    before = [table.stats(token) for token in tokens]
    window = open_stats(gm, *tokens)
    for text in ("Colt", ""):
        type_in(field(window, box), text)
        field(window, "level").click()
    expect(window.get_by_label("Start afresh").locator("visible=true")).to_have_count(0)
    save(gm)
    assert [table.stats(token) for token in tokens] == before


def test_the_new_name_of_an_entry_keeps_wounds_rounds_and_wear(table, gm):
    worn = {"from": "Old armor", "sdc": 61}
    give(table, "Grunt", {"Gun": {"from": "Old gun", "rounds_left": 2}}, hp=9, armor=worn, **{"from": "Old"})
    window = open_stats(gm, "Grunt")
    pick(entry_box(window), "Sample soldier")
    pick(field(window, "armor"), "Light Dead Boy")
    expect(row(window, "armor")).to_contain_text("Kept from before: SDC 61.")
    press(window, "Edit")
    pick(entry_box(gm.window("Weapon")), "Colt .45")
    press(gm.window("Weapon"), "Keep")
    expect(gm.windows).to_have_count(1)
    save(gm)
    assert table.stats("Grunt") == {
        "from": "Sample soldier",
        "hp": 9,
        "armor": {"from": "Light Dead Boy", "sdc": 61},
    }
    assert table.state("Grunt")["gear"][0]["values"] == {"from": "Colt .45", "rounds_left": 2}


def test_starting_afresh_is_a_choice_that_says_what_it_drops(table, gm):
    give(table, "Grunt", hp=9, sdc=0, dodge_bonus=2)
    window = open_stats(gm, "Grunt")
    type_in(field(window, "level"), "3")
    pick(entry_box(window), "Sample soldier")
    expect(row(window, "from")).to_contain_text("Kept from before: HP 9; SDC 0; Dodge bonus 2.")
    for shown in ("", "9", ""):
        row(window, "from").get_by_label("Start afresh").click()
        expect(field(window, "hp")).to_have_value(shown)
    expect(row(window, "from")).to_contain_text("To be dropped: HP 9; SDC 0; Dodge bonus 2.")
    save(gm)
    stats = table.stats("Grunt")
    assert (stats["hp"], stats["sdc"], stats["level"], stats.get("dodge_bonus")) == (30, 20, 3, None)


def test_points_typed_or_converted_after_picking_a_creature_are_not_rolled(table, gm):
    table.token("Typed")
    window = open_stats(gm, "Typed")
    pick(entry_box(window), "Gargoyle")
    type_in(field(window, "hp"), "77")
    save(gm)
    assert (table.stats("Typed")["hp"], table.stats("Typed")["max_hp"]) == (77, 77)
    assert table.stats("Typed")["sdc"] in range(225, 1351, 225)

    table.token("Figured")
    window = open_stats(gm, "Figured")
    pick(entry_box(window), "Gargoyle")
    convert(gm, "44", "creature", "Combatant")
    save(gm)
    assert (table.stats("Figured")["hp"], table.stats("Figured")["sdc"]) == (33, 99)


def convert(seat, mdc, category, into):
    press(seat.window("Stats"), "Convert…")
    window = seat.window("Convert")
    type_in(field(window, "mdc"), mdc)
    choose(field(window, "category"), category)
    press(window, "Convert")
    expect(window.get_by_label("Put into")).to_be_focused()  # It is never assumed.
    seat.page.keyboard.type(into)
    press(window, "Convert")
    expect(window).to_have_count(0)


@pytest.mark.parametrize(
    ("into", "changed"), [("Armor", {"armor": {"sdc": 100}}), ("Combatant", {"sdc": 100})]
)
def test_converting_body_armor_leaves_hit_points_alone(table, gm, into, changed):
    open_stats(gm, "Grunt")
    convert(gm, "50", "body_armor", into)
    save(gm)
    assert table.stats("Grunt") == {"hp": 30, "sdc": 20} | changed


def test_a_removed_choice_in_a_hidden_field_gets_a_box(table, gm):
    give(table, "Grunt", {"Gun": {"from": "Colt .45", "quality": "mythic"}}, hp=30)
    press(open_stats(gm, "Grunt"), "Edit")
    weapon = gm.window("Weapon")
    expect(row(weapon, "blunt")).to_have_attribute("hidden", "")
    expect(row(weapon, "quality").get_by_role("alert")).to_have_text(
        'The rules no longer have "mythic". Choose again.'
    )
    choose(field(weapon, "quality"), "")
    press(weapon, "Keep")
    expect(weapon).to_have_count(0)
    assert table.state("Grunt")["gear"][0]["values"] == {"from": "Colt .45"}


def test_a_value_without_a_field_is_kept_until_it_is_cleared(table, gm):
    give(table, "Grunt", hp=30, luck=3, nerve=4, armor={"from": "Light Dead Boy", "shine": 1})
    window = open_stats(gm, "Grunt")
    expect(field(window, "luck")).to_have_value("3")
    press(row(window, "luck"), "Clear")
    press(row(window, "armor.shine"), "Clear")
    save(gm)
    assert table.stats("Grunt") == {"hp": 30, "nerve": 4, "armor": "Light Dead Boy"}


def test_a_weapon_is_kept_after_stats_was_saved_and_takes_its_last_picks_name(table, gm):
    window = open_stats(gm, "Kane")
    window.get_by_role("button", name="Add weapon…").dblclick()
    weapon = gm.window("Weapon")
    pick(entry_box(weapon), "Sample laser pistol")
    pick(entry_box(weapon), "Colt .45")
    expect(weapon.get_by_label("Name", exact=True)).to_have_value("Colt .45")
    window.get_by_role("button", name="Save").press("Enter")
    expect(window).to_have_count(0)
    press(weapon, "Keep")
    expect(gm.windows).to_have_count(0)
    assert table.state("Kane")["gear"] == [
        {"record": "weapon", "name": "Colt .45", "values": {"from": "Colt .45"}}
    ]


def test_gear_is_removed_only_on_saving(table, gm):
    window = open_stats(gm, "Vex")
    for text in ("Remove", "Put back", "Remove"):
        press(window, text)
    assert len(table.state("Vex")["gear"]) == 1
    save(gm)
    assert table.state("Vex")["gear"] == []


def test_an_open_window_follows_a_hit_and_asks_before_writing_over_it(table, gm, ana):
    table.setting("autoApply", True)
    window = open_stats(gm, "Grunt")
    type_in(field(window, "sdc"), "4")
    ana.macro(shot(damage=24))
    expect(field(window, "hp")).to_have_value("26")
    gm.page.keyboard.type("0")
    press(window, "Save")
    expect(row(window, "sdc").get_by_role("alert")).to_contain_text("SDC has just changed from 20 to 0.")
    assert table.stats("Grunt")["sdc"] == 0
    save(gm)
    assert (table.stats("Grunt")["hp"], table.stats("Grunt")["sdc"]) == (26, 40)


def test_editing_armor_and_a_weapon_keeps_what_a_shot_did_to_them(table, gm):
    give(table, "Vex", {"Colt": {"from": "Colt .45", "rounds_left": 7}}, hp=28, sdc=35, armor=VEST)
    window = open_stats(gm, "Vex")
    row(window, "armor").get_by_text("Details").click()
    type_in(field(window, "armor.pr"), "6")
    press(window, "Edit")
    type_in(gm.window("Weapon").get_by_label("Name", exact=True), "Betsy")
    table.setting("autoApply", True)
    gm.target("Vex")
    gm.evaluate("standIn.execute(argument)", shot(damage=8))
    expect(field(gm.window("Weapon"), "rounds_left")).to_have_value("6")
    hit = table.stats("Vex")
    assert hit["armor"]["sdc"] < 40
    press(gm.window("Weapon"), "Keep")
    expect(window).to_contain_text("Betsy")
    save(gm)
    assert table.stats("Vex") == hit | {"armor": hit["armor"] | {"pr": 6}}
    assert table.state("Vex")["gear"][0]["values"]["rounds_left"] == 6


def test_a_maximum_follows_what_is_raised_past_it(table, gm):
    give(table, "Grunt", hp=30, max_hp=30, sdc=20, max_sdc=20)
    window = open_stats(gm, "Grunt")
    type_in(field(window, "hp"), "12")
    type_in(field(window, "sdc"), "350")
    expect(field(window, "max_sdc")).to_have_value("350")
    gm.page.keyboard.press("Backspace")
    expect(window).to_contain_text("By the rules, Max SDC becomes 35.")
    save(gm)
    assert table.stats("Grunt") == {"hp": 12, "max_hp": 30, "sdc": 35, "max_sdc": 35}


def test_several_tokens_show_what_they_share_and_a_tick_can_be_cleared(table, gm):
    give(table, "Grunt", hp=30, sdc=20, wp=True, level=2, sniper=True)
    give(table, "Kane", hp=25, sdc=20, level=2, sniper=True)
    window = open_stats(gm, "Grunt", "Kane")
    expect(field(window, "sdc")).to_have_value("20")
    expect(field(window, "hp")).to_have_attribute("placeholder", "varies")
    expect(field(window, "wp")).to_have_js_property("indeterminate", True)
    for text in ("1", ""):
        type_in(field(window, "hp"), text)
    type_in(field(window, "level"), "")
    field(window, "wp").dblclick()
    open_more(window)
    field(window, "sniper").press("Space")
    save(gm)
    assert (table.stats("Grunt"), table.stats("Kane")) == ({"hp": 30, "sdc": 20}, {"hp": 25, "sdc": 20})


def test_tab_takes_the_highlighted_result_and_escape_closes_only_the_list(table, gm):
    window = open_stats(gm, "Grunt")
    type_in(field(window, "armor"), "light dead")
    expect(window.get_by_role("listbox").get_by_role("option").first).to_contain_text("Light Dead Boy")
    gm.page.keyboard.press("Escape")
    expect(window.get_by_role("listbox")).to_have_count(0)
    gm.page.keyboard.press("ArrowDown")
    expect(window.get_by_role("listbox")).to_be_visible()
    gm.page.keyboard.press("ArrowDown")
    gm.page.keyboard.press("Tab")
    expect(field(window, "armor")).to_have_value("Light Dead Boy")
    expect(field(window, "armor")).not_to_be_focused()
    save(gm)
    assert table.stats("Grunt")["armor"] == "Light Dead Boy"


def test_names_match_as_the_rules_match_them(table, gm):
    give(table, "Vex", {"Señora": {"from": "Cólt .45", "rounds_left": 7}}, hp=28, sdc=35)
    press(open_stats(gm, "Vex"), "Edit")
    expect(field(gm.window("Weapon"), "pv")).to_have_attribute("placeholder", "4")
    press(gm.window("Weapon"), "Keep")
    press(gm.window("Stats"), "Add weapon…")
    type_in(gm.window("Weapon").get_by_label("Name", exact=True), "the senora\n")
    expect(gm.window("Weapon").get_by_role("alert")).to_contain_text('Vex already carries "Señora".')
    gm.page.keyboard.press("Escape")
    gm.target("Grunt")
    gm.macro(run("attack", {"weapon": "Senora"}))
    settle(gm.cards)
    assert table.state("Vex")["gear"][0]["values"]["rounds_left"] == 6


@pytest.mark.parametrize("gone", [uuid_of("Vex"), "Actor.Vex"])
def test_open_windows_say_that_their_token_is_gone(table, gm, gone):
    gm.select("Vex")
    gm.target("Grunt")
    gm.start_macro(run("attack"))
    open_stats(gm, "Vex")  # Twice, as by a double click on the macro.
    open_stats(gm, "Vex").get_by_role("button", name="Edit", exact=True).press("Enter")
    expect(gm.windows).to_have_count(3)
    table.server.put(gone, None)
    expect(gm.windows.get_by_role("alert")).to_contain_text(["One of the tokens is gone"] * 3)
    for title, name in (("Stats", "hp"), ("Weapon", "pv")):
        field(gm.window(title), name).press("1")
        gm.rest()
        gm.page.keyboard.press("Enter")
        gm.rest()
        expect(gm.window(title).get_by_role("alert")).to_contain_text("One of the tokens is gone")


def test_a_failure_after_its_dialog_was_closed_is_still_told(table, gm, ana, ben):
    ana.target("Kane")
    ana.start_macro(run("attack", dice={"strike_roll": 12}))
    press(ana.window("Attack"), "Attack")
    expect(ben.window("Your choice")).to_be_visible()
    press(ana.window("Attack"), "Close")
    table.server.put(uuid_of("Kane"), None)
    press(gm.window("Your choice"), "None")
    expect(ana.notices.last).to_contain_text("One of the tokens is gone")
