"""Takes the pictures of docs/foundry.md. From tests/: `python -m foundry.screenshots`."""

import tempfile
from pathlib import Path

from foundry.play import API, field, press, run, seat_everyone
from foundry.standin.table import Table
from foundry.tracker import Tracker
from support.bridge import Bridge
from support.browser import chromium
from support.keys import type_in

IMAGES = Path(__file__).parents[2] / "docs" / "images"
DICE = {"strike_roll": [13], "damage_roll": [3, 4, 1, 6], "penetration_roll": [31], "trauma_roll": [17]}


def take(name, part):
    part.page.evaluate("document.activeElement.blur()")
    part.screenshot(path=IMAGES / f"foundry-{name}.png")


def play(table, gm, ana, ben):
    vex = {"hp": 28, "sdc": 35, "level": 4, "wp": True, "armor": "Light Dead Boy"}
    gun = {"Old Faithful": {"from": "Colt .45", "rounds_left": 7}}
    table.setting("playerDice", True)
    table.token("Vex", owner="ana", stats={"combatant": vex}, gear=gun)
    table.token("Grunt", stats={"combatant": {"hp": 30, "sdc": 20, "armor": "Light Dead Boy"}})
    for seat in (gm, ana):
        seat.select("Vex")
        seat.target("Grunt")

    ana.start_macro(f"return {API}.editStats()")
    field(ana.windows, "hp").wait_for()
    take("stats", ana.windows)
    press(ana.windows, "Close")

    ana.start_macro(run("attack", {"mode": "aimed", "ammo": "ramjet"}, dialog=True))
    ana.windows.get_by_text("Real dice").click()
    type_in(ana.windows.get_by_label("Strike roll"), "13")
    take("dialog", ana.windows)

    gm.macro(run("attack", {"weapon": "Old Faithful", "ammo": "ramjet", "defense": "none"}, dice=DICE))
    ben.cards.get_by_text("Why").click()
    take("card-player", ben.cards)
    gm.cards.get_by_text("Steps").wait_for()
    take("card-gm", gm.cards)

    press(ana.windows, "Close")
    gm.select("Grunt")
    gm.target("Vex")
    gm.start_macro(run("attack", {"weapon": "Sample sword", "strike_modifier": 2}, dice={"strike_roll": 14}))
    take("question", ana.window("Your choice"))


def fight(table, gm):
    table.wind_down()
    table.clear()
    table.setting("runTurns", True)
    gun = {"Colt": {"from": "Colt .45", "capacity": 7, "rounds_left": 7}}
    stats = {"hp": 28, "sdc": 35, "level": 4, "wp": True, "training": "expert"}
    table.token("Vex", owner="ana", stats={"combatant": stats}, gear=gun)
    for name in ("Grunt", "Lookout"):
        table.token(name, stats={"combatant": {"hp": 20, "sdc": 15, "training": "basic"}}, gear=gun)
    table.combat("Vex", "Grunt", "Lookout")
    tracker = Tracker(gm)
    tracker.begin()
    tracker.left("Vex").wait_for()
    tracker.press("Who wins?")
    gm.windows.get_by_text("Left standing").wait_for(timeout=60_000)
    gm.page.evaluate("document.activeElement.blur()")
    gm.page.screenshot(
        path=IMAGES / "foundry-tracker.png", clip={"x": 0, "y": 0, "width": 766, "height": 460}
    )


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as data,
        Bridge("rifts-sdc", data) as bridge,
        chromium() as browser,
        Table(browser, scale=2) as table,
    ):
        play(table, *seat_everyone(table, bridge))
        fight(table, table.seats[0])
