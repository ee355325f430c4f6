"""Running `housebook` in this process, and a small layered game to ask it about."""

import json

from click.testing import CliRunner

from housebook.cli.main import main
from support.packs import write_pack

GAME = """\
choices kind = sling, bomb, curse
option bomb_factor: whole from 1 = 2
  "What a bomb's damage is multiplied by."
record shield
  field points: whole from 0
record fighter
  field name: text = "Someone"
  field might: whole = 10
  field health: whole = 20
  field shield: optional shield
table might_bonus(might: whole) gives whole
  row up to 15 gives 0
  row 16 or more gives 2
function half(amount: number) = round_down(amount / 2)

action attack
  "One throw."
  results hit, damage
input attacker: fighter = new fighter()
input target: fighter
  marked several
input kind: kind = sling
input ducks: yes/no = no
  marked per_target
shared roll aim_roll = D20
shared roll damage_roll = 2D6
named roll duck_roll = D20
fact aim = aim_roll  # A comment in the middle.
  + might_bonus(attacker.might)
fact hit = aim >= 10
fact damage: whole from 0 = damage_roll
  "What the blow does."
  only when hit otherwise 0
  round down
fact noise = if kind is bomb then 90 else 10
private fact blocked = if target.shield exists then half(target.shield.points) else 0

rule ducking
  "A target who ducks well is missed."
  when ducks and aim >= 10 and duck_roll >= aim
  set hit = no
rule perfect_aim
  when aim_roll is 20
  overrides ducking
  set hit = yes
rule bombs
  "Bombs hurt more."
  when kind is bomb
  multiply damage by bomb_factor
rule no_healing
  keep damage at least 0
rule wounds
  "Damage comes off health."
  when hit
  subtract damage - blocked from target.health
rule echoes
  when kind is one of (bomb, curse)
  add 1 to noise
rule falling
  when hit and target.health afterwards <= 0
  tell the gm "{target.name} falls."
  offer rest "Tend {target.name}" with target = target
rule gloating
  say "Ha."

action rest
input target: fighter
rule recovery
  keep target.health at least 1
"""

HOUSE = """\
disable rule gloating
extend table might_bonus
  row 30 or more gives 5
in attack
rule weak_curses
  "A curse does a third."
  when kind is curse
  divide damage by 3
rule heavy_stones
  when kind is sling and attacker.might > 12
  add 2 to damage
rule mercy
  keep damage at most 20
replace rule bombs
  "Bombs hurt much more."
  when kind is bomb
  multiply damage by bomb_factor
"""


def write_game(folder):
    """Gives the folder of the house pack."""
    write_pack(folder, "game", GAME, fighters="type: fighter\nentries: [{name: Ogre, might: 18}]")
    return write_pack(folder, "house", HOUSE, ["game"], "options: {bomb_factor: 3}\n")


def run(*arguments, status=0, input=None):
    """What the command prints, on either stream."""
    result = CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def run_json(*arguments, **keywords):
    return json.loads(run(*arguments, "--json", **keywords))
