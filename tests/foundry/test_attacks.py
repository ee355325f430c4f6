from playwright.sync_api import expect

from foundry.play import fact, field, press, run, settle, shot
from support.keys import choose, type_in


def test_a_players_attack_through_the_dialog(table, gm, ana, ben):
    ana.start_macro(run("attack"))
    dialog = ana.window("Attack")
    expect(field(dialog, "weapon")).to_have_value("Colt")
    field(dialog, "taunt").click()  # An input of the house pack.
    dialog.get_by_text("Real dice").click()
    type_in(dialog.get_by_label("Strike roll"), "12")
    type_in(dialog.get_by_label("Damage roll"), "3 4, 1+6")
    press(dialog, "Attack")
    assert ana.finish()

    for seat in (gm, ana, ben):
        expect(fact(seat.cards, "damage")).to_have_text("14 Damage")
        expect(seat.cards).to_contain_text("Vex taunts Grunt.")
    expect(ben.cards.locator('[data-roll="strike_roll"]')).to_contain_text("typed")
    [die] = table.messages()[0]["rolls"][0]["terms"]
    assert (die["faces"], [each["result"] for each in die["results"]]) == (6, [3, 4, 1, 6])
    assert table.stats("Grunt")["sdc"] == 20

    settle(gm.cards)
    assert table.stats("Grunt") == {"hp": 30, "sdc": 6}
    assert table.state("Vex")["gear"][0]["values"]["rounds_left"] == 6
    expect(ana.cards).to_contain_text("Rounds left 7 → 6")
    expect(ben.cards).not_to_contain_text("Rounds left")


def test_the_dialog_hides_searches_and_remembers(ana):
    ana.start_macro(run("attack"))
    dialog = ana.window("Attack")
    expect(field(dialog, "rounds")).to_be_hidden()
    choose(field(dialog, "mode"), "burst")
    expect(field(dialog, "rounds")).to_be_visible()
    choose(field(dialog, "mode"), "wild")
    choose(field(dialog, "ammo"), "exploding")
    field(dialog, "taunt").click()
    type_in(field(dialog, "weapon"), "lazer pistol")
    dialog.get_by_role("option", name="Sample laser pistol").click()
    expect(field(dialog, "ammo")).to_be_hidden()
    press(dialog, "Attack")  # The rules would refuse exploding rounds in a laser, were they sent.
    assert ana.finish()

    ana.start_macro(run("attack"))
    expect(field(dialog, "weapon")).to_have_value("Sample laser pistol")
    expect(field(dialog, "mode")).to_have_value("wild")
    expect(field(dialog, "taunt")).not_to_be_checked()
    press(dialog, "Close")
    assert ana.finish() is None


def test_a_name_typed_in_full_needs_only_one_click(ana):
    ana.start_macro(run("attack"))
    type_in(field(ana.windows, "weapon"), "sample laser pistol")
    expect(ana.windows.get_by_role("listbox")).to_be_visible()
    ana.windows.get_by_role("button", name="Attack").click(delay=150)
    expect(ana.cards).to_contain_text("Sample laser pistol")


def test_a_refusal_leaves_the_dialog_as_it_was(table, ana):
    ana.start_macro(run("attack", {"mode": "burst", "rounds": 9}, dialog=True))
    dialog = ana.window("Attack")
    press(dialog, "Attack")
    expect(dialog.get_by_role("alert")).to_contain_text("Not enough ammunition")
    expect(field(dialog, "rounds")).to_have_value("9")
    assert table.messages() == []


def test_a_slip_in_a_carried_name_still_spends_its_ammunition(table, ana):
    table.setting("autoApply", True)
    table.actor("Vex", owner="ana", gear={"Colt .45": {"from": "Colt .45", "rounds_left": 7}})
    ana.macro(shot(inputs={"weapon": "colt 45"}))
    assert table.state("Vex")["gear"][0]["values"]["rounds_left"] == 6


def test_a_prompted_dodge(table, gm, ana, ben):
    gm.select("Vex")
    gm.target("Kane")
    gm.start_macro(shot(strike=14, defense_roll=11))
    question = ben.window("Your choice")
    expect(question.locator('[data-fact="strike_total"]')).to_have_text("14 Strike total")
    expect(question.locator(".hb-buttons button")).to_have_text(["None", "Dodge"])  # No parrying a bullet.
    expect(gm.window("Your choice")).to_contain_text("Waiting for Ben")
    expect(ana.windows).to_have_count(0)
    press(question, "Dodge")
    assert gm.finish()
    expect(fact(ben.cards, "hit")).to_have_text("Hit: no")
    expect(gm.windows).to_have_count(0)


def test_the_strike_that_was_shown_is_the_one_resolved(table, gm, ana, ben):
    ana.target("Kane")
    ana.start_macro(run("attack", {"weapon": "Colt", "strike_modifier": 500}, dice={"damage_roll": 4}))
    # A natural 1 misses, and then nobody is asked.
    ben.window("Your choice").or_(ben.cards).wait_for()
    shown = ben.page.locator('[data-fact="natural_strike"]').text_content()
    if ben.windows.count():
        press(gm.window("Your choice"), "None")  # The GM answers for him.
    expect(fact(ben.cards, "natural_strike")).to_have_text(shown)
    expect(ben.windows).to_have_count(0)


def test_the_gms_escape_key_does_not_answer_for_a_player(table, gm, ana, ben):
    ana.target("Kane")
    ana.start_macro(shot(strike=14))
    expect(gm.window("Your choice")).to_contain_text("Waiting for Ben")
    gm.page.keyboard.press("Escape")
    ben.page.reload()
    press(ben.window("Your choice"), "Close")  # He was still being asked, and now leaves it to the GM.
    expect(gm.window("Your choice")).to_contain_text("Kane: defense?")
    assert table.messages() == []
    gm.page.keyboard.press("Escape")
    expect(fact(ben.cards, "hit")).to_have_text("Hit")


def test_the_gm_answers_for_an_absent_player_and_nobody_else_can(table, gm, ana):
    table.token("Absent", owner="helper", stats={"combatant": {"hp": 20, "sdc": 20, "alert": True}})
    ana.target("Absent")
    ana.start_macro(shot())
    expect(gm.window("Your choice")).to_be_visible()
    order = table.sent_to("gm").split('\\"service\\":\\"act\\",\\"params\\":{\\"id\\":\\"')[1][:16]
    answer = {"id": f"ana-{order} target defense", "value": "none"}
    ana.evaluate(
        '(await import("/modules/housebook/link/socket.mjs")).send("choice", argument, ["gm"])', answer
    )
    ana.evaluate("null")
    press(gm.window("Your choice"), "Dodge")
    expect(fact(ana.cards, "defense")).to_have_text("dodge Defense")


def test_three_targets_share_the_strike_and_spend_one_round(table, gm, ana, ben):
    table.token("Thug", stats={"combatant": {"hp": 9, "sdc": 5}})
    gm.select("Vex")
    gm.target("Grunt", "Kane", "Thug")
    gm.start_macro(shot(damage=8, **{"defense_roll@2": 19}))
    press(ben.window("Your choice"), "Dodge")
    expect(fact(ana.cards, "hit")).to_have_text(["Hit", "Hit: no", "Hit"])
    expect(ana.cards.locator('[data-roll^="strike_roll"]')).to_have_count(1)
    expect(ana.cards.locator('[data-roll="defense_roll@2"]')).to_contain_text("Kane")
    settle(gm.cards)
    assert [table.stats(name)["sdc"] for name in ("Grunt", "Kane", "Thug")] == [12, 40, 0]
    assert table.stats("Thug")["hp"] == 6
    assert table.state("Vex")["gear"][0]["values"]["rounds_left"] == 6


def test_the_dialog_takes_a_value_for_each_target(table, gm):
    gm.select("Vex")
    gm.target("Grunt", "Kane")
    dice = {"strike_roll": 12, "damage_roll": 8}
    gm.start_macro(run("attack", {"defense_modifier": [1, 2]}, dialog=True, dice=dice))
    dialog = gm.window("Attack")
    expect(dialog.get_by_label("Defense modifier (Kane)")).to_have_value("2")
    expect(dialog.get_by_label("Defense (Kane)").locator("option:checked")).to_have_text("(ask)")
    choose(dialog.get_by_label("Defense (Kane)"), "dodge")
    type_in(dialog.get_by_label("Defense modifier (Kane)"), "5")
    dialog.get_by_text("Real dice").click()
    type_in(dialog.get_by_label("Defense roll (Kane)"), "4")
    press(dialog, "Attack")
    expect(fact(gm.cards, "hit")).to_have_text(["Hit", "Hit: no"])
    expect(gm.cards.locator(".hb-gm .hb-chip")).to_have_text("defense modifier 1, 5")


def test_a_players_value_for_each_target_leaves_other_inputs_hidden(ana):
    ana.target("Grunt", "Kane")
    inputs = {"weapon": "Sample laser rifle", "blast_only": [True, False]}
    ana.start_macro(run("attack", inputs, dialog=True))
    expect(field(ana.window("Attack"), "mode")).to_be_visible()
    expect(field(ana.window("Attack"), "ammo")).to_be_hidden()


def test_the_gm_is_told_when_defaults_stand_in_for_the_actor(table, gm):
    table.token("Blank")
    gm.target("Grunt")
    for selected in ([], ["Blank"], ["Vex"]):
        gm.select(*selected)
        gm.macro(shot(inputs={"weapon": "Colt .45"}))
    expect(gm.cards.get_by_text("Steps")).to_have_count(3)
    expect(gm.cards.locator(".hb-problem")).to_contain_text(["No token was selected", "Blank has no stats"])
    expect(gm.cards.locator(".hb-problem")).to_have_count(2)
    expect(gm.cards.last.get_by_role("button", name="Apply")).to_be_in_viewport()


def test_the_steps_lead_with_the_results_and_unfold_a_miss_to_its_die(gm, ana):
    ana.macro(shot(strike=2, inputs={"strike_modifier": 2}))
    gm.cards.get_by_text("Steps").click()
    leads = gm.cards.locator(".hb-account > ul").first.locator("> li")
    expect(leads).to_have_text(["Hit no", "Damage 0", "Kill shot no", "Penetrated no"])
    for name in ("hit", "on_target", "strike_total", "natural_strike"):
        leads.locator(f'xpath=descendant-or-self::li[@data-name="{name}"]/details/summary').click()
    expect(leads.first).to_contain_text("as strike_total [4] < strike_needed [5]")
    steps = leads.locator('[data-fact="strike_total"] > p:first-child')
    expect(steps).to_contain_text(["natural_strike [2] + strike_bonus [0]", "+ strike_modifier [2]"])
    expect(leads.locator('[data-name="strike_roll"]')).to_have_text("Strike roll 2 given for 1D20")
    expect(ana.cards).not_to_contain_text("strike_needed")


def test_a_player_with_nothing_selected_acts_as_their_character(table, ana):
    ana.select()
    ana.evaluate("void (game.user.character = game.actors.get('Vex'))")
    assert ana.macro(shot())
    expect(ana.cards.locator(".message-sender")).to_have_text("Vex")


def test_a_follow_up_is_taken_once_after_its_card_is_applied(table, gm, ana, ben):
    last_round = {"Colt": {"from": "Colt .45", "capacity": 7, "rounds_left": 1}}
    table.actor("Vex", owner="ana", stats={"combatant": {}}, gear=last_round)
    card = ana.macro(shot())
    press(ana.cards, "Reload Colt")
    expect(ana.notices).to_contain_text("must apply this card first")
    settle(gm.cards)
    expect(ben.cards.get_by_role("button")).to_have_count(0)
    press(ana.cards, "Reload Colt")
    press(ana.window("Reload"), "Reload")
    settle(gm.cards.nth(1))
    assert table.state("Vex")["gear"][0]["values"]["rounds_left"] == 7
    expect(ana.page.locator(f'[id="{card}"]').get_by_role("button")).to_be_disabled()
