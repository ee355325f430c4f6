"""Finding what is wrong with a fight before any trial is run."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from housebook.errors import HousebookError
from housebook.fights.bout import Bout, Watcher
from housebook.fights.fighter import Fighter
from housebook.fights.roster import Kind, Roster
from housebook.fights.steps import Step
from housebook.words import shorten

_REHEARSAL = 0
"""Trials are counted from 1."""
_FOES_TRIED = 10
_FIGHTS_TRIED = 20
_REASONS_GIVEN = 5


@contextmanager
def blaming(bout: Bout, lead: str = "") -> Iterator[None]:
    """Have an error say who was doing what."""
    try:
        yield
    except RecursionError:
        raise HousebookError("limit", "These rules are nested too deeply to work out.") from None
    except HousebookError as error:
        who, step = bout.doing
        doing = f", in `{step.program.action.key}`" if step else ""
        error.message = (
            f"{lead and lead.format(bout.round.number)}{shorten(who.name)}{doing}: {error.message}"
        )
        if error.code != "endless-round":
            error.path = who.kind.path
        raise


def rehearse(roster: Roster, seed: int) -> None:
    bout = Bout(roster, seed, _REHEARSAL)
    with blaming(bout):
        bout.muster()
    for side, standing in zip(roster.sides, bout.standing, strict=True):
        if not standing:
            condition = " ".join(roster.turns.declared.standing.span.text.split())
            message = f"Nobody on {shorten(side)} is standing when the fight begins."
            help = f"The rules count a combatant as standing while `{condition}`."
            raise HousebookError("nobody-acts", message, path=f"sides.{side}", suggestion=help)
    with blaming(bout):
        bout.begin_round()
        _try_each_move(bout)
    _check_somebody_acts(roster, seed)


def _try_each_move(bout: Bout) -> None:
    """A missing value may show only on a hit, so each meets several foes and dice."""
    ready = {who.kind: who for who in bout.fighters if who.standing}
    fresh = {kind: who.stats for kind, who in ready.items()}
    for place, kind in enumerate(ready):
        foes = [each for each in ready if each.side != kind.side]
        for attempt in range(_FOES_TRIED if foes else 0):
            for move in kind.moves:
                pair = ready[kind], ready[foes[(place + attempt) % len(foes)]]
                for who in pair:
                    who.stats, who.gear = fresh[who.kind], who.kind.gear.copy()
                bout.attempt(pair[0], move, pair[1], bout.round.luck(pair[0], attempt).seed)


class Idleness(Watcher):
    """Gathers why combatants do nothing."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._refused: dict[Kind, dict[Step, str]] = {}

    def takes_turn(self, who: Fighter) -> None:
        self._refused.setdefault(who.kind, {})

    def is_refused(self, step: Step, who: Fighter, inputs: dict[str, Any], seed: int) -> None:
        if step not in (refused := self._refused[who.kind]):
            refused[step] = step.refusal(inputs, seed)

    def reason(self, kind: Kind) -> str:
        if not kind.moves:
            return f"{shorten(kind.name)} has no `does`."
        if kind not in self._refused:
            condition = " ".join(self._roster.turns.declared.acting.span.text.split())
            return f"{shorten(kind.name)} gets no turn, which takes `{condition}`."
        refusals = (f"`{step.program.action.key}`: {text}" for step, text in self._refused[kind].items())
        return f"{shorten(kind.name)} is refused {' And '.join(refusals)}"


def _check_somebody_acts(roster: Roster, seed: int) -> None:
    idleness = Idleness(roster)
    for attempt in range(_FIGHTS_TRIED):
        bout = Bout(roster, seed, -attempt, idleness)
        with blaming(bout):
            bout.play(stop_after_a_move=True)
        if bout.moves_made or bout.is_over:
            return
        if bout.round.number * (attempt + 1) >= _FIGHTS_TRIED:
            break
    reasons = " ".join(dict.fromkeys(map(idleness.reason, roster.kinds[:_REASONS_GIVEN])))
    raise HousebookError("nobody-acts", f"Nobody in this fight can act. {reasons}", path="sides")
