# A ramjet round from a Colt .45, at a soldier in Light Dead Boy armor.
rules: rifts-sdc
action: attack
inputs:
  attacker: {name: Rook, wp: yes}
  weapon: Colt .45
  ammo: ramjet
  target: {name: Grunt, hp: 30, sdc: 20, armor: Light Dead Boy}
seed: 7
