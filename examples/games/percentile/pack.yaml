name: percentile
description: Roll under a skill, with levels of success and hit locations.
