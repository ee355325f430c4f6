import json
import re

import pytest
from playwright.sync_api import expect

from foundry.play import ASK, CONNECTED, press, run, settle, shot
from foundry.standin.table import Table, uuid_of
from foundry.tracker import Tracker
from support import commands
from support.bridge import Bridge

MISS = shot(strike=1)


def quicken(table, **bonuses):
    """Each has two actions, and the bonuses are far enough apart to fix the order."""
    colt = {"Colt": {"from": "Colt .45", "capacity": 20, "rounds_left": 20}}
    for name, bonus in bonuses.items():
        stats = {"hp": 30, "sdc": 20, "attacks": 2, "initiative_bonus": bonus}
        table.token(
            name, owner={"Vex": "ana", "Kane": "ben"}.get(name), stats={"combatant": stats}, gear=colt
        )


def card_of(gm, key):
    return gm.page.locator(f'.chat-message[id="{key}"]')


def rows_sent(table, user):
    packets = [json.loads(text).get("data", "{}") for owner, text in table.server.traffic if owner == user]
    bodies = [each["body"] for each in map(json.loads, packets) if each.get("kind") == "rows"]
    return {row["id"] for body in bodies for row in body["rows"]}


def test_three_rounds_of_rifts(table, gm, ana, ben):
    quicken(table, Vex=60, Grunt=30, Kane=0)
    table.setting("turnsOffered", False)
    table.combat("Kane", "Grunt", "Vex")
    press(gm.window("Let Housebook run turns?"), "Run turns")
    expect(gm.windows).to_have_count(0)
    tracker, anas, bens = Tracker(gm), Tracker(ana), Tracker(ben)
    gm.evaluate("game.combats.get('fight').rollInitiative(['Vex']).then(() => null)")
    expect(gm.notices).to_have_text([re.compile("rolls initiative as each round begins")])
    tracker.begin()
    anas.shows(1, "Vex", "Actions left: 2")
    expect(anas.names).to_have_text(["Vex", "Grunt", "Kane"])
    expect(anas.row("Grunt").locator(".token-initiative")).to_have_text(
        str(table.stats("Grunt")["initiative"])
    )
    lines = [f"{name}: Initiative {table.stats(name)['initiative']}" for name in ("Kane", "Grunt", "Vex")]
    expect(ana.cards.locator(".hb-card")).to_have_text(lines, use_inner_text=True)

    # A turn that is ended while its card waits is over once that is applied. Undo returns it.
    card = card_of(gm, ana.macro(MISS))
    anas.press("Next Turn")
    expect(ana.notices).to_have_text(["The turn ends as soon as the GM has applied its card."])
    settle(card)
    tracker.shows(1, "Grunt", "Actions left: 2")
    expect(anas.left("Vex")).to_have_text("Actions left: 1")
    settle(card, "Undo", "undone")
    tracker.shows(1, "Vex", "Actions left: 2")
    settle(card)
    tracker.shows(1, "Grunt")
    refusal = ben.evaluate(f"{ASK}('tracker', {{combat: 'Combat.fight', command: 'next'}}).catch(String)")
    assert "not your turn" in refusal

    # Out of turn, and a dodge.
    table.setting("autoApply", True)
    ben.select("Kane")
    ben.target("Grunt")
    ben.macro(MISS)
    for seat in (ben, gm):
        expect(seat.notices.last).to_have_text("Kane acted out of turn. The card stands.")
    gm.select("Grunt")
    gm.target("Kane")
    gm.macro(shot(inputs={"defense": "dodge"}, defense_roll=20))
    expect(bens.left("Kane")).to_have_text("Actions left: 0")
    tracker.shows(1, "Grunt", "Actions left: 1")
    expect(gm.notices).to_have_count(2)
    tracker.next()
    tracker.shows(1, "Vex")
    tracker.press("Pass", "Vex")
    tracker.shows(1, "Grunt")
    tracker.next()
    tracker.shows(2, "Vex", "Actions left: 2")

    # Winding back gives back what was passed, and the round comes again with the same dice.
    rolled = table.stats("Kane")["initiative"]
    tracker.press("Previous Turn")
    tracker.shows(1, "Grunt", "Actions left: 1")
    expect(tracker.left("Kane")).to_have_text("Actions left: 0")
    tracker.press("Previous Turn")
    tracker.shows(1, "Vex", "Actions left: 1")
    ana.macro(MISS)
    tracker.press("Next Round")
    tracker.shows(2, "Vex", "Actions left: 2")
    assert table.stats("Kane")["initiative"] == rolled

    # The GM overrules. What lasts until Kane acts outlasts others' turns, and ends with his next.
    tracker.press("Go now", "Kane")
    tracker.shows(2, "Kane")
    ben.macro(run("hex", {"how": "briefly"}))
    ben.macro(MISS)
    tracker.press("Previous Round")
    expect(tracker.whole).to_contain_text("A later round has been played.")
    tracker.next()
    tracker.shows(2, "Kane", "Actions left: 1")
    tracker.next()
    tracker.shows(2, "Vex")
    tracker.press("Sit out", "Vex")
    tracker.shows(2, "Grunt", "Actions left: 2")
    tracker.next()
    tracker.shows(2, "Grunt", "Actions left: 1")
    assert table.stats("Grunt")["hexed"]
    tracker.next()
    tracker.shows(2, "Kane", "Actions left: 1")
    assert not table.stats("Grunt")["hexed"]
    tracker.press("+1", "Kane")
    tracker.shows(2, "Kane", "Actions left: 2")
    tracker.press("Sit out", "Kane")
    tracker.shows(2, None)
    tracker.next()
    tracker.shows(3, "Vex")
    gm.evaluate("game.combats.get('fight').combatants.get('Kane').update({initiative: 99}).then(() => null)")
    taken = []
    for _ in range(6):
        gm.rest()
        taken.append(tracker.whole.locator(".active .name").text_content())
        tracker.next()
    assert taken == ["Kane", "Vex", "Grunt"] * 2
    tracker.shows(4, "Vex")

    assert (rows_sent(table, "ana"), rows_sent(table, "gm")) == ({"Vex", "Kane"}, {"Vex", "Kane", "Grunt"})
    expect(anas.whole.get_by_role("button")).to_have_text(["Next Turn"])
    told = gm.notices.count()
    gm.evaluate("game.combats.get('fight').nextRound().then(() => null)")
    table.server.put("Combat.fight", None)  # While that round is being begun.
    gm.rest()
    assert gm.notices.count() == told
    assert [table.stats(name)["actions_left"] for name in ("Vex", "Kane", "Grunt")] == [None] * 3


def test_combatants_gms_and_the_bridge_come_and_go(table, gm, ben, bridge):
    quicken(table, Fallen=150, Lurker=120, Doomed=90, Vex=60, Grunt=30, Kane=0)
    table.token("Broken", stats={"combatant": {"attacks": "many"}})
    table.setting("runTurns", True)
    table.combat("Doomed", "Vex", "Grunt", "Broken")
    table.combatant("Fallen", defeated=True)
    table.combatant("Lurker", hidden=True)
    tracker, bens = Tracker(gm), Tracker(ben)
    tracker.begin()
    tracker.shows(1, "Lurker", "Actions left: 2")
    tracker.press("Previous Turn")
    tracker.begin()
    tracker.shows(1, "Lurker", "Actions left: 2")
    expect(tracker.left("Broken")).to_contain_text("Has no turns.")
    bens.shows(1, None)
    expect(bens.left("Vex")).to_be_visible()
    assert table.documents["Combat.fight.Combatant.Fallen"].get("initiative") is None
    assert "Lurker" not in ben.page.locator("body").text_content()
    assert rows_sent(table, "ben") == {"Vex"}

    tracker.next()
    tracker.shows(1, "Doomed")
    table.server.put(uuid_of("Doomed"), None)
    tracker.shows(1, "Vex")
    table.combatant("Kane")
    expect(bens.left("Kane")).to_have_text("Actions left: 2")
    tracker.shows(1, "Vex")

    helper = table.join("helper", bridge)
    try:
        helpers = Tracker(helper)
        helpers.shows(1, "Vex", "Actions left: 2")
        # Both press while the tracker stands at the same turn, and the bridge is away.
        bridge.kill()
        try:
            expect(gm.light).not_to_have_text(CONNECTED)
            for name in ("Grunt", "Vex"):
                tracker.press("Go now", name)
                helpers.shows(1, name)
            for each in (helpers, tracker, tracker):
                press(each.whole, "Next Turn")
        finally:
            bridge.start()
        helpers.shows(1, "Grunt", "Actions left: 2")
        gm.rest()
        assert [table.stats(name)["actions_left"] for name in ("Vex", "Grunt")] == [1, 2]
        helpers.press("Pass", "Grunt")
        tracker.shows(1, "Kane")
    finally:
        helper.leave()

    gm.page.reload()
    tracker.shows(1, "Kane", "Actions left: 2")
    table.server.put("Combat.fight.Combatant.Kane", None)
    tracker.shows(1, "Lurker", "Actions left: 1")
    assert table.stats("Kane")["actions_left"] is None
    expect(gm.notices).to_have_count(0)

    # With the setting off, the counts are cleared and the tracker is Foundry's own again.
    table.setting("runTurns", False)
    gm.rest()
    assert table.stats("Vex")["actions_left"] is None
    tracker.next()
    tracker.shows(1, "Unknown")
    expect(tracker.whole.locator(".hb-controls")).to_have_count(0)


def test_what_waits_for_one_who_has_no_turn_ends_with_the_round(table, gm):
    quicken(table, Vex=60, Grunt=0)
    for setting in ("runTurns", "autoApply"):
        table.setting(setting, True)
    table.combat("Vex", "Grunt")
    (tracker := Tracker(gm)).begin()
    tracker.shows(1, "Vex")
    gm.select("Grunt")
    gm.target("Vex")
    gm.macro(run("hex", {"how": "briefly"}))
    gm.rest()
    assert table.stats("Vex")["hexed"]
    tracker.press("Next Round")
    tracker.shows(2, "Vex")
    gm.rest()
    assert not table.stats("Vex")["hexed"]


def test_the_gm_alone_asks_who_wins(table, gm, ana):
    # Nobody can win this one, so its trials would take many minutes.
    endless = {"combatant": {"hp": 10**8, "sdc": 10**8, "attacks": 50}}
    table.token("Vex", owner="ana", stats=endless)
    table.token("Grunt", stats=endless)
    table.token("Bystander", stats=endless, token={"disposition": 0})
    table.combat("Vex", "Grunt", "Bystander")
    swing = run("attack", {"weapon": "Sample sword"}, dice={"strike_roll": 1})
    ana.macro(swing)
    Tracker(gm).whole.get_by_role("button", name="Who wins?").dblclick()
    window = gm.window("Who wins?")
    expect(window.locator("progress")).to_have_attribute("max", "2000")
    assert ana.macro(swing)
    press(window, "Cancel")
    expect(window).to_contain_text("Cancelled.")

    table.token("Grunt", stats={"combatant": {"hp": 1, "sdc": 0}})
    gm.rest()
    table.setting("autoApply", True)
    gm.select("Grunt")
    gm.target("Vex")
    for how in ("timed", "briefly"):
        gm.macro(run("hex", {"how": how}))
    gm.rest()
    press(window, "Ask again")
    expect(window.get_by_role("rowheader")).to_have_text(["Party", "Foes", "Vex", "Grunt"])
    expect(window.get_by_role("row", name="Foes")).to_have_text("Foes0.0%")
    expect(window.get_by_role("row", name="Vex")).to_have_text("Vex100.0%")
    expect(window).to_contain_text(re.compile(r"within \d"))  # The answer's `margin`.
    assert '"lasts":{"hexed":{"until":["Grunt"],"rounds":3}}' in gm.evaluate("standIn.sent.join()")

    window.get_by_text("Who does what").click()
    window.get_by_role("group", name="Grunt").get_by_label("Side").select_option("Stays out")
    expect(window.get_by_role("alert")).to_contain_text('Nobody is on the side "Foes"')
    assert "Only a GM" in ana.evaluate(f"{ASK}('trials', {{id: 'x', sides: {{}}}}).catch(String)")
    assert "Who wins" not in Tracker(ana).whole.text_content()
    assert "margin" not in table.sent_to("ana")


@pytest.fixture
def hong_kong(browser, tmp_path):
    with Bridge("feng-shui", tmp_path / "data") as bridge, Table(browser, version=14) as table:
        for setting in ("macrosOffered", "runTurns", "autoApply"):
            table.setting(setting, True)
        expect(table.join("gm", bridge).light).to_have_text(CONNECTED)
        yield table
        assert table.faults == []


def turns_shown(folder, rules, sides, seed):
    """The turns of two rounds of `fight --show`, each with its round. Everyone must outlast them."""
    file = folder / "fight.yaml"
    file.write_text(json.dumps({"rules": str(rules), "sides": sides, "max_rounds": 2}))
    shown = commands.run_json("fight", str(file), "--show", "--seed", str(seed))
    rounds = enumerate(shown["rounds"], 1)
    turns = [(at, each) for at, events in rounds for each in events if each["kind"] == "turn"]
    assert (shown["winner"], len(shown["standing"]), turns[-1][0]) == (None, 3, 2)
    return turns


def take_turns(gm, sides, turns, seed, count, defense):
    """Plays them at the table with their dice. `count` is the field that the tracker shows."""
    members = {each["name"]: each for side in sides.values() for each in side}
    for name, member in members.items():
        gm.table.token(name, stats={"combatant": member["stats"]})
    gm.table.combat(*members)
    tracker = Tracker(gm)
    tracker.begin(seed)
    for number, turn in turns:
        who, record = turn["who"], turn["record"]
        left = record["inputs"]["attacker"][count]
        tracker.shows(number, who, f"{count.replace('_', ' ').capitalize()}: {left}")
        dice = {roll["name"]: roll["total"] for roll in record["rolls"]}
        inputs = members[who]["does"][0]["inputs"] | {"defense": record["inputs"].get("defense", defense)}
        gm.macro(run("attack", inputs, actor=uuid_of(who), targets=[uuid_of(turn["target"])], dice=dice))
        tracker.next()
    expect(tracker.whole.locator("header")).to_contain_text("Round 3")
    expect(gm.notices).to_have_count(0)


def member(name, weapon, **stats):
    return {"name": name, "stats": stats, "does": [{"action": "attack", "inputs": {"weapon": weapon}}]}


def test_a_sequence_of_feng_shui_takes_the_turns_of_fight_show(hong_kong, tmp_path):
    stats = {"skill": 13, "body": 6, "toughness": 30, "reflexes": 4}
    ling, chow, tang = (
        member(name, {"name": "Fists", "damage": 7}, **stats) for name in ("Ling", "Chow", "Tang")
    )
    sides = {"Cops": [ling | {"answers": {"defense": "active_dodge"}}], "Triads": [chow, tang]}
    turns = turns_shown(tmp_path, "feng-shui", sides, seed=2)
    shots = [(at, each["record"]["inputs"]["attacker"]["shot"]) for at, each in turns]
    assert len(set(shots)) < len(shots), "Some ties must fall by chance."
    take_turns(hong_kong.seats[0], sides, turns, 2, "shot", "passive")


def test_two_rounds_of_rifts_take_the_turns_of_fight_show(solo, example_pack, tmp_path):
    for setting in ("runTurns", "autoApply"):
        solo.table.setting(setting, True)
    attacks = {"Vex": 3, "Grunt": 2, "Thug": 1}
    vex, grunt, thug = (
        member(name, "Colt .45", hp=900, sdc=900, attacks=each) for name, each in attacks.items()
    )
    sides = {"Party": [vex | {"answers": {"defense": "dodge"}}], "Foes": [grunt, thug]}
    turns = turns_shown(tmp_path, example_pack, sides, seed=4)
    assert 0 < sum(each["who"] == "Vex" for _, each in turns) < 6, "Dodging must cost some of Vex's turns."
    take_turns(solo, sides, turns, 4, "actions_left", "none")
