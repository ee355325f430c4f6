# The SDC is that of the main body. Other parts have five times their MDC in the book.
type: combatant
source: Rifts SDC Rules, Vehicles
defaults: {nature: machine}
entries:
  - {name: CS Mark V APC, sdc: 1750, pr: 8}
  - {name: CS Death's Head Armored Transport, sdc: 6500, pr: 8}
  - {name: CS Sky Cycle, sdc: 750, pr: 8}
  - {name: CS Grinning Skull Main Battle Tank, sdc: 2500, pr: 8}
  - {name: CS Mark XI Missile Launcher Vehicle, sdc: 1750, pr: 8}
  - {name: CS Nightwing Attack Aircraft, sdc: 2250, pr: 8}
  - {name: ATV Speedster Hover Cycle, sdc: 375, pr: 5}
  - {name: The Wastelander Motorcycle, sdc: 225, pr: 5}
  - {name: The Highway-Man Motorcycle, sdc: 375, pr: 4}
  - {name: The Big Boss ATV, sdc: 325, pr: 6}
  - {name: The Mountaineer ATV, sdc: 700, pr: 7}
  - {name: NG Sky King, sdc: 650, pr: 7}
  - {name: Iron Hammer Main Battle Tank, sdc: 3250, pr: 7}
  - {name: Iron Fist Medium Battle Tank, sdc: 2250, pr: 7}
  - {name: Iron Bolt Missile Vehicle, sdc: 2250, pr: 7}
  - {name: Iron Maiden APC-10, sdc: 1600, pr: 7}
  - {name: Grey Falcon Attack Jet, sdc: 850, pr: 7}
  - {name: AC-29 Air Castle Bomber, sdc: 4000, pr: 7}
  - {name: Iron Eagle Attack Helicopter, sdc: 1500, pr: 6}
  - {name: Boomerang Attack Aerodyne, sdc: 1600, pr: 7}
  - {name: Black Eel Torpedo Boat, sdc: 625, pr: 5}
  - {name: Triton Patrol Boat, sdc: 3250, pr: 7}
  - {name: Sea King Missile Cruiser, sdc: 13000, pr: 8}
  - {name: Carnivore Mark I, sdc: 2000, pr: 8}
  - {name: Juggernaut, sdc: 4500, pr: 8}
  - {name: Juggernaut with force field, from: Juggernaut, force_field: Juggernaut force field}
  - {name: Tarantula Combat Jump Bike, sdc: 500, pr: 6}
  - {name: Road Boss Combat Chopper, sdc: 1000, pr: 6}
  - {name: Rolling Thunder All-Purpose Vehicle, sdc: 775, pr: 6}
  - {name: Assault Hover Bike, sdc: 950, pr: 7}
  - {name: Icarus Flight System, sdc: 600, pr: 7}
