"""Odds as bars with their figures, so that a page has only to draw them."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, gcd, lcm
from typing import Any

from housebook.engine.request import Request
from housebook.errors import HousebookError
from housebook.model.values import spell
from housebook.odds.answer import Distribution, is_number, percent
from housebook.ruleset import RuleSet
from housebook.service.bands import values_of
from housebook.service.figures import chance_of, in_full
from housebook.service.odds import MOST_REPEATS, USUAL_TIMES, odds_of, odds_until

Json = dict[str, Any]
Chances = Mapping[str, float]
"""A distribution in little room, for a client to send back as `before`."""

_MOST_BARS = 40
_MOST_LISTED = 6
_MOST_STEPS = 1_000
_MOST_SENT_BACK = 1_000
_NUMBER = re.compile(r"-?\d{1,30}(/[1-9]\d{0,30})?")
_WORDS = {spell(each): each for each in (True, False, None)}


def odds_to_draw(
    rules: RuleSet,
    of: Sequence[str] | None = None,
    before: Mapping[str, Chances] | None = None,
    until: str | None = None,
    times: int | None = None,
    **asked: Any,
) -> Json:
    """As `housebook odds --json`, with `charts` if there is a `before`, even an empty one."""
    if times is not None and (until is None or not 1 <= times <= MOST_REPEATS):
        raise HousebookError(
            "bad-request", f"`times` goes with `until`, and is from 1 to {MOST_REPEATS:,}.", path="times"
        )
    request, times = Request(**asked), times or USUAL_TIMES
    answer = (
        odds_of(rules, request, of) if until is None else odds_until(rules, request, until, times, of or ())
    )
    if before is None:
        return answer.to_json()
    charts = {name: chart(each, before.get(name, {})) for name, each in answer.rounds[-1].of.items()}
    return answer.to_json() | {"charts": charts}


def chart(now: Distribution, before: Chances) -> Json:
    sides = [now, *_earlier(now, before)]
    values = values_of(sides)
    is_yes_no = all(type(each) is bool for each in values)
    is_numeric = all(map(is_number, values))

    def text(chance: Fraction) -> str:
        return percent(chance, is_exact=not (now.remainder or now.is_estimate), decimals=1).replace(
            ".0%", "%"
        )

    is_scale = is_numeric and len(values) > _MOST_LISTED
    axis = [*sides, _even_steps(values)] if is_scale else sides
    bars: list[Json] = []
    for figure in [chance_of([True])] if is_yes_no else in_full(axis, _MOST_BARS):
        chances = [Fraction(figure.measure(each) or 0) for each in sides]
        shown, was = _now_and_was(list(map(text, chances)))
        heights = {"now": float(chances[0]), "before": float(chances[1]) if chances[1:] else None}
        bars.append({"label": figure.label.replace("_", " "), **heights, "text": shown, "was": was})
    headline, was = (bars[0]["text"], bars[0]["was"]) if is_yes_no else (None, None)
    if is_numeric:
        headline, was = _now_and_was([_amount(each.mean() or 0) for each in sides])
    kind = "yes_no" if is_yes_no else "scale" if is_scale else "values"
    kept = now.chances if len(now.chances) <= _MOST_SENT_BACK else {}
    sent_back = {spell(value): float(chance) for value, chance in kept.items()}
    return {"kind": kind, "headline": headline, "was": was, "bars": bars, "chances": sent_back}


def _even_steps(values: list[Any]) -> Distribution:
    """No chance of each step from the lowest to the highest, so that a gap keeps its room on the axis."""
    unit = lcm(*(each.denominator for each in values))
    step = Fraction(gcd(*(int((each - values[0]) * unit) for each in values)), unit)
    count = (values[-1] - values[0]) // step
    stride = step * ceil(count / _MOST_STEPS)
    points = (values[0] + index * stride for index in range(int(count * step / stride)))
    return Distribution({int(x) if x.denominator == 1 else x: Fraction() for x in points}, Fraction())


def _earlier(now: Distribution, before: Chances) -> list[Distribution]:
    """Nothing, if the name stood for another kind of value then."""
    known = _WORDS | {spell(value): value for value in now.chances}
    weights = {
        known.get(text, Fraction(text) if _NUMBER.fullmatch(text) else text): Fraction(chance)
        for text, chance in before.items()
    }
    kinds = {(is_number(each), type(each) is bool) for each in (*weights, *now.chances) if each is not None}
    if len(kinds) > 1 or not (total := sum(weights.values())):
        return []
    return [Distribution({value: weight / total for value, weight in weights.items()}, Fraction())]


def _now_and_was(texts: list[str]) -> tuple[str, str | None]:
    return texts[0], None if texts[-1] == texts[0] else texts[-1]


def _amount(number: float) -> str:
    return f"{round(number, 2) + 0:,.2f}".rstrip("0").rstrip(".")
