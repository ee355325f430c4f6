type: combatant
source: RIFTShui vehicles, Mook Drivers / Pilots
entries:
  - name: Mook pilot
    aliases: [Mook driver]
    rank: mook
    skill: 6
    body: 5
    toughness: 5
    reflexes: 6
    note: >-
      On foot, with Guns and Martial Arts 6; at the controls, Driving or Mecha 9. Chi and Mind are 6.
      Carries a sidearm, and the keys and clearance for the vehicle.
