# The main body's 250 M.D.C. becomes S.D.C.
rules: rifts-sdc
action: convert
inputs: {mdc: 250, category: power_armor}
---
# With the PR that the catalogue lists for it, that is a Rifts SDC block. A ramjet tries it out.
rules: rifts-sdc
action: attack
inputs:
  weapon: Colt .45
  ammo: ramjet
  target: {name: Vulture, nature: machine, sdc: 1250, pr: 8}
dice: {strike_roll: 12, damage_roll: 14, penetration_roll: 60}
