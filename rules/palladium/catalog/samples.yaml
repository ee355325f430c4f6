# Someone for the examples, and for a newcomer, to shoot at.
type: combatant
source: A sample with made-up figures, from no book
entries:
  - {name: Sample soldier, hp: 30, sdc: 20}
