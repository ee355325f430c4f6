# A SAMAS runs down two Cadillacs. Try: housebook fight chase.yaml --show
rules: riftshui
sides:
  Coalition:
    - stats: {from: SAMAS, speed: 14}
      # It opens the throttle first, since a speed that it already has is refused.
      does:
        - action: change_speed
          inputs: {speed: 30}
        - action: attack
          inputs: {weapon: C-40R, chasing: yes}
  Mobsters:
    - stats: {from: Mobster Cadillac, speed: 14}
      count: 2
      does:
        - action: attack
          inputs: {weapon: Uzi, second_weapon: {from: Uzi, name: the second Uzi}}
        - action: reload
