type: weapon
source: Skirmish, Weapons
defaults: {kind: sling}
entries:
  - {name: Sling, aliases: [Shepherd's sling], damage: 2D4, shots: 10}
  - {name: Staff sling, from: Sling, damage: 2D6, note: Needs both hands.}

