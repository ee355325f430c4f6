from playwright.sync_api import expect

from foundry.play import press, run, settle


def go_to(gm, *rounds):
    for number in rounds:
        gm.evaluate("game.combats.get('fight').update({round: argument}).then(standIn.rest)", number)


def bleeding(table):
    table.actor("Grunt", stats={"combatant": {"hp": 30, "sdc": 20, "bleeding": 1}})


def test_bleeding_runs_every_fourth_round_once_however_turns_are_wound(table, gm, ben):
    table.setting("autoApply", True)
    table.token("Bystander")
    table.combat("Vex", "Grunt", "Bystander")
    go_to(gm, 1, 2)
    bleeding(table)  # Wounded in round 2.
    go_to(gm, 3, 4, 5)
    assert table.messages() == []
    go_to(gm, 6)
    expect(ben.cards).to_contain_text("Grunt is losing blood.")
    [card] = table.messages()
    after_one = table.stats("Grunt")["hp"]
    assert after_one == 30 - card["rolls"][0]["total"]
    go_to(gm, 5, 6, 2, 6, 7)
    assert (len(table.messages()), table.stats("Grunt")["hp"]) == (1, after_one)
    go_to(gm, 10)
    assert len(table.messages()) == 2


def test_treatment_from_the_card_stops_it(table, gm, ben):
    bleeding(table)
    table.combat("Grunt")
    go_to(gm, 1, 5)
    settle(gm.cards)
    expect(ben.cards).not_to_contain_text("Treat")
    press(gm.cards, "Treat Grunt")
    press(gm.window("Stop bleeding"), "Stop bleeding")
    settle(gm.cards.nth(1), "Discard", "discarded")  # Which gives the follow-up back.
    press(gm.cards, "Treat Grunt")
    press(gm.window("Stop bleeding"), "Stop bleeding")
    settle(gm.cards.nth(2))
    go_to(gm, 9)
    assert (len(table.messages()), table.stats("Grunt")["bleeding"]) == (3, 0)


def test_a_hidden_token_bleeds_unseen(table, gm, ben):
    table.token("Grunt", token={"hidden": True})
    bleeding(table)
    table.combat("Grunt")
    go_to(gm, 1, 5)
    expect(gm.cards).to_contain_text("losing blood")
    assert ben.evaluate("document.querySelector('#chat').textContent") == ""


def test_a_round_with_nothing_to_show_players_is_the_gms_alone(table, gm, ben):
    stunned = {"combatant": {"hp": 30, "sdc": 20, "stunned": True, "actions_lost": 5}}
    table.actor("Grunt", stats=stunned)
    table.actor("Kane", owner="ben", stats=stunned)
    table.combat("Grunt", "Kane")
    go_to(gm, 1, 2)
    expect(gm.cards).to_contain_text(["Grunt", "Kane"])
    expect(ben.cards).to_contain_text(["Kane"])
    expect(ben.cards).to_have_count(1)


def ticks(table):
    return sum(message["flags"]["housebook"]["card"]["action"] == "bleed" for message in table.messages())


def treat(gm):
    gm.target("Grunt")
    gm.macro(run("stop_bleeding", {"treatment": "bandage"}))


def wound_by_hand(table, gm):
    bleeding(table)
    gm.rest()


def test_bleeding_that_stops_and_starts_within_a_round_counts_afresh(table, gm):
    table.setting("autoApply", True)
    bleeding(table)
    table.combat("Grunt")
    go_to(gm, 1, 4)
    treat(gm)
    wound_by_hand(table, gm)
    go_to(gm, 5, 7)
    assert ticks(table) == 0
    go_to(gm, 8)
    assert ticks(table) == 1


def test_undoing_a_treatment_brings_back_the_old_count(table, gm):
    table.setting("autoApply", True)
    bleeding(table)
    table.combat("Grunt")
    go_to(gm, 1, 3)
    treat(gm)
    go_to(gm, 4)
    settle(gm.cards, "Undo", "undone")
    go_to(gm, 5)
    assert ticks(table) == 1


def test_a_step_forward_and_back_shifts_nothing(table, gm):
    table.setting("autoApply", True)
    table.combat("Grunt")
    go_to(gm, 1, 4, 5, 4)
    stats = {"hp": 30, "sdc": 20, "bleeding": 1, "stunned": True, "actions_lost": 1}
    table.actor("Grunt", stats={"combatant": stats})
    gm.rest()
    go_to(gm, 5)
    assert table.stats("Grunt")["stunned"] is False
    go_to(gm, 7)
    assert ticks(table) == 0
    go_to(gm, 8)
    assert ticks(table) == 1


def test_a_clock_of_the_released_module_runs_on(table, gm):
    bleeding(table)
    clocks = {"round": 6, "running": [{"id": "bleed-Actor.Grunt", "since": 2}]}
    table.combat("Grunt", round=6, flags={"housebook": {"clocks": clocks}})
    go_to(gm, 9)
    assert ticks(table) == 0
    go_to(gm, 10)
    assert ticks(table) == 1
