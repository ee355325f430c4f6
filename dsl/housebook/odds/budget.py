"""How much work one question may take. Counted, not timed, so an answer never depends on the machine."""

from housebook.errors import HousebookError

WORK_BUDGET = 25_000_000
"""In units of one possible state carried through one step."""
CLOSURE_WORK = 10
"""The units that it costs to evaluate a step, which is done once for all the states that it reads alike."""
STATE_BUDGET = 1_000_000
"""Possible states held at once."""
DIGIT_BUDGET = 4_000
"""Digits in a fraction. Python refuses to write numbers that are much longer."""
MOST_REPEATS = 1_000
MOST_SAMPLES = 10_000_000
MOST_VARIED = 200
USUAL_TIMES = 100
"""How often an action is taken, at most, for a condition to hold."""
ESTIMATE_TRIALS, ESTIMATE_WORK = 10_000, 8_000_000
"""An estimate that nobody gave a size stops at whichever comes first. Its work is trials through steps."""

_BITS_IN_A_UNIT = 1_000
_FRACTION_WORK, _FRACTION_BITS_IN_A_UNIT = 40, 16
_LARGEST_TOTAL = 10**DIGIT_BUDGET


def too_large() -> HousebookError:
    return HousebookError(
        "too-large",
        "This question has too many possible outcomes to work out exactly.",
        suggestion="For an estimate, add --sample 10000. Giving some of the dice also makes it smaller.",
    )


class Budget:
    def __init__(self) -> None:
        self.spent = 0

    def spend(self, work: int) -> None:
        """Call before doing the work, so that what cannot be finished is not begun."""
        self.foresee(work)
        self.spent += work

    def foresee(self, work: int) -> None:
        if self.spent + work > WORK_BUDGET:
            raise too_large()

    def weigh(self, states: int, total: int, each: int = 1) -> None:
        """Spend for arithmetic on this many weights, which add up to `total`, and `each` units a weight."""
        if states > STATE_BUDGET or total > _LARGEST_TOTAL:
            raise too_large()
        self.spend(states * (each + total.bit_length() // _BITS_IN_A_UNIT))

    def reduce(self, chances: int, total: int) -> None:
        """Spend for putting this many weights in lowest terms, and writing them out."""
        self.spend(chances * (_FRACTION_WORK + total.bit_length() // _FRACTION_BITS_IN_A_UNIT))
