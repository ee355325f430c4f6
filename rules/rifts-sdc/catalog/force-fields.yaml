# The source prices only the B models.
type: force_field
source: Rifts SDC Rules, Force Fields
entries:
  - {name: N-F10A, sdc: 90, pr: 9}
  - {name: N-F10B, sdc: 180, pr: 9, cost: 12000}
  - {name: N-F20A, sdc: 150, pr: 9}
  - {name: N-F20B, sdc: 300, pr: 9, cost: 18000}
  - {name: N-F40A, sdc: 220, pr: 9}
  - {name: N-F40B, sdc: 440, pr: 9, cost: 36000}
  - {name: N-F50A, sdc: 320, pr: 9}
  - {name: N-F50B, sdc: 640, pr: 9, cost: 60000}
  - {name: Ulti-Max force field, sdc: 600, pr: 9, source: "Rifts SDC Rules, Power Armor"}
  - {name: Juggernaut force field, sdc: 2000, pr: 9, source: "Rifts SDC Rules, Vehicles"}
