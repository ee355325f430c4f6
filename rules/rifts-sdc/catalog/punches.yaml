# A punch takes its damage from the attacker's nature and strength.
type: weapon
source: Rifts SDC Rules, MDC to SDC Hand to Hand Combat
entries:
  - {name: Punch, type: punch}
  - {name: Power punch, type: power_punch}
  - {name: Restrained punch, type: restrained_punch}
