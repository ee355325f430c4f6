name: hit-locations
description: Where a hit lands on a living target, and what a helmet is for.
extends: [rifts-sdc]
