name: disabled-rule
description: Armor takes the whole of a hit that does not get through.
extends: [rifts-sdc]
