# The SDC is that of the main body. Other parts have five times their MDC in the book, or six on the Ulti-Max.
type: combatant
source: Rifts SDC Rules, Power Armor
defaults: {nature: machine, reinforced_compartment: true}
entries:
  - {name: CS SAMAS, aliases: [SAMAS], sdc: 1250, pr: 8}
  - {name: NG Samson, sdc: 1200, pr: 6}
  - {name: Flying Titan, sdc: 900, pr: 6}
  - {name: Glitter Boy, sdc: 3850, pr: 8, laser_resistant: true}
  - {name: TX T-21 Terrain Hopper, sdc: 850, pr: 7}
  - {name: TX X-10 Predator, sdc: 1750, pr: 7}
  - {name: TX X-10 Predator (military), from: TX X-10 Predator, pr: 8}
  - {name: TX X-1000 Ulti-Max, aliases: [Ulti-Max], sdc: 2400, pr: 8, force_field: Ulti-Max force field}
  - {name: Mecha-Knight, sdc: 2000, pr: 7}
  - {name: Chipwell Assault Suit, sdc: 750, pr: 5}
  - {name: CAI-100 Warmonger, sdc: 200, pr: 6, note: "As printed, though some body armor has more."}
  - {name: NG-JK1A Juicer Killer, sdc: 850, pr: 6}
  - {name: NG-JK1B Juicer Killer, sdc: 1050, pr: 6}
  - {name: The Defender (J.A.P.E. II), sdc: 1050, pr: 6}
