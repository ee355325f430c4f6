name: joust
description: A whole game in one file, with no pack beneath it.
language: 1
