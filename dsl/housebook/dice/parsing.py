"""The one reader of dice text. It understands the whole text or refuses it."""

import re
from collections.abc import Mapping
from math import prod

from housebook import limits
from housebook.dice.value import Dice, Term, Unit, make_dice
from housebook.errors import HousebookError
from housebook.words import fold_title, listing, shorten

_NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}|[0-9]{1,16})(?![0-9]|[.,][0-9])"
_PART = re.compile(
    rf"""\s*(?P<sign>[-+−–])?\s*
    (?: (?P<count>{_NUMBER})?\s*d(?P<sides>{_NUMBER}|%)(?P<open>!)? | (?P<constant>{_NUMBER}) )
    (?P<factors>(?:\s*[x×*]\s*{_NUMBER}){{0,5}})""",
    re.IGNORECASE | re.VERBOSE,
)
_FORMS = "Dice look like 4D6, 1D6+2 or 1D4x10."


def parse_dice(text: str, units: Mapping[str, Unit]) -> Dice:
    """Read dice, with one of `units` (keyed by `fold_title`) after them or none."""
    text = " ".join(text.split())
    parts = _parts(text)
    rest = text[parts[-1].end() :].strip() if parts else text
    unit = units.get(fold_title(rest)) if parts and re.fullmatch(r"\(?[^\W\d][\w .-]*\)?", rest) else None
    if not parts or (rest and unit is None):
        spellings = listing(sorted({each.spelling for each in units.values()}))
        forms = f"{_FORMS} They may end in {spellings}" if units else _FORMS
        raise _refusal(text, f'"{shorten(rest)}" is not understood' if text else "it is empty", forms)
    if len(parts) > 1 and all(part["constant"] for part in parts):
        raise _refusal(text, "it could be a range or a sum", "Write the dice that give it, such as 3D6.")
    if len(parts) > 1 and any(part["constant"] and part["factors"] for part in parts):
        raise _refusal(text, "it is unclear which part is multiplied", "Write it as in 1D6x10+20.")
    bonus = sum(_whole(part["constant"]) * _factor(part) for part in parts if part["constant"])
    return make_dice([_term(part, text) for part in parts if part["sides"]], bonus, unit)


def _parts(text: str) -> list[re.Match[str]]:
    parts: list[re.Match[str]] = []
    while (part := _PART.match(text, parts[-1].end() if parts else 0)) and (part["sign"] or not parts):
        parts.append(part)
        if len(parts) > limits.DICE_COUNT:
            raise HousebookError("limit", f"A roll can have at most {limits.DICE_COUNT:,} dice.")
    return parts


def _term(part: re.Match[str], text: str) -> Term:
    count = _whole(part["count"] or "1")
    sides = 100 if part["sides"] == "%" else _whole(part["sides"])
    if not count or not sides:
        raise _refusal(text, "a roll needs at least one die, with at least one side", _FORMS)
    return Term(count, sides, _factor(part), bool(part["open"]))


def _factor(part: re.Match[str]) -> int:
    sign = 1 if part["sign"] in (None, "+") else -1
    return sign * prod(map(_whole, re.findall(_NUMBER, part["factors"])))


def _whole(digits: str) -> int:
    return int(digits.replace(",", ""))


def _refusal(text: str, reason: str, suggestion: str) -> HousebookError:
    return HousebookError(
        "bad-dice", f'"{shorten(text)}" cannot be read as dice: {reason}.', suggestion=suggestion
    )
