"""Times the `d20` package on the attack's four dice: one batch for each line of standard input.

It runs in an environment of its own, because `d20` installs an old Lark under the name that ours has.
"""

import sys

import d20  # type: ignore[import-not-found]
from timing import calls

DICE = ("1d20+5", "4d6*2", "1d100", "1d20+2")

if __name__ == "__main__":
    timer = calls(lambda: [d20.roll(each).total for each in DICE], 1500)
    for _ in sys.stdin:
        print(timer(), flush=True)
