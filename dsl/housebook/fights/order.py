"""Who is next. The tracker and the simulation both ask this."""

from heapq import heappop, heappush
from typing import Any, Generic, TypeVar

from housebook.engine.failures import MissingValueError
from housebook.engine.lookups import Closure
from housebook.engine.program import Programs
from housebook.errors import HousebookError
from housebook.fights.luck import Luck, luck_of
from housebook.fights.steps import Step
from housebook.model.expressions import keys_read
from housebook.model.rules import Action, Ranking
from housebook.model.values import Record

_LAST = float("inf")


class TurnRules:
    """A pack's `turns`, compiled."""

    def __init__(self, programs: Programs, options: dict[str, Any]) -> None:
        if (turns := programs.rules.turns) is None:
            raise HousebookError(
                "no-turns",
                f"{programs.rules.packs[-1]} does not say how turns are taken.",
                suggestion="Declare them with `turns of`, as the manual's page on fights shows.",
            )
        self.declared, self.programs = turns, programs
        self._options = {f"${key}": value for key, value in options.items()}
        self.opening = self.step(turns.opening.action)
        known, read = self.opening.program.option_values | self._options, keys_read(*turns.expressions())
        self._options_read = {key: value for key, value in known.items() if key in read}
        self._standing, self._acting = map(programs.compiler.compile, (turns.standing, turns.acting))
        self._rankings = [self._ranking(each) for each in turns.order]

    def step(self, action: Action) -> Step:
        return Step(self.programs.rules, action, self.programs.compiler, self._options)

    def fields(self, stats: Record) -> dict[str, Any]:
        """What the declaration's expressions read."""
        return stats | self._options_read if self._options_read else stats

    def judge(self, stats: Record) -> tuple[bool, list[Any] | None]:
        """Whether it is standing and, if it is acting too, its rank. The lowest goes first."""
        fields = self.fields(stats)
        try:
            if not self._standing(fields):
                return False, None
            return True, [each(fields) for each in self._rankings] if self._acting(fields) else None
        except KeyError as error:
            raise MissingValueError(error.args[0]) from None

    def _ranking(self, ranking: Ranking) -> Closure:
        get, sign = self.programs.compiler.compile(ranking.value), -1 if ranking.highest_first else 1
        if ranking.value.type.kind != "choice":
            return lambda fields: _LAST if (value := get(fields)) is None else sign * value
        words = self.programs.rules.schema.choices[ranking.value.type.name].words
        return lambda fields: _LAST if (word := get(fields)) is None else sign * words.index(word)


class Combatant:
    __slots__ = ("luck", "name", "passed", "place", "rank", "standing", "stats", "turns")

    def __init__(self, name: str, place: int, stats: Record) -> None:
        self.name, self.place, self.stats = name, place, stats
        self.turns = 0
        """How many it has taken this round."""
        self.passed = False
        """Whether it is waiting out the round."""
        self.standing = False
        self.rank: list[Any] | None = None
        self.luck: Luck | None = None
        """For its next turn, once that is in the order."""


C = TypeVar("C", bound=Combatant)


class Round(Generic[C]):
    """The order of one round. A turn costs the logarithm of the number of combatants."""

    def __init__(self, seed: int, trial: int, number: int) -> None:
        self._seed, self._trial, self.number = seed, trial, number
        self._waiting: list[tuple[list[Any], bytes, int, int, C]] = []
        self._entered = 0

    def luck(self, who: Combatant, moment: int | str) -> Luck:
        return luck_of(self._seed, self._trial, self.number, who.name, moment)

    def enter(self, who: C) -> None:
        """Give it its place, afresh whenever its rank changes or it has had a turn."""
        if who.rank is not None and not who.passed:
            who.luck = who.luck or self.luck(who, who.turns)
            self._entered += 1
            heappush(self._waiting, (who.rank, who.luck.tie, who.place, self._entered, who))

    def take_next(self) -> tuple[C, Luck] | None:
        """It is then out of the order until it is entered again."""
        while self._waiting:
            rank, tie, _, _, who = heappop(self._waiting)
            if (luck := who.luck) and luck.tie is tie and rank == who.rank:
                who.luck = None
                return who, luck
        return None
