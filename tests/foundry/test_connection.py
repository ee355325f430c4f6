import json

import pytest
from playwright.sync_api import expect

from foundry.play import CONNECTED, HOUSE_RULES, fact, field, press, run, settle, shot
from foundry.standin.table import Table
from housebook_bridge.foundry_module import install
from support.keys import choose, type_in

CONNECTION = '(await import("/modules/housebook/link/connection.mjs")).connection()'
CHROME = "Mozilla/5.0 Chrome/150 Safari/537.36"


def journal(bridge):
    with bridge.client() as client:
        return client.call("history", limit=200)["entries"]


def test_the_first_evening_with_the_installed_module(browser, bridge, tmp_path):
    (tmp_path / "Data" / "modules").mkdir(parents=True)
    with Table(browser, module=install(tmp_path)) as table:
        table.token("Vex", owner="ana")
        ana = table.join("ana")
        expect(ana.light).to_have_text("Housebook: waiting for the GM")
        ana.macro(run("attack"))
        expect(ana.notices).to_contain_text("No GM is logged in")

        gm = table.join("gm")
        expect(ana.light).to_have_text("Housebook: not paired")
        gm.evaluate("new (game.settings.menus.get('housebook.setup').type)().render()")
        type_in(gm.page.get_by_label("Pairing code"), "AAAA-AAAA")
        type_in(gm.page.get_by_label("Address"), ":\n")
        expect(gm.windows.get_by_role("alert")).to_contain_text('":" is not an address')
        type_in(gm.page.get_by_label("Address"), f" {bridge.http}/ ")
        press(gm.windows, "Pair")
        expect(gm.windows.get_by_role("alert")).to_contain_text("fresh code")
        type_in(gm.page.get_by_label("Pairing code"), bridge.pairing_code().lower())
        press(gm.windows, "Pair")
        expect(ana.light).to_have_text(CONNECTED)

        press(gm.window("Create macros"), "Create")
        expect(gm.windows).to_have_count(0)
        ana.select("Vex")
        ana.start_macro("game.macros.find(({name}) => name === 'Stats').execute()")
        expect(ana.window("Stats: Vex")).to_be_visible()
        commands = {each["name"]: each["command"] for each in table.documents.values() if "command" in each}
        assert commands["Attack"] == 'game.modules.get("housebook").api.run("attack");'

        gm.page.reload()
        expect(gm.light).to_have_text(CONNECTED)
        assert bridge.token not in json.dumps(table.documents) + table.sent_to("ana")
        assert ana.evaluate(CONNECTION) is None
        gm.evaluate(
            "game.settings.set('housebook', 'pairing', argument)",
            json.dumps({"url": bridge.url, "token": "old"}),
        )
        gm.page.reload()
        expect(gm.light).to_have_text("Housebook: not paired")
        gm.light.click()
        expect(gm.windows).to_contain_text("pair with the code")
        expect(gm.page.get_by_label("Address")).to_have_value(bridge.url)
        assert table.faults == []


def test_two_gm_tabs_and_an_assistant_apply_once(table, gm, ana, bridge):
    table.setting("autoApply", True)
    second, helper = table.join("gm", bridge), table.join("helper", bridge)
    try:
        before = len(journal(bridge))
        ana.macro(shot(damage=8))
        assert (len(table.messages()), len(journal(bridge)) - before, table.stats("Grunt")["sdc"]) == (
            1,
            1,
            12,
        )
        assert [seat.evaluate(f"Boolean({CONNECTION})") for seat in (gm, second, helper)] == [
            True,
            False,
            False,
        ]
        expect(helper.cards).to_contain_text("SDC 20 → 12")
        settle(second.cards, "Undo", "undone")
        assert table.stats("Grunt")["sdc"] == 20

        second.evaluate('(await import("/modules/housebook/link/host.mjs")).claimHost()')
        assert gm.evaluate(CONNECTION) is None
    finally:
        second.leave()
        helper.leave()
    ana.macro(shot(damage=5))  # The host has gone, so the first tab takes over.
    assert (len(table.messages()), table.stats("Grunt")["sdc"]) == (2, 15)


def test_a_bridge_restart_between_resolving_and_replying(table, gm, ana, bridge):
    table.setting("autoApply", True)
    before = len(journal(bridge))
    gm.evaluate(
        """void (WebSocket.prototype.send = ((send) => function (text) {
          if (text.includes('"method":"resolve"')) {
            WebSocket.prototype.send = send;
            this.onmessage = () => (window.replyLost = true);
          }
          send.call(this, text);
        })(WebSocket.prototype.send))"""
    )
    ana.start_macro(run("attack", {"weapon": "Colt"}, dice={"strike_roll": 12}))
    gm.page.wait_for_function("window.replyLost")
    bridge.kill()
    expect(ana.light).to_have_text("Housebook: bridge not answering")
    bridge.start()
    assert ana.finish()
    entries = journal(bridge)
    damage = entries[0]["record"]["facts"]["damage"]
    assert (len(entries) - before, len(table.messages())) == (1, 1)
    assert table.stats("Grunt")["hp"] + table.stats("Grunt")["sdc"] == 50 - damage
    expect(fact(ana.cards, "damage")).to_have_text(f"{damage} Damage")
    expect(ana.light).to_have_text(CONNECTED)
    assert gm.notices.count() == 0


def test_a_dialog_sent_again_with_other_choices_is_a_new_action(table, gm, ana):
    stop_once = "((create) => () => void (ChatMessage.create = create))(ChatMessage.create)"
    gm.evaluate(f"void (ChatMessage.create = {stop_once})")
    ana.start_macro(run("attack", dice={"strike_roll": 12}))
    press(ana.window("Attack"), "Attack")
    expect(ana.windows.get_by_role("alert")).to_contain_text("stopped the card")
    choose(field(ana.windows, "mode"), "wild")
    press(ana.window("Attack"), "Attack")
    expect(ana.cards.locator(".hb-chip")).to_have_text(["Colt", "wild"])


def test_an_order_outlives_the_gms_reload(table, gm, ana, ben):
    ana.target("Kane")
    ana.start_macro(shot())
    expect(ben.window("Your choice")).to_be_visible()
    gm.page.reload()
    expect(gm.window("Your choice")).to_be_visible()
    press(ben.window("Your choice"), "None")
    assert ana.finish()
    assert len(table.messages()) == 1


def test_the_gms_reload_does_not_reroll_a_strike_that_was_seen(table, gm, ana, ben):
    ana.target("Kane")
    question = ben.window("Your choice")
    while not question.count():  # Nobody is asked about a miss.
        misses = len(table.messages())
        ana.start_macro(run("attack", {"weapon": "Colt", "strike_modifier": 30}))
        expect(question.or_(ben.cards.nth(misses))).to_be_visible()
    seen = question.locator('[data-fact="natural_strike"]').text_content()
    gm.page.reload()
    press(gm.window("Your choice"), "None")
    ana.finish()
    expect(fact(ben.cards.last, "natural_strike")).to_have_text(seen)


def test_the_gm_alone_is_told_of_rules_that_come_and_go(table, gm, ana, house):
    file = house / "passing.rules"
    try:
        file.write_text("in attack\nrule passing_fancy\n  add 1 to damage\n")
        expect(gm.notices).to_contain_text(["Rules now in play: passing_fancy"])
        file.write_text("")
        expect(gm.notices).to_contain_text(["held back, as it leaves nothing of"])
    finally:
        file.write_text("# No rules.\n")
    expect(gm.notices).to_contain_text(["Rules no longer in play: passing_fancy"])
    assert "passing_fancy" not in table.sent_to("ana")


def test_saved_rules_reach_the_dialog_and_a_broken_save_is_shown(table, gm, ana, house):
    try:
        (house / "house.rules").write_text(HOUSE_RULES + "rule slip\n  set damgae = 1\n")
        expect(gm.notices).to_contain_text("damgae")
        expect(ana.light).to_have_text("Housebook: mistake in the rules")
        assert ana.macro(shot())
        assert "damgae" not in table.sent_to("ana")
    finally:
        (house / "house.rules").write_text(HOUSE_RULES + "input wind: whole = 0\n  marked usual\n")
    expect(ana.light).to_have_text(CONNECTED)
    ana.start_macro(run("attack"))
    expect(field(ana.window("Attack"), "wind")).to_be_visible()


@pytest.mark.parametrize(
    ("page", "address", "agent", "running", "advice"),
    [
        ("http://localhost:30000", "ws://127.0.0.1:30100", CHROME, False, "Start the bridge"),
        ("http://192.168.1.4:30000", "ws://localhost:30100", CHROME, True, "the browser blocks it"),
        ("https://game.example", "ws://127.0.0.1:30100", CHROME, False, "local network access"),
        ("http://game.example:30000", "ws://127.0.0.1:30100", CHROME, False, "Open Foundry over https"),
        ("https://game.example", "ws://127.0.0.1:30100", "Version/19 Safari/605", False, "Safari keeps"),
        ("https://game.example", "wss://127.0.0.1:30100", CHROME, False, "Use ws://, not wss://"),
        ("https://game.example", "ws://bridge.example:30100", CHROME, False, "needs TLS"),
    ],
)
def test_each_failure_says_what_to_do(seated, page, address, agent, running, advice):
    """Only the addresses are compared. Nothing is connected to."""
    diagnose = """(await import("/modules/housebook/link/advice.mjs")).diagnose(
      {...argument, page: new URL(argument.page), bridge: new URL(argument.bridge)})"""
    situation = {"page": page, "bridge": address, "browser": agent, "running": running}
    assert advice in seated.seats[0].evaluate(diagnose, situation)
