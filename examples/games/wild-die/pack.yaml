name: wild-die
description: An exploding trait die and a wild die, with raises.
