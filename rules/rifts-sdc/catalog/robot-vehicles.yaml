# The SDC is that of the main body. Other parts have seven times their MDC in the book.
type: combatant
source: Rifts SDC Rules, Robot Vehicles
defaults: {nature: machine, reinforced_compartment: true}
entries:
  - {name: CS UAR-1 Enforcer, sdc: 2450, pr: 8}
  - {name: CS Spider-Skull Walker, sdc: 3500, pr: 8}
  - {name: CS IAR-2 Abolisher Robot, sdc: 3150, pr: 8}
  - {name: Titan Combat Robot, sdc: 2590, pr: 7}
  - {name: Titan Light Combat Robot, sdc: 2100, pr: 6}
  - {name: Titan Reconnaissance Robot, sdc: 1890, pr: 6}
  - {name: The Behemoth Explorer, aliases: [The Behemoth Exploror], sdc: 3500, pr: 7}
  - {name: TX X-500 Forager Battlebot, sdc: 3150, pr: 8}
  - {name: NG-V7 Hunter Mobile Gun, sdc: 2870, pr: 7}
  - {name: NG-M56 Multi-Bot, sdc: 2030, pr: 7}
  - {name: NG-V10 Super Robot Vehicle, sdc: 2450, pr: 7}
  - {name: Death Knight Assault Robot, sdc: 4200, pr: 8}
  - {name: Nomad Scout Robot, sdc: 3290, pr: 7}
  - name: Reinforced pilot's compartment
    pr: 9
    reinforced_compartment: false
    note: "Give its sdc: convert the MDC in the book like the rest of its machine."
