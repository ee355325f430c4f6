name: feng-shui
description: The core of first-edition Feng Shui combat, which RIFTShui builds on.
language: 1
