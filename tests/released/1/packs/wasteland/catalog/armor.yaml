type: armor
entries:
  - {name: Scrap plate, from: Light Dead Boy, sdc: 40, pr: 5}
