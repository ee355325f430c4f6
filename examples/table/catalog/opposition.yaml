type: combatant
entries:
  - {name: Bandit, hp: 18, sdc: 15, wp: true}
  - {name: Grunt, hp: 30, sdc: 20, level: 2, wp: true, armor: Light Dead Boy}
