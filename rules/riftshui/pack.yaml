name: riftshui
description: The RIFTShui rules for vehicles, power armor and robots in Feng Shui.
language: 1
extends: [feng-shui]
