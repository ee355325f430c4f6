# The damage of a blow is what it adds to Strength.
type: weapon
source: Feng Shui, Damage (unverified)
defaults: {kind: melee}
entries:
  - {name: Punch, damage: 1}
  - {name: Kick, damage: 2}
  - {name: Knife, damage: 2}
  - {name: Club, damage: 3}
  - {name: Sword, damage: 4}
