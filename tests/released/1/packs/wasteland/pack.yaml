name: wasteland
extends: [rifts-sdc]
options:
  energy_multiplier: 2
