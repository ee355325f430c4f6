# The same book figures become a Feng Shui block, with a named pilot's AV and Reflexes.
rules: riftshui
action: build
inputs:
  name: Vulture
  craft: air
  mdc: 250
  robot_strength: 30
  weight_lb: 622
  length_ft: 8
  top_speed_mph: 300
  skill: 12
  reflexes: 8
---
# And its gun becomes a Feng Shui weapon.
rules: riftshui
action: convert_weapon
inputs: {name: the rail gun, listed_damage: 1D4x10 M.D.}
