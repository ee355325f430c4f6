"""Foundry 13 plays Rifts, and Foundry 14 plays RIFTShui."""

import pytest
from playwright.sync_api import expect

import housebook
from foundry.play import API, fact, field, press, run, seat_everyone, settle
from foundry.standin.table import Table
from support.bridge import Bridge
from support.keys import type_in


@pytest.fixture(scope="module")
def seated_at_14(browser, tmp_path_factory):
    with Bridge("riftshui", tmp_path_factory.mktemp("data")) as bridge, Table(browser, version=14) as table:
        seat_everyone(table, bridge)
        yield table


@pytest.fixture
def vehicles(seated_at_14):
    with seated_at_14.afresh() as table:
        table.setting("playerDice", True)
        table.token("Vex", owner="ana", stats={"combatant": {"skill": 14}}, gear={"Gun": {"from": "Uzi"}})
        table.token("Grunt", stats={"combatant": {"rank": "mook", "skill": 8}})
        table.seats[1].select("Vex")
        table.seats[1].target("Grunt")
        yield table


@pytest.fixture(params=[13, 14])
def either(request):
    """A table, and a macro with which Ana hits, rolling real dice."""
    if request.param == 14:
        dice = {"positive_roll": [4], "negative_roll": [2]}
        return request.getfixturevalue("vehicles"), run("attack", {"weapon": "Gun"}, dice=dice)
    for player in ("ana", "ben"):
        request.getfixturevalue(player).evaluate("void (document.body.hidden = false)")
    return request.getfixturevalue("table"), run("attack", {"weapon": "Colt"}, dice={"strike_roll": [12]})


def test_a_blind_roll_reaches_only_the_gm(either):
    table, attack = either
    gm, ana, ben = table.seats
    ana.evaluate("standIn.mode('blind')")
    assert ana.macro(attack)
    expect(fact(gm.cards, "hit")).to_have_text("Hit")
    expect(ana.notices).to_contain_text("Rolled blind")
    [message] = table.messages()
    assert (message["blind"], message["whisper"], message["rolls"]) == (True, ["gm", "helper"], [])
    for name, seat in (("ana", ana), ("ben", ben)):
        assert seat.evaluate("document.querySelector('#chat').textContent") == ""
        assert '"hit' not in table.sent_to(name).split('"ChatMessage.', 1)[1]


@pytest.mark.parametrize("mode", ["private", "self", "of a later version"])
def test_a_private_roll_reaches_its_player_and_the_gm(either, mode):
    table, attack = either
    gm, ana, ben = table.seats
    ana.evaluate("standIn.mode(argument)", mode)
    ana.macro(attack)
    for seat in (gm, ana):
        expect(fact(seat.cards, "hit")).to_have_text("Hit")
    expect(ben.cards.locator(".message-content")).to_have_text("privately rolled some dice")


def test_a_public_roll_does_not_take_the_gms_mode(either):
    table, attack = either
    gm, ana, ben = table.seats
    gm.evaluate("standIn.mode('blind')")
    ana.macro(attack)
    expect(fact(ben.cards, "hit")).to_have_text("Hit")


def test_an_attack_on_a_vehicle(vehicles):
    gm, ana, _ = vehicles.seats
    vehicles.token("Grunt", stats={"combatant": {"from": "Mobster Cadillac"}})
    ana.start_macro(run("attack", {"weapon": "Gun"}, dice={"positive_roll": [6, 3], "negative_roll": [2]}))
    expect(gm.window("Your choice").or_(gm.cards)).to_be_visible()
    if gm.windows.count():
        press(gm.windows, "Passive")
    settle(gm.cards)
    # 14 + 9 - 2 beats skill 9 by 12; the Uzi adds 10, and Toughness 12 comes off.
    assert vehicles.stats("Grunt")["wounds"] == 10
    expect(gm.cards.locator('.hb-gm .hb-tile[data-fact="wounds_dealt"]')).to_have_text("10 Wounds dealt")
    expect(ana.cards).not_to_contain_text("Wounds dealt")
    assert vehicles.state("Vex")["gear"][0]["values"]["ammo"] < 32


def test_a_condition_is_a_status_effect_on_14(vehicles):
    gm = vehicles.seats[0]
    gm.select("Vex")
    gm.start_macro(f"return {API}.editStats()")
    gm.windows.get_by_text("More", exact=True).click()
    for _ in range(2):
        field(gm.windows, "condition").press("ArrowDown")
    condition = field(gm.windows, "condition").input_value()
    press(gm.windows, "Save")
    expect(gm.windows).to_have_count(0)
    assert vehicles.source("Vex")["statuses"] == [f"housebook-{condition}"]


def test_a_vehicle_is_built_in_the_stat_window(vehicles):
    gm = vehicles.seats[0]
    vehicles.token("Grunt", stats={"combatant": {"from": "Mobster Cadillac", "wounds": 12, "crew": 3}})
    gm.select("Grunt")
    gm.start_macro(f"return {API}.editStats()")
    press(gm.window("Stats"), "Build…")
    for name, figure in {"weight_lb": "4,000", "length_ft": "18"}.items():
        type_in(field(gm.window("Build"), name), figure)
    press(gm.window("Build"), "Build")
    fault = gm.window("Build").locator('[data-path="top_speed_mph"]').get_by_role("alert")
    expect(fault).to_contain_text("Top speed MPH")
    expect(gm.window("Build")).not_to_contain_text("top_speed_mph")
    gm.page.keyboard.type("100")
    press(gm.window("Build"), "Build")
    expect(field(gm.window("Stats"), "toughness")).not_to_have_value("")
    gm.window("Stats").get_by_label("From the catalogue").focus()  # Passing through must not wipe the form.
    press(gm.window("Stats"), "Save")
    gm.finish()
    assert (vehicles.stats("Grunt")["wounds"], vehicles.stats("Grunt")["crew"]) == (12, 3)
    asked = {"weight_lb": 4000, "length_ft": 18, "top_speed_mph": 100}
    built = housebook.load("riftshui").resolve("build", asked)["facts"]
    assert [vehicles.stats("Grunt")[name] for name in ("body", "toughness")] == [
        built["body"],
        built["toughness"],
    ]
