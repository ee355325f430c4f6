name: table
description: A small house pack to play with, which `make run` serves.
extends: [rifts-sdc]
