name: palladium
description: The base combat rules of Palladium games - strike, defense, armor, SDC and hit points.
language: 1
