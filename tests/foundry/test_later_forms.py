"""Choices after the roll, single dice, and fields `for each`."""

import pytest
from playwright.sync_api import expect

from foundry.play import API, fact, field, press, run, settle
from support.keys import type_in


def test_a_player_sees_the_miss_and_spends_luck_on_the_same_dice(table, gm, ana, ben):
    table.actor("Vex", owner="ana", stats={"combatant": {"grit": 3}})
    ana.start_macro(run("fling", {}))
    question = ana.window("Your choice")
    expect(question).to_contain_text("Lands: no")
    seen = question.locator('[data-roll="fling_roll"] b').inner_text()
    press(question, "Yes")
    for typed, then in [("0", "oints"), ("2", None)]:
        type_in(question.get_by_label("Points"), typed)
        ana.page.keyboard.press("Enter")
        if then:
            expect(question.get_by_role("alert")).to_contain_text(then)
    ana.finish()
    expect(fact(ben.cards, "lands")).to_have_text("Lands")
    expect(ben.cards.locator('[data-roll="fling_roll"] b')).to_have_text(seen)
    settle(gm.cards)
    assert table.stats("Vex")["grit"] == 1
    assert "waitingFor" not in table.sent_to("ben")

    ana.evaluate("standIn.mode('blind')")
    table.server.traffic.clear()
    ana.macro(run("fling", {}))
    press(gm.window("Your choice"), "No")
    expect(fact(gm.cards.nth(1), "lands")).to_have_text("Lands: no")
    assert "push_luck" not in table.sent_to("ana")


def test_dropped_extra_and_fudge_dice_are_typed_shown_and_thrown(table, gm):
    gm.select("Vex")
    gm.target("Grunt")
    for pool, typed, shown, kind, results in [
        ("4dF", "+ − 0 -", ["+", "−", "0", "−"], "FateDie", [1, -1, 0, -1]),
        ("2dF", "-1 -1", ["−", "−"], "FateDie", [-1, -1]),
        ("2d4r1", "1 2 3", ["1", "2", "3"], "Die", [1, 2, 3]),
    ]:
        gm.start_macro(run("fling", {"pool": pool}, dialog=True))
        dialog = gm.window("Fling")
        dialog.get_by_text("Real dice").click()
        type_in(field(dialog, "dice.fling_roll"), typed)
        if kind == "Die":  # The others cannot land.
            expect(field(dialog, "dice.twin_roll")).to_have_attribute(
                "placeholder", "each face, not the total"
            )
        press(dialog, "Fling")
        gm.finish()
        expect(gm.cards.last.locator(".hb-summary .hb-die")).to_have_text(shown)
        [term] = table.messages()[-1]["rolls"][0]["terms"]
        assert (term["class"], [each["result"] for each in term["results"]]) == (kind, results)
    assert (term["number"], [each["active"] for each in term["results"]]) == (2, [False, True, True])
    expect(gm.cards.last.locator(".hb-dropped")).to_have_text("1")
    expect(gm.cards.last.locator(".hb-extra")).to_have_text("3")


def fling(gm):
    gm.select("Vex")
    gm.target("Grunt")
    gm.macro(run("fling", {"pool": "8"}, dice={"twin_roll": [3, 3]}))


def held(gm, name):
    code = """(async () => {
      const schema = await (await import("/modules/housebook/link/rules.mjs")).hostSchema();
      const { ActorState } = await import("/modules/housebook/actors/state.mjs");
      const state = new ActorState(schema, game.actors.get("Grunt"));
      const read = (limb) => state.get({ record: "combatant" }, `${argument}.${limb}`);
      return Promise.all(["arm", "leg", "tail"].map(read));
    })()"""
    return gm.evaluate(code, name)


@pytest.mark.parametrize(
    ("limbs", "lamed", "before"),
    [(0, ["arm"], [0, 0, 0]), ({"from": 7, "tail": 1}, {"from": ["arm", "wing"]}, [7, 7, 1])],
)
def test_a_card_changes_one_member_and_keeps_the_rest(table, gm, limbs, lamed, before):
    table.actor("Grunt", stats={"combatant": {"limbs": limbs, "lamed": lamed}})
    fling(gm)
    settle(gm.cards)
    assert held(gm, "limbs") == [before[0], before[1] - 2, before[2]]
    assert held(gm, "lamed") == [True, True, False]
    assert table.source("Grunt")["captions"]["housebook-lamed_leg"] == "Lamed leg (2 rounds left)"
    settle(gm.cards, "Undo", "undone")
    assert (held(gm, "limbs"), held(gm, "lamed")) == (before, [True, False, False])


def test_members_are_edited_in_stats_and_kept_on_a_sheet(table, gm):
    table.setting("mapping", '{"version": 1, "fields": [{"field": "limbs.leg", "path": "system.leg"}]}')
    table.actor("Grunt", stats={"combatant": {"limbs": {"from": 7, "tail": 1}}}, system={"leg": 5})
    fling(gm)
    settle(gm.cards)
    assert table.source("Grunt")["system"]["leg"] == 3
    gm.select("Grunt")
    gm.start_macro(f"return {API}.editStats();")
    window = gm.window("Stats")
    window.get_by_text("More").first.click()
    expect(field(window, "limbs.arm")).to_have_attribute("placeholder", "7")
    type_in(field(window, "limbs.from"), "")
    type_in(field(window, "limbs.from"), "9")
    expect(field(window, "limbs.tail")).to_have_value("")
    type_in(field(window, "limbs.from"), "")
    expect(field(window, "limbs.tail")).to_have_value("1")
    type_in(field(window, "limbs.from"), "12")
    type_in(field(window, "limbs.arm"), "4")
    field(window, "lamed.tail").check()
    press(window, "Save")
    gm.finish()
    assert (held(gm, "limbs"), table.source("Grunt")["system"]["leg"]) == ([4, 12, 12], 12)
    assert sorted(table.source("Grunt")["statuses"]) == ["housebook-lamed_leg", "housebook-lamed_tail"]
