"""The rolls of one resolution: each made at most once, from the given dice or else from the seed."""

from functools import lru_cache
from typing import Any

from housebook.dice.figures import Faces
from housebook.dice.rolling import can_total, from_faces, roll, roll_plain
from housebook.dice.terms import Term
from housebook.dice.throw import Throw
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
        self._kept: dict[str, Faces | None] = {}
        self.may_roll = True
        """If False, a roll that was neither made nor given raises MissingRollError."""

    def total(self, node: Node, place: int | None, dice: Dice) -> int:
        own_place = place if node.per_target else None
        name = node.key if own_place is None else f"{node.key}@{own_place}"
        if name not in self.made:
            key = f"{self._seed}/{node.key}/{own_place or 1}"
            if name in self._given:
                self._note(name, dice, given_throw(name, dice, self._given[name]))
            elif not self.may_roll and dice.terms:
                raise MissingRollError(name)
            elif plain := roll_plain(dice, key):
                total, faces, sides = plain
                self.made[name] = _entry(name, dice, faces, [sides] * len(faces), total)
                self._kept[name] = tuple(faces)
            else:
                self._note(name, dice, roll(dice, key))
        return int(self.made[name]["total"])

    def _note(self, name: str, dice: Dice, throw: Throw) -> None:
        self.made[name], self._kept[name] = _written_down(name, dice, throw), kept_of(dice, throw)

    def kept(self, key: str, place: int | None) -> Faces:
        """The dice of a roll that has been made."""
        name = key if key in self._kept else f"{key}@{place}"
        return known_faces(name, self._kept[name])


def _entry(
    name: str, dice: Dice, faces: list[int] | None, sides: list[int] | None, total: int
) -> dict[str, Any]:
    return {"name": name, "dice": _spelling(dice), "faces": faces, "sides": sides, "total": total}


def _written_down(name: str, dice: Dice, throw: Throw) -> dict[str, Any]:
    if throw.kept is None:
        return _entry(name, dice, None, None, throw.total)
    made = _entry(name, dice, throw.faces, throw.sides, throw.total)
    if throw.dropped:
        made["dropped"] = sorted(throw.dropped)
    if throw.extra:
        made["extra"] = sorted(throw.extra)
    if throw.own:
        made["kinds"] = [throw.own.get(place, f"D{sides}") for place, sides in enumerate(throw.sides)]
    return made


@lru_cache(256)
def _spelling(dice: Dice) -> str:
    return str(dice.without_unit())


def kept_of(dice: Dice, throw: Throw) -> Faces | None:
    """A total alone tells the dice only if there is one at most."""
    if throw.kept is not None:
        return throw.kept
    lone = from_faces(dice, [throw.total - dice.bonus] * len(dice.terms)) if len(dice.terms) <= 1 else None
    return lone.kept if lone and dice.without_bonus().is_plain else None


def known_faces(name: str, kept: Faces | None) -> Faces:
    if kept is None:
        message = f"The rules read the single dice of {name}, so its total is not enough."
        raise HousebookError(
            "impossible-roll", message, path=f"dice.{name}", suggestion="Give its faces, in square brackets."
        )
    return kept


def given_throw(name: str, dice: Dice, given: int | list[int]) -> Throw:
    if isinstance(given, list):
        if throw := from_faces(dice, given):
            return throw
        problem, remedy = f"cannot show the faces {shorten(str(given))}", _how_to_list(dice)
    elif possible := can_total(dice, given):
        return Throw(given, None)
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


def _how_to_list(dice: Dice) -> str:
    if all(each.is_simple for each in dice.terms):
        return "Give one face for each die rolled."
    return "Give every face, dropped ones too: the first throws, and then any rerolls and extra dice."


def _how_to_give(dice: Dice) -> str:
    if not dice.terms:
        return "It has no dice, so leave it out."
    first = dice.terms[0]
    if not isinstance(first, Term) or not all(each.is_simple for each in dice.terms):
        return (
            "Give the total after any rerolling, keeping or counting, or else the faces in square brackets."
        )
    if sides := next((each.sides for each in dice.terms if isinstance(each, Term) and each.open_ended), None):
        return f"A {sides} is rolled again and added. Give every face, as in [{sides}, 1]."
    if not dice.is_plain:
        whole = f"the whole total, from {dice.lowest()} to {dice.highest()}"
        return f"Give {whole}, or else the faces in square brackets."
    percentile = " 00 counts as 100." if first.sides == 100 else ""
    return f"Give what the dice show, without anyone's bonuses.{percentile}"
