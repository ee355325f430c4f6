name: counted-pools
description: A pool of D6 against another, counting fives and sixes.
