# One grenade and three targets: it hits the first, and its blast catches the others. The last dodges.
rules: rifts-sdc
action: attack
inputs:
  attacker: {name: Rook}
  weapon: {name: the grenade, type: grenade, damage: 2D6 M.D.}
  target:
    - {name: Grunt, hp: 30, sdc: 20, armor: Light Dead Boy}
    - {name: Bandit, hp: 18, sdc: 15}
    - {name: Scout, hp: 22, sdc: 25, dodge_bonus: 4}
  blast_only: [no, yes, yes]
  defense: [none, none, dodge]
seed: 3
