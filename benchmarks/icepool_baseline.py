"""The target's HP after the benchmark's attack, staged by hand so that icepool has little to do."""

from typing import Any

import icepool  # type: ignore[import-untyped]

HP, SDC = 30, 20
MISS, HIT, KILL_SHOT = range(3)


def contest(strike: int, dodge: int) -> int:
    if dodge == 20:
        return MISS
    if strike == 20:
        return KILL_SHOT
    return HIT if strike >= 5 and strike > dodge else MISS


def hp_left(outcome: int, damage: int, penetrates: bool) -> int:
    if outcome == HIT:
        return HP - (damage if penetrates else max(damage // 4 - SDC, 0))
    return 0 if outcome == KILL_SHOT else HP


def target_hp() -> icepool.Die[int]:
    outcome = icepool.map(contest, icepool.d(20), icepool.d(20))
    return icepool.map(hp_left, outcome, (4 @ icepool.d(6)) * 2, icepool.d(100) <= 40)


def pools() -> dict[str, Any]:
    """The die and its evaluators are made anew, as icepool keeps what they have worked out."""
    die = icepool.Die(range(1, 7))
    success = (die >= 5).if_else(1, 0)
    successes = 30 @ success
    return {
        "successes": successes,
        "best": icepool.evaluator.SumEvaluator().evaluate(die.pool(30).highest(1)),
        "match": icepool.evaluator.LargestCountEvaluator().evaluate(die.pool(30)),
        "wins": successes > 24 @ success,
    }
