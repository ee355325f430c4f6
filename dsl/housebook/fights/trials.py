"""Many fights, and what came of them. Only counts are kept, so more trials take no more memory."""

from collections import Counter
from collections.abc import Callable
from math import sqrt
from typing import Any

from housebook.fights.bout import Bout, Refused, Watcher
from housebook.fights.rehearsal import Idleness, blaming
from housebook.fights.roster import Kind, Move, Roster
from housebook.fights.telling import Teller
from housebook.words import shorten

Json = dict[str, Any]
_WIDEST_MARGIN = 0.98
"""Of one trial, 19 times in 20: 1.96 standard deviations of an even chance."""


def played(roster: Roster, seed: int, trial: int, watcher: Watcher | None = None) -> Bout:
    bout = Bout(roster, seed, trial, watcher)
    with blaming(bout, f"In round {{}} of trial {trial:,} with seed {seed}, "):
        bout.play()
    return bout


def told(roster: Roster, seed: int) -> Json:
    """The first trial."""
    bout = played(roster, seed, 1, teller := Teller(roster))
    return {
        "winner": None if bout.winner is None else roster.sides[bout.winner],
        "standing": [who.name for who in bout.fighters if who.standing],
        "rounds": teller.rounds,
    }


def tallied(roster: Roster, seed: int, trials: int, after_each: Callable[[], None]) -> Json:
    winners, lengths, standing = Counter[int | None](), Counter[int](), Counter[str]()
    made, unfinished = set[Move](), 0
    reached, spared = set[Kind](), dict[Kind, Refused]()
    for trial in range(1, trials + 1):
        bout = played(roster, seed, trial)
        winners[bout.winner] += 1
        lengths[bout.round.number] += 1
        standing.update(who.name for side in bout.standing for who in side)
        made |= bout.moves_made
        reached |= bout.reached
        spared = bout.spared | spared
        unfinished += not bout.is_over
        after_each()
    return {
        "trials": trials,
        "seed": seed,
        "margin": round(min(_WIDEST_MARGIN / sqrt(trials), 1), 6),
        "wins": {name: winners[side] / trials for side, name in enumerate(roster.sides)},
        "draws": winners[None] / trials,
        "rounds": {
            "mean": sum(length * count for length, count in lengths.items()) / trials,
            "chances": {str(length): lengths[length] / trials for length in sorted(lengths)},
        },
        "standing": {name: standing[name] / trials for name, _ in roster.fighters},
        "sides": {
            name: [each for each, kind in roster.fighters if kind.side == side]
            for side, name in enumerate(roster.sides)
        },
        "notes": [
            *_idle_notes(roster, seed, made),
            *_spared_notes(spared, reached, made),
            *_unfinished_notes(roster, unfinished, trials),
        ],
    }


def _idle_notes(roster: Roster, seed: int, made: set[Move]) -> list[str]:
    """A combatant that never acts is more often a slip than a plan, and the figures would not show it."""
    if not (idle := [kind for kind in roster.kinds if made.isdisjoint(kind.moves)]):
        return []
    played(roster, seed, 1, idleness := Idleness(roster))
    return list(dict.fromkeys(f"Never acted: {idleness.reason(kind)}" for kind in idle))


def _spared_notes(spared: dict[Kind, Refused], reached: set[Kind], made: set[Move]) -> list[str]:
    """One whom the rules let nobody attack cannot lose. A move that works on nobody is not its doing."""
    return [
        f"Never attacked: `{move.step.program.action.key}` at {shorten(kind.name)} is refused: "
        f"{move.step.refusal(inputs, seed)}"
        for kind, (move, inputs, seed) in spared.items()
        if kind not in reached and move in made
    ]


def _unfinished_notes(roster: Roster, count: int, trials: int) -> list[str]:
    share = f"{count:,} of {trials:,} fights"
    return [f"{share} were still going after round {roster.max_rounds}, and count as draws."] if count else []
