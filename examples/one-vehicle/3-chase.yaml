# Vulture runs down a Cadillac that is doing 140 mph. Each request starts from what the last one left.

# The first sequence. Vulture goes flat out...
rules: riftshui
action: change_speed
inputs:
  actor: {name: Vulture, craft: air, skill: 12, reflexes: 8, body: 12, toughness: 12, move: 30, dodge: 0}
  speed: 30
---
# ...and under a bridge, at -2 for being 22 Move past the pilot's Reflexes.
rules: riftshui
action: check
inputs:
  actor: {name: Vulture, craft: air, skill: 12, reflexes: 8, body: 12, toughness: 12, move: 30, dodge: 0,
    speed: 30}
  driving: yes
  difficulty: 10
dice: {positive_roll: 4, negative_roll: 3}
---
# Gaining by 16 Move is +3 to the first burst.
rules: riftshui
action: attack
inputs:
  attacker: {name: Vulture, craft: air, skill: 12, reflexes: 8, body: 12, toughness: 12, move: 30, dodge: 0,
    speed: 30}
  target: {from: Mobster Cadillac, speed: 14}
  weapon: {name: the rail gun, damage: 17}
  chasing: yes
dice: {positive_roll: 2, negative_roll: 4}
---
# Vulture brakes to draw level...
rules: riftshui
action: change_speed
inputs:
  actor: {name: Vulture, craft: air, skill: 12, reflexes: 8, body: 12, toughness: 12, move: 30, dodge: 0,
    speed: 30}
  speed: 14
---
# ...which is +6 Dodge against two gunmen firing together.
rules: riftshui
action: attack
inputs:
  attacker: {from: Mobster Cadillac, speed: 14, wounds: 9}
  target: {name: Vulture, craft: air, skill: 12, reflexes: 8, body: 12, toughness: 12, move: 30, dodge: 0,
    speed: 14, speed_shed: 16}
  weapon: Uzi
  second_weapon: Uzi
dice: {positive_roll: [6, 2], negative_roll: 1}
---
# The sequence ends, and the bonus with it.
rules: riftshui
action: end_sequence
inputs:
  target: {name: Vulture, craft: air, skill: 12, reflexes: 8, body: 12, toughness: 12, move: 30, dodge: 0,
    speed: 14, speed_shed: 16}
---
# A second burst brings the car to 20 wounds. It is out, and five angry mobsters get out.
rules: riftshui
action: attack
inputs:
  attacker: {name: Vulture, craft: air, skill: 12, reflexes: 8, body: 12, toughness: 12, move: 30, dodge: 0,
    speed: 14}
  target: {from: Mobster Cadillac, speed: 14, wounds: 9}
  weapon: {name: the rail gun, damage: 17}
  chasing: yes
dice: {positive_roll: 5, negative_roll: 2}
