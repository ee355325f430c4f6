name: critical-table
description: A table of mishaps for whoever is hit by a natural 20.
extends: [rifts-sdc]
