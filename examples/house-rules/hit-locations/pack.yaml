name: hit-locations
description: Where a hit lands, the damage to each part, and the limbs of machines.
extends: [rifts-sdc]
