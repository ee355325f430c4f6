name: changed-number
description: Armor is easier to get through, and energy weapons hit harder.
extends: [rifts-sdc]
# A number that the pack beneath offers as an option needs no rule.
options:
  energy_multiplier: 3
