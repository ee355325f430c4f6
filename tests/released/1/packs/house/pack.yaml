name: house
extends: [skirmish]
options: {bomb_multiplier: 3}

