name: margin-house
description: House rules that make odds harder, by reading rolls that are otherwise only compared once.
extends: [rifts-sdc]
