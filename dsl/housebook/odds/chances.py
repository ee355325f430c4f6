"""From the weights that a walk gives to chances, or to an error that says how likely it is."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn

from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.model.types import Type
from housebook.odds.answer import Distribution, Sample, percent, value_key
from housebook.odds.names import Subject
from housebook.odds.plan import CUT_OFF
from housebook.odds.states import Weights


def distribution_of(
    resolution: Resolution, subject: Subject, weights: Weights, when: str, sample: Sample | None
) -> Distribution:
    total = sum(weights.values())
    failures = {
        each: weights[each] for each in weights if isinstance(each, Exception) and each is not CUT_OFF
    }
    if failures:
        chance = Fraction(sum(failures.values()), total)
        often = f"{'about ' if sample else ''}{percent(chance, is_exact=not sample)} of the time"
        note = f" Working out {subject.name} fails {often}{when}." if chance < 1 or when else ""
        _raise(resolution, subject, max(failures, key=failures.__getitem__), note, chance)
    values = sorted(
        (each for each in weights if each is not CUT_OFF), key=_order(resolution, subject.read.type)
    )
    chances = {each: Fraction(weights[each], total) for each in values}
    return Distribution(chances, Fraction(weights.get(CUT_OFF, 0), total), sample is not None)


def refusals_of(weights: Weights) -> dict[str, Fraction]:
    total = sum(weights.values())
    return {rule: Fraction(weight, total) for rule, weight in weights.items() if isinstance(rule, str)}


def _raise(
    resolution: Resolution, subject: Subject, failure: Exception, note: str, chance: Fraction
) -> NoReturn:
    try:
        with resolution.working_on(resolution.frames[(subject.place or 1) - 1]):
            raise failure
    except HousebookError as error:
        details = error.to_json() | {"message": error.message + note, "chance": str(chance)}
        raise HousebookError(**details) from None


def _order(resolution: Resolution, kind: Type) -> Callable[[Any], tuple[bool, Any]]:
    """Numbers upwards, choices as they are listed, and `nothing` first."""
    rank: Callable[[Any], Any] = value_key
    if kind.kind == "choice":
        rank = resolution.program.rules.schema.choices[kind.name].words.index
    elif kind.is_numeric:
        rank = lambda value: value  # noqa: E731
    return lambda value: (False, 0) if value is None else (True, rank(value))
