type: weapon
source: Duel, Arms
entries:
  - {name: Sabre, aliases: [Cutlass], kind: blade, damage: 2D6}
  - {name: Longbow, kind: bow, damage: 1D8, arrows: 12, note: Needs both hands.}
