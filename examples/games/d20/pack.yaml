name: d20
description: A D20 against armor, with advantage and doubled dice on a critical.
