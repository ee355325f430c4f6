# A request for a game that has nothing to do with Rifts.
rules: ../joust
action: tilt
inputs: {rider: Dame Ysolde, foe: Sir Odo, aim: helm}
seed: 1
