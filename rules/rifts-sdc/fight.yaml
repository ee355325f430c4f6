# What the workbench's fight starts from. The figures are made up.
trials: 500
sides:
  Party:
    - stats: {name: Mercenary, level: 4, training: expert, wp: yes, hp: 32, sdc: 40, armor: Light Dead Boy}
      does:
        - action: attack
          inputs: {weapon: Sample particle beam rifle}
  Foes:
    - stats: {name: Grunt, level: 2, training: basic, wp: yes, hp: 20, sdc: 20, armor: Light Dead Boy}
      count: 2
      does:
        - action: attack
          inputs: {weapon: Sample laser rifle}
        - action: reload
