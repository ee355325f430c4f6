# The only two weapons that the source describes.
type: weapon
defaults: {can_pulse: false, can_snipe: false}
entries:
  - name: Colt .45
    aliases: [Colt .45 Model 15]
    source: Rifts SDC Rules, Ramjet Rounds
    type: firearm
    damage: 4D6 S.D.C.
    pv: 4
    caliber: pistol
    proficiency: handgun
  - name: IAR-2 Abolisher cannon
    aliases: [Abolisher cannon]
    source: Rifts SDC Rules, Railgun Damage Modification
    note: Give its damage from the book.
    type: rail_gun
    blast_radius: 5
    integrated: true
    proficiency: heavy
