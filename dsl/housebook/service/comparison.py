"""One request's odds under each side of a comparison."""

from fractions import Fraction
from typing import Any

from msgspec import Struct

from housebook.errors import HousebookError
from housebook.odds.answer import Answer, Distribution
from housebook.service.differences import Difference, differences, outcome_of_odds


class Comparison(Struct, frozen=True):
    number: int
    """The request's place in its file, from 1."""
    title: str
    sides: list[str]
    odds: list[Answer | HousebookError]
    varied: dict[str, str]

    def answers(self) -> list[Answer]:
        return [each for each in self.odds if isinstance(each, Answer)]

    def distributions(self, name: str) -> list[Distribution]:
        return [each.rounds[-1].of[name] for each in self.answers()]

    def differences(self) -> list[Difference]:
        return differences(*map(outcome_of_odds, self.odds)) if len(self.odds) == 2 else []

    def shifts(self) -> dict[str, Fraction]:
        """For each name that both sides answer, biggest first."""
        if len(answers := self.answers()) < 2:
            return {}
        one, other = (each.rounds[-1].of for each in answers)
        moved = {each.name: each.size for each in self.differences()}
        shifts = {name: moved.get(name, Fraction()) for name in one if name in other}
        return dict(sorted(shifts.items(), key=lambda pair: -pair[1]))

    def size(self) -> Fraction:
        return max((each.size for each in self.differences()), default=Fraction())

    def failures(self) -> list[HousebookError]:
        return [each for each in self.odds if isinstance(each, HousebookError)]

    def to_json(self) -> dict[str, Any]:
        return {
            "request": self.number,
            **({"varied": self.varied} if self.varied else {}),
            "sides": self.sides,
            "odds": [
                each.to_json() if isinstance(each, Answer) else {"error": each.to_json()}
                for each in self.odds
            ],
            "shift": {name: str(each) for name, each in self.shifts().items()},
        }
