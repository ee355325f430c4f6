# As printed. `skill` and `reflexes` are those of the mook pilot at the controls.
type: combatant
source: RIFTShui vehicles, Sample Mook Vehicles
defaults: {rank: minor, wound_limit: 20, skill: 9, reflexes: 6}
entries:
  - name: Mobster Cadillac
    aliases: [Cadillac]
    craft: ground
    body: 11
    toughness: 12
    move: 14
    dodge: 0
    crew: 5
    has_gunners: true
    crew_cover: three_quarters
    both_guns_blazing: 3
    note: A driver and four gunmen with an Uzi each. The formulas would give it Dodge +2.

  - name: SAMAS
    aliases: ["Coalition PA-60A Death's Head SAMAS", "Death's Head SAMAS", PA-60A, PA-06A]
    craft: air
    body: 8
    toughness: 8
    move: 30
    dodge: 3
    crew: 1
    note: Carries a C-40R and a CM-2. Its robot strength would give it Body 12, Toughness 12 and Dodge +0.

  - name: Elite SAMAS
    from: SAMAS
    skill: 12
    source: RIFTShui vehicles, Mook Drivers / Pilots
    note: Flown by the best of the unnamed pilots.
