# Something of every type to fire at once. The figures are made up: copy real weapons from your books.
type: weapon
source: A sample with made-up figures, from no book
defaults: {can_burst: false, can_pulse: false, can_snipe: false}
entries:
  - {name: Sample rifle, type: firearm, damage: 5D6 S.D.C., pv: 5, caliber: rifle, proficiency: rifle,
     can_burst: true, can_snipe: true, capacity: 30, rounds_left: 30}
  - {name: Sample machine gun, type: machine_gun, damage: 5D6 S.D.C., pv: 6, proficiency: heavy,
     can_burst: true, burst_rounds: 25, magazine: clip, rounds_left: 100}
  - {name: Sample rail gun, type: rail_gun, damage: 1D4 M.D., burst_damage: 1D4x10 M.D., proficiency: heavy_energy,
     can_burst: true, burst_rounds: 40, capacity: 400, rounds_left: 400}
  - {name: Sample flechette cannon, type: flechette, damage: 3D6x10 M.D., proficiency: heavy_energy}
  - {name: Sample GR gun, type: gr_gun, damage: 2D4 M.D., proficiency: heavy_energy}

  - {name: Sample laser pistol, type: laser, damage: 1D6 M.D., proficiency: energy_pistol}
  - {name: Sample laser rifle, type: laser, damage: 3D6 M.D., pulse_damage: 1D6x10 M.D., proficiency: energy_rifle,
     can_burst: true, can_pulse: true, can_snipe: true, capacity: 20, rounds_left: 20}
  - {name: Sample ion blaster, type: ion, damage: 2D6 M.D., proficiency: energy_pistol,
     can_burst: true, can_pulse: true}
  - {name: Sample VF laser rifle, type: vf_laser, damage: 3D6 M.D., proficiency: energy_rifle,
     can_pulse: true, can_snipe: true}
  - {name: Sample particle beam rifle, type: particle_beam, damage: 1D4x10 M.D., proficiency: energy_rifle,
     can_snipe: true}
  - {name: Sample plasma ejector, type: plasma, damage: 6D6 M.D., proficiency: heavy_energy}
  - {name: Sample HI laser turret, type: hi_laser, damage: 4D6 M.D., proficiency: heavy_energy,
     integrated: true, can_burst: true, can_pulse: true}

  - {name: Sample fragmentation grenade, type: grenade, damage: 2D6 M.D., warhead: fragmentation, blast_radius: 20}
  - {name: Sample mini-missile, type: mini_missile, damage: 1D4x10 M.D., warhead: armor_piercing, proficiency: heavy}
  - {name: Sample Triax pump gun, type: triax_round, damage: 4D6 M.D., proficiency: shotgun}
  - {name: Sample missile, type: missile, damage: 2D4x10 M.D., blast_radius: 15, proficiency: heavy}
  - {name: Sample nuclear missile, from: Sample missile, warhead: nuclear, blast_radius: 50}
  - {name: Sample fusion block, type: fusion, damage: 2D6x10 M.D., blast_radius: 10}
  - {name: Sample explosion, type: explosion, damage: 1D6x10 S.D.C.}

  - {name: Sample fire spell, type: magic, damage: 4D6 M.D.}
  - {name: Sample psionic bolt, type: psionic, damage: 2D6 M.D.}
  - {name: Sample telekinetic hurl, type: telekinesis, damage: 2D6 M.D., pv: 5}

  - {name: Sample vibro knife, type: vibro_blade, damage: 1D6 M.D.}
  - {name: Sample vibro sword, type: vibro_blade, damage: 2D6 M.D., quality: military}
  - {name: Sample club, type: hand_weapon, damage: 1D6 S.D.C., pv: 2, blunt: true}
  - {name: Sample sword, type: hand_weapon, damage: 2D4 S.D.C., pv: 3}
