name: vehicle-damage
description: The vehicle damage table that the Rifts SDC rules call for and do not print.
extends: [rifts-sdc]
