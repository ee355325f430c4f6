type: weapon
source: RIFTShui vehicles, Sample Mook Vehicles
entries:
  - name: Uzi
    damage: 10
    concealment: 4
    capacity: 32
    ammo: 32
    reloads: 5
    note: The Cadillac has four. Each gunman attacks a target of his own, or two fire together.

  - name: C-40R
    aliases: [C-40R SAMAS Light Rail Gun]
    damage: 17
    capacity: 50
    ammo_per_attack: 40
    ammo: 2000
    single_round_damage: 9
    body_needed: 8
    note: The gun weighs 92 lb and its drum 190 lb. The single-round profile lists concealment 8.

  - name: CM-2
    aliases: [CM-2 Rocket Launcher]
    capacity: 2
    ammo: 2
    note: Its damage is that of the mini-missile loaded. Give one, or choose a loaded CM-2.

  # The source lists no damage for mini-missiles. These are their Rifts dice, converted.
  - {name: CM-2 armor-piercing, from: CM-2, damage: 17, note: Converted from 1D4x10 M.D.}
  - {name: CM-2 plasma, from: CM-2, damage: 20, note: Converted from 1D6x10 M.D.}
  - {name: CM-2 high explosive, from: CM-2, damage: 15, note: Converted from 5D6 M.D.}
  - {name: CM-2 fragmentation, from: CM-2, damage: 15, note: Converted from 5D6 M.D.}

  - name: Ram
    aliases: [Collision]
    kind: collision
    damage: 0
    source: RIFTShui vehicles, The Chassis
    note: Driving into the target, for the rammer's Body in damage.
