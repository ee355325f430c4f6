name: distances
description: Range penalties by the straight line to the target.
extends: [rifts-sdc]
language: 1
