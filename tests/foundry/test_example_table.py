from playwright.sync_api import expect

from foundry.play import API, fact, field, press, settle


def test_the_table_of_make_run_takes_an_attack_from_its_dialog_to_an_applied_card(solo):
    solo.table.token("Vex", stats={"combatant": {"from": "Grunt"}}, gear={"Colt": {"from": "Colt .45"}})
    solo.table.token("Bandit", stats={"combatant": {"from": "Bandit"}})
    solo.select("Vex")
    solo.target("Bandit")
    # A 3 misses but for the pack's own rule, and Bandit is from its own catalogue.
    dice = "{strike_roll: 3, damage_roll: [3, 4, 1, 6], penetration_roll: 100}"
    solo.start_macro(f"return {API}.run('attack', {{weapon: 'Colt'}}, {{dialog: true, dice: {dice}}})")
    dialog = solo.window("Attack")
    dialog.get_by_text("More", exact=True).first.click()
    field(dialog, "point_blank").click()
    press(dialog, "Attack")
    press(solo.window("Your choice"), "None")
    expect(fact(solo.cards, "damage")).to_have_text("14 Damage")
    settle(solo.cards)
    expect(solo.cards).to_contain_text("SDC 15 → 1")
    assert solo.table.stats("Bandit") == {"from": "Bandit", "sdc": 1}
