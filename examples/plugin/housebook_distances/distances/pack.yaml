name: distances
description: Range penalties by the straight line to the target.
extends: [palladium]
language: 1
