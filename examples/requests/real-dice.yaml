# Dice rolled at the table, as totals or as faces. Any that are left out are rolled for you.
rules: ../house-rules/hit-locations
action: attack
inputs:
  attacker: {name: Rook, wp: yes}
  weapon: Colt .45
  target: {name: Bandit, hp: 18, sdc: 15}
dice: {strike_roll: 14, damage_roll: [3, 4, 1, 6], penetration_roll: 85, location_roll: 6}
