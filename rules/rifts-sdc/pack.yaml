name: rifts-sdc
description: Rifts without mega-damage, after the fan-written Rifts SDC Rules 1.33 - penetration, Kill Shots and conversions.
extends: [palladium]
language: 1
