from playwright.sync_api import expect

from foundry.play import run, settle


def wind(gm, *places, fight="fight"):
    """Each place is a round, or a round and a turn."""
    for place in places:
        number, turn = place if isinstance(place, tuple) else (place, 0)
        gm.evaluate(
            f"game.combats.get('{fight}').update(argument).then(standIn.rest)",
            {"round": number, "turn": turn},
        )


def hex_grunt(gm, how, **inputs):
    gm.select("Vex")
    gm.target("Grunt")
    key = gm.macro(run("hex", {"how": how, **inputs}))
    gm.rest()
    return gm.page.locator(f'.chat-message[id="{key}"]')


def shown(gm):
    gm.rest()
    return gm.evaluate("game.actors.get('Grunt').effects.map(({name}) => name)")


def notes(table):
    flags = [message["flags"]["housebook"] for message in table.messages()]
    return [line for each in flags if "note" in each for line in each["note"]["lines"]]


def test_rounds_run_out_once_however_the_tracker_is_wound(table, gm, ben):
    table.combat("Vex", "Grunt")
    wind(gm, 1, 3, 2)
    card = hex_grunt(gm, "timed")
    expect(card).to_contain_text("no → yes for 3 rounds")
    wind(gm, 3)
    settle(card)
    assert shown(gm) == ["Hexed (2 rounds left)"]
    wind(gm, 4, 3, 4)
    assert (shown(gm), notes(table)) == (["Hexed (1 round left)"], [])
    wind(gm, 7, 4, 5)
    assert (shown(gm), table.stats("Grunt")["hexed"]) == ([], False)
    assert notes(table) == ["Grunt: Hexed has ended."]
    expect(gm.cards.last).to_contain_text("Grunt: Hexed has ended.")
    expect(ben.cards).to_have_count(1)
    settle(card, "Undo", "undone")
    assert (shown(gm), table.state("Grunt")["timers"], table.state("Grunt")["version"]) == ([], [], 2)


def test_undo_restores_the_ends_that_a_card_renewed_or_cancelled(table, gm):
    table.setting("autoApply", True)
    table.combat("Vex", "Grunt")
    wind(gm, 1)
    first = hex_grunt(gm, "timed", rounds=4)
    wind(gm, 2)
    for how, then in [("timed", ["Hexed (9 rounds left)"]), ("for_good", ["Hexed"]), ("lifted", [])]:
        card = hex_grunt(gm, how, rounds=9)
        assert shown(gm) == then
        settle(card, "Undo", "undone")
        assert shown(gm) == ["Hexed (3 rounds left)"]
    hex_grunt(gm, "timed", rounds=1)
    assert shown(gm) == ["Hexed (3 rounds left)"]
    settle(first, "Undo", "undone")
    assert shown(gm) == ["Hexed (1 round left)"]
    renewal = hex_grunt(gm, "timed", rounds=9)
    wind(gm, 3)
    settle(renewal, "Undo", "undone")
    assert (shown(gm), notes(table)) == ([], ["Grunt: Hexed has ended."])
    hex_grunt(gm, "for_good")
    hex_grunt(gm, "timed", rounds=1)
    wind(gm, 9)
    assert shown(gm) == ["Hexed"]


def test_a_choice_that_ran_out_gives_way_to_what_it_replaced_when_undone(table, gm):
    table.setting("autoApply", True)
    table.combat("Vex", "Grunt")
    wind(gm, 1)
    hex_grunt(gm, "moody", mood="gloomy", rounds=5)
    card = hex_grunt(gm, "moody", mood="giddy", rounds=1)
    wind(gm, 2)
    assert (shown(gm), notes(table)) == ([], ["Grunt: Mood is back to calm."])
    settle(card, "Undo", "undone")
    assert shown(gm) == ["Gloomy (4 rounds left)"]


def test_until_someone_acts(table, gm):
    table.setting("autoApply", True)
    table.combat("Kane", "Vex", "Grunt")
    wind(gm, (1, 1))
    hex_grunt(gm, "briefly")
    wind(gm, (1, 2), (1, 0), (1, 1), (2, 0))
    assert shown(gm) == ["Hexed (until Vex acts)"]
    wind(gm, (2, 1))
    assert shown(gm) == []
    wind(gm, (3, 0))
    hex_grunt(gm, "briefly")  # Out of turn, so Vex's turn in this round ends it.
    wind(gm, (3, 1))
    assert shown(gm) == []
    hex_grunt(gm, "briefly")
    gm.evaluate("game.actors.get('Vex').toggleStatusEffect('dead', {active: true})")
    wind(gm, (4, 2))
    assert shown(gm) == ["Hexed (until Vex acts)"]
    wind(gm, 5)
    assert (shown(gm), len(notes(table))) == ([], 3)


def test_time_passes_only_in_fights_and_a_hand_or_a_blind_roll_shows_no_end(table, gm):
    table.setting("autoApply", True)
    hex_grunt(gm, "timed", rounds=4)
    table.combat("Grunt")
    wind(gm, 1, 2)
    table.server.put("Combat.fight", None)
    table.combat("Grunt", key="next")
    wind(gm, 1, fight="next")
    gm.evaluate("standIn.mode('blind')")
    hex_grunt(gm, "timed", rounds=9)
    assert shown(gm) == ["Hexed (1 round left)"]
    for value in (False, True):
        records = [{"record": "combatant", "values": {"hp": 30, "hexed": value}}]
        gm.evaluate("game.actors.get('Grunt').update({'flags.housebook.state.records': argument})", records)
        gm.rest()
    wind(gm, 12, fight="next")
    assert (shown(gm), notes(table)) == (["Hexed"], [])
