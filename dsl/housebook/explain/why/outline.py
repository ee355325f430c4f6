"""Figures as an outline of sentences, for the terminal."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import UNSET, Struct, field

from housebook.explain.why.account import Account, Figure, Step
from housebook.model.values import spell
from housebook.source import Span


class Reason(Struct, kw_only=True, omit_defaults=True):
    text: str
    name: str | None = None
    value: Any = UNSET
    rule: str | None = None
    sentence: str = ""
    status: str | None = None
    file: str | None = None
    line: int | None = None
    because: list[Reason] = field(default_factory=list)

    def at(self, span: Span) -> Reason:
        self.file, self.line = span.file.label, span.line
        return self


class Outline:
    """Each figure is unfolded where it is first named."""

    def __init__(self, figures: list[Figure], left_out: Iterable[int] = ()) -> None:
        self._figures = figures
        self.seen = set(left_out)

    def beneath(self, indexes: Iterable[int]) -> list[Reason]:
        return [self.of(index) for index in indexes if index not in self.seen]

    def of(self, index: int) -> Reason:
        self.seen.add(index)
        figure = self._figures[index]
        steps = [self._step(each, figure) for each in figure.steps]
        if figure.kind == "rule":
            return steps[0]
        whole = steps[0] if len(steps) == 1 else Reason(text="", because=steps)
        if len(steps) > 1:
            whole.file, whole.line = steps[0].file, steps[0].line
        heading = figure.name if figure.value == {} else f"{figure.name} = {spell(figure.value)}"
        whole.text = f"{heading}{whole.text and ', '}{whole.text}"
        whole.name, whole.value = figure.name, figure.value
        return whole

    def _step(self, step: Step, figure: Figure) -> Reason:
        text = f"{step.text} by {step.rule}" if step.rule else step.text
        if step.effect == "passed":
            text = f"{step.rule} did not apply"
        elif figure.kind == "rule":
            text = f'{step.rule} {step.effect}s "{step.value}"'
        beaten = ", ".join(step.overrode)
        parts = [text, beaten and f"overriding {beaten}", step.condition and f"as {step.condition}"]
        return Reason(
            text=", ".join(filter(None, parts)),
            rule=step.rule,
            sentence=step.sentence,
            status="condition-failed" if step.effect == "passed" else None,
            file=step.file,
            line=step.line,
            because=self.beneath(step.uses),
        )


def outline_of(account: Account, in_full: bool) -> dict[int, list[Reason]]:
    """By target, or 0 for all. Unless in full, what no die, rule or table's number bore on is left out."""
    figures, leads = account.figures, account.results + account.others

    @cache
    def is_notable(index: int) -> bool:
        figure = figures[index]
        if in_full or figure.kind == "roll" or (figure.kind == "table" and type(figure.value) is int):
            return True
        return any(
            step.effect == "add" or (step.rule and step.effect != "passed") or any(map(is_notable, step.uses))
            for step in figure.steps
        )

    outline = Outline(figures, (index for index in range(len(figures)) if not is_notable(index)))
    outline.seen.update(leads)
    by_place: dict[int, list[Reason]] = {}
    for index in sorted(leads, key=lambda index: figures[index].target or 0):
        by_place.setdefault(figures[index].target or 0, []).append(outline.of(index))
    return by_place
