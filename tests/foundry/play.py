"""What the people at the table do."""

import json

from playwright.sync_api import expect

from foundry.standin.table import patiently, rest

API = 'game.modules.get("housebook").api'
ASK = '(await import("/modules/housebook/link/relay.mjs")).ask'
IS_HOST = '(await import("/modules/housebook/link/host.mjs")).isHost()'
CONNECTED = "Housebook: connected"

HOUSE_RULES = """\
extend record combatant
  field alert: yes/no = no
  field password: whole = 0
  field heat: number = 0
  field hexed: yes/no = no
    marked status
  field mood: mood = calm
    marked status

extend record combatant
  field grit: whole from 0 = 0
  field limbs: whole for each limb = 10
  field lamed: yes/no for each limb = no
    marked status

choices limb = arm, leg, tail
choices mood = calm, gloomy, giddy
choices hexing = timed, briefly, for_good, lifted, moody

action hex

input attacker: combatant
  marked actor
input target: combatant
  marked target
input how: hexing
input rounds: whole from 1 = 3
input mood: mood = gloomy

rule hex_timed
  when how is timed
  set target.hexed = yes for rounds rounds

rule hex_briefly
  when how is briefly
  set target.hexed = yes until attacker acts

rule hex_untimed
  when how is for_good or how is lifted
  set target.hexed = how is for_good

rule hex_moody
  when how is moody
  set target.mood = mood for rounds rounds

action fling
  results lands

input attacker: combatant
  marked actor
input target: combatant
  marked target, several
input pool: dice = 1D6
input push_luck: yes/no = no
  marked actor_choice
  shown when attacker.grit > 0 and not lands so far
input points: whole from 1 = 1
  marked actor_choice
  shown when push_luck

shared roll fling_roll = pool
shared roll twin_roll = 2D6
fact reach = fling_roll
fact lands = reach >= 7

rule pushing
  when push_luck and not lands so far
  add 10 to reach
  subtract points from attacker.grit

rule laming
  when lands
  subtract largest match of twin_roll from target.limbs[leg]
  set target.lamed[leg] = yes for 2 rounds

in attack

replace input defense: defense = none
  marked target_choice
  shown when on_target and (target.alert or target.dodge_bonus > 0)

input taunt: yes/no = no
  marked usual

rule whispering
  when target.password > 0
  tell the gm "The password is {target.password}."

rule taunting
  when taunt
  say "{attacker.name} taunts {target.name}."

rule warming
  when taunt and target.heat > 0
  add 1 / 2 to target.heat

rule no_penetration
  "Nothing penetrates at this table, unless it is a ramjet."
  when ammo is not ramjet
  set penetration_chance = 0
"""


def seat_everyone(table, bridge):
    table.setting("macrosOffered", True)
    seats = [table.join("gm", bridge), table.join("ana"), table.join("ben")]
    for seat in seats:
        expect(seat.light).to_have_text(CONNECTED)
    return seats


def run(action, inputs=None, **more):
    """The text of a one-line macro."""
    return f"return {API}.run({json.dumps(action)}, {json.dumps(inputs)}, {json.dumps(more)});"


def shot(damage=8, strike=12, inputs=None, **dice):
    dice = {"strike_roll": strike, "damage_roll": damage, **dice}
    return run("attack", {"weapon": "Colt", **(inputs or {})}, dice=dice)


def press(place, text):
    """Nothing moves in a host that has come to rest, so there the pointer need not wait to see."""
    button = place.get_by_role("button", name=text, exact=True)
    button.wait_for()
    button.click(force=place.page.evaluate(patiently(f"standIn.rest().then(async () => {IS_HOST})")))


def settle(card, button="Apply", state="applied"):
    press(card, button)
    rest(card.page)
    expect(card.locator(".hb-card")).to_have_attribute("data-state", state)


def confirm(seat, card, verb, *shown):
    """Presses Apply or Undo, reads what the GM is shown, and goes ahead."""
    press(card, verb)
    seat.rest()
    window = seat.window(f"{verb} changes")
    for text in shown:
        expect(window).to_contain_text(text)
    press(window, verb)
    seat.rest()
    expect(card.locator(".hb-card")).to_have_attribute(
        "data-state", "applied" if verb == "Apply" else "undone"
    )


def field(place, path):
    return place.locator(f'[data-path="{path}"]').locator("input, select").first


def fact(card, name):
    return card.locator(f'.hb-summary [data-fact="{name}"]')
