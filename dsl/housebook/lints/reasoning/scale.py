"""Every kind of value as a number, so that one kind of set serves for all."""

from math import inf
from typing import Any

from housebook.dice.terms import Term
from housebook.dice.value import Dice
from housebook.lints.reasoning.ranges import NO, NOTHING, YES, Ranges, between, compared, exactly, union
from housebook.model.expressions import Key
from housebook.model.schema import Schema
from housebook.model.types import Type
from housebook.words import fold_name

_UNREMARKABLE = {"text": "something", "dice": Dice((Term(1, 6),)), "record": None}


class Scale:
    """A choice is its place in its list. Texts and dice are numbered from 1 as they are met."""

    def __init__(self, schema: Schema) -> None:
        self._words = {key: each.words for key, each in schema.choices.items()}
        self._places = {key: {word: n for n, word in enumerate(words)} for key, words in self._words.items()}
        self._numbers: dict[Any, int] = {}
        self._met: dict[tuple[str, int], Any] = {}
        self._every: dict[Type, Ranges] = {}

    def number(self, value: Any, kind: Type) -> Any:
        if value is None:
            return -inf
        if kind.kind == "choice":
            return self._places[kind.name][value]
        if isinstance(value, str | Dice):
            compared_as = fold_name(value) if isinstance(value, str) else value.without_unit()
            number = self._numbers.setdefault(compared_as, len(self._numbers) + 1)
            self._met.setdefault((kind.kind, number), value)
            return number
        return 0 if kind.kind == "record" else value + 0

    def value(self, number: Any, kind: Type) -> Any:
        if number == -inf:
            return None
        if kind.kind == "choice":
            return self._words[kind.name][number]
        if kind.kind in _UNREMARKABLE:
            return self._met.get((kind.kind, number), _UNREMARKABLE[kind.kind])
        return bool(number) if kind.kind == "yes_no" else number

    def every(self, kind: Type) -> Ranges:
        if kind not in self._every:
            present = self._present(kind)
            self._every[kind] = present | NOTHING if kind.optional else present
        return self._every[kind]

    def _present(self, kind: Type) -> Ranges:
        if kind.is_numeric:
            numbers = between(kind.low, kind.high)
            return numbers if kind.kind == "number" else numbers.whole()
        if kind.kind == "choice":
            return between(0, len(self._words[kind.name]) - 1)
        return {"yes_no": NO | YES, "record": NO, "nothing": NOTHING}.get(kind.kind, between(0))

    def matched_by(self, key: Key, kind: Type) -> Ranges:
        if key.values:
            return union(exactly(self.number(each, kind)) for each in key.values)
        if key.low is None and key.high is None:
            return self.every(kind)
        start = between(key.low) if key.includes_low else compared(">", key.low)
        return fitted(start & between(None, key.high) & self.every(kind), kind)


def fitted(numbers: Ranges, kind: Type) -> Ranges:
    return numbers if kind.kind == "number" else numbers.whole()
