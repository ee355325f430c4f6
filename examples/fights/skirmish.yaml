# Two mercenaries ambush a Coalition patrol. Try: housebook fight skirmish.yaml --show
rules: rifts-sdc
sides:
  Mercenaries:
    - stats: {name: Mara, level: 4, training: expert, wp: yes, hp: 32, sdc: 40, dodge_bonus: 3,
        armor: Light Dead Boy}
      does:
        - action: attack
          inputs: {weapon: Sample laser rifle, mode: burst}
        - action: reload
    - stats: {name: Hawk, level: 6, training: basic, wp: yes, sniper: yes, hp: 30, sdc: 25,
        armor: Dog Pack Light Riot Armor}
      # A Kill Shot if one is set up; or else take aim; or else, once disturbed, an ordinary shot.
      does:
        - action: attack
          inputs: {weapon: Sample particle beam rifle, mode: sniper}
        - action: take_aim
        - action: attack
      answers: {defense: dodge}
  Patrol:
    - stats: {name: Grunt, level: 2, training: basic, wp: yes, hp: 20, sdc: 20, armor: Light Dead Boy}
      count: 3
      does:
        - action: attack
          inputs: {weapon: Sample laser rifle}
        - action: reload
      aims_at: random
