# The SDC is that of the main body. Other parts have three times their MDC in the book.
type: combatant
source: Rifts SDC Rules, Borgs and Robots (Unmanned)
defaults: {nature: machine}
entries:
  - {name: Soldier or Mercenary Borg, aliases: [Soldier Borg, Mercenary Borg], nature: borg, sdc: 840, pr: 7}
  - {name: Slave Borg, nature: borg, sdc: 630, pr: 6}
  - {name: CS Skelebot, sdc: 390, pr: 8}
  - {name: TX DV-12 Dyna-Bot, sdc: 540, pr: 7}
  - {name: TX DV-12 Dyna-Bot (military), from: TX DV-12 Dyna-Bot, pr: 8}
  - {name: NG-W9 Light Labor Bot, sdc: 300, pr: 5}
  - {name: NG-W10 Heavy Labor Bot, sdc: 450, pr: 5}
  - {name: A-49 Combat Drone, sdc: 600, pr: 7}
  - {name: A-51 Reconnaissance Drone, sdc: 600, pr: 6}
  - {name: A-63 All Purpose Heavy Robot, sdc: 750, pr: 7}
  - {name: A-64 All Purpose Master Robot, sdc: 1200, pr: 8}
  - {name: AA-10 Bottweiler, sdc: 360, pr: 6}
  - {name: Monst-Rex A-001, sdc: 900, pr: 7}
  - {name: AA-50 Insecton, sdc: 1200, pr: 6}
  - {name: NE-010 Destructo Drone, sdc: 210, pr: 7}
  - {name: NE-020 Combat Drone, sdc: 300, pr: 8}
  - {name: NE-030 Spy Drone, sdc: 375, pr: 8}
