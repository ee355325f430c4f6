type: knight
entries:
  - {name: Dame Ysolde, skill: 2}
  - {name: Sir Odo, skill: 0}
