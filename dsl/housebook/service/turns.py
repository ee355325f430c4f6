"""Who is next, for whoever keeps the time at a table."""

from collections import Counter
from typing import Any

from housebook.errors import HousebookError
from housebook.fights.roster import turn_rules
from housebook.fights.tracking import Seat, next_turn
from housebook.ruleset import RuleSet, programs_of
from housebook.words import shorten

__all__ = ["Seat", "turn"]


def turn(
    rules: RuleSet, seats: list[Seat], seed: int, round_: int, opens: bool, options: dict[str, Any]
) -> dict[str, Any]:
    for name, count in Counter(seat.id for seat in seats).items():
        if count > 1:
            raise HousebookError("bad-params", f"Two combatants have the id `{shorten(name)}`.")
    return next_turn(turn_rules(programs_of(rules), options), seats, seed, round_, opens)
