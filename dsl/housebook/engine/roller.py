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
        problem, remedy = f"cannot total {given}", _how_to_give(dice)
    raise HousebookError(
        "impossible-roll",
        f"{name} is {dice.without_unit()}, which {problem}.",
        path=f"dice.{name}",
        suggestion=remedy,
    )


def _how_to_give(dice: Dice) -> str:
    if not dice.terms:
        return "It has no dice, so leave it out."
    if (first := dice.terms[0]).open_ended:
        return f"A {first.sides} is rolled again and added. Give every face, as in [{first.sides}, 1]."
    if not dice.is_plain:
        whole = f"the whole total, from {dice.lowest()} to {dice.highest()}"
        return f"Give {whole}, or else the faces in square brackets."
    percentile = " 00 counts as 100." if first.sides == 100 else ""
    return f"Give what the dice show, without anyone's bonuses.{percentile}"
