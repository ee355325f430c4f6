name: three-bands
description: 2D6 and a stat, read as a miss, a hit at a cost or a clean hit.
