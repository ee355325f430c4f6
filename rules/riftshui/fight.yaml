# What the workbench's fight starts from.
trials: 500
sides:
  Coalition:
    - stats: SAMAS
      does:
        - action: attack
          inputs: {weapon: C-40R}
        - action: reload
  Mobsters:
    - stats: Mobster Cadillac
      count: 2
      does:
        - action: attack
          inputs: {weapon: Uzi}
        - action: reload
