"""The rolls of one resolution: each made at most once, from the given dice or else from the seed."""

from functools import lru_cache
from typing import Any

from housebook.dice.rolling import Throw, can_total, from_faces, roll
from housebook.dice.value import Dice
from housebook.engine.failures import MissingRollError
from housebook.engine.request import GivenDice
from housebook.errors import HousebookError
from housebook.model.rules import Node
from housebook.words import shorten


class Roller:
    def __init__(self, given: GivenDice, seed: int) -> None:
        self._given = given
        self._seed = seed
        self.made: dict[str, dict[str, Any]] = {}
        self.may_roll = True
        """If False, a roll that was neither made nor given raises MissingRollError."""

    def total(self, node: Node, place: int | None, dice: Dice) -> int:
        own_place = place if node.per_target else None
        name = node.key if own_place is None else f"{node.key}@{own_place}"
        if name not in self.made:
            if name in self._given:
                throw = given_throw(name, dice, self._given[name])
            elif self.may_roll or not dice.terms:
                throw = roll(dice, f"{self._seed}/{node.key}/{own_place or 1}")
            else:
                raise MissingRollError(name)
            self.made[name] = {
                "name": name,
                "dice": _spelling(dice),
                "faces": throw.faces,
                "sides": throw.sides,
                "total": throw.total,
            }
        total: int = self.made[name]["total"]
        return total


@lru_cache(256)
def _spelling(dice: Dice) -> str:
    return str(dice.without_unit())


def given_throw(name: str, dice: Dice, given: int | list[int]) -> Throw:
    if isinstance(given, list):
        if throw := from_faces(dice, given):
            return throw
        problem, remedy = f"cannot show the faces {shorten(str(given))}", "Give one face for each die rolled."
    elif possible := can_total(dice, given):
        return Throw(given)
    elif possible is None:
        problem, remedy = "has too many totals to check", "Give its faces, in square brackets."
    else:
        problem, remedy = f"cannot total {given}", "Give what the dice show, without anyone's bonuses."
    raise HousebookError(
        "impossible-roll",
        f"{name} is {dice.without_unit()}, which {problem}.",
        path=f"dice.{name}",
        suggestion=remedy,
    )
