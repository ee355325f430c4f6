name: duel
description: A tiny game that uses every part of the protocol.
