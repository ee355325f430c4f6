"""The one reader of dice text. It understands the whole text or refuses it."""

import re
from collections.abc import Mapping
from math import prod

from housebook import limits
from housebook.dice.figures import Showing
from housebook.dice.modifiers import Bound, Counting, Explode, Keep, Modifier, Reroll
from housebook.dice.terms import FUDGE, Group, Term
from housebook.dice.value import Dice, Unit, make_dice, own_faces
from housebook.errors import HousebookError
from housebook.words import fold_title, listing, shorten

_NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}|[0-9]{1,16})(?![0-9]|[.,][0-9])"
_IN_A_GROUP = r"[0-9]{1,16}(?![0-9]|\.[0-9])"
"""There a comma parts the dice, and never the thousands."""
_FACE = r"-?[0-9]{1,9}(?![0-9])"
_TEST = rf"(?:[<>]=?|=){_FACE}|[0-9]{{1,9}}(?![0-9])"
_MODIFIER = re.compile(
    rf"""(?P<keep>kh|kl|k|dh|dl|d(?=[0-9]))(?P<count>[0-9]{{1,9}}(?![0-9]))?
    | (?P<again>rr|r|xo|x(?!\s*[0-9]|\s*$))(?P<on>{_TEST})?
    | cs(?P<counted>{_TEST})(?:df(?P<deducted>{_TEST}))?
    | (?P<bound>min|max)(?P<face>{_FACE})""",
    re.IGNORECASE | re.VERBOSE,
)
# Whatever could go on as plain dice is never the start of a unit.
_UNIT_START = re.compile(
    r"(?:(?<=[0-9%!}\]])|(?<= ))(?!d[0-9%]|x ?[0-9])(?=\(?[^\W\d][\w .-]*\)?$)", re.IGNORECASE
)
_LONGEST_UNIT = 200
_FORMS = "Dice look like 4D6, 1D6+2, 1D4x10 or 4D6kh3."


def parse_dice(text: str, units: Mapping[str, Unit]) -> Dice:
    """Read dice, with one of `units` (keyed by `fold_title`) after them or none."""
    text = " ".join(text.split())
    # The unit comes off first, so that one which is spelt like a modifier stays a unit.
    starts = (each.start() for each in _UNIT_START.finditer(text, max(0, len(text) - _LONGEST_UNIT)))
    end = (
        next((start for start in starts if fold_title(text[start:]) in units), len(text))
        if units
        else len(text)
    )
    reader = _Reader(text[:end].rstrip(), text)
    dice = reader.sum(0)
    if dice is None or reader.rest():
        raise _not_understood(text, text[reader.position if dice else 0 :].strip(), reader.rest(), units)
    return Dice(dice.terms, dice.bonus, units.get(fold_title(text[end:])) if text[end:] else None)


class _Reader:
    def __init__(self, text: str, whole: str) -> None:
        self._text, self._whole = text, whole
        self._parts = 0
        self.position = 0

    def rest(self) -> str:
        return self._text[self.position :].strip()

    def _take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        compiled = re.compile(pattern, re.IGNORECASE) if isinstance(pattern, str) else pattern
        if found := compiled.match(self._text, self.position):
            self.position = found.end()
        return found

    def sum(self, depth: int) -> Dice | None:
        number = _IN_A_GROUP if depth else _NUMBER
        parts: list[tuple[Dice, int, list[int]]] = []
        while True:
            start, sign = self.position, self._take(r"\s*([-+−–])")
            if (parts and not sign) or (part := self._part(number, depth)) is None:
                self.position = start
                break
            factors = self._take(rf"(?:\s*[x×*]\s*{number}){{1,5}}")
            multipliers = list(map(_whole, re.findall(number, factors[0]))) if factors else []
            parts.append((part, -1 if sign and sign[1] != "+" else 1, multipliers))
        if len(parts) > 1 and not any(part.terms for part, _, _ in parts):
            raise _refusal(
                self._whole, "it could be a range or a sum", "Write the dice that give it, such as 3D6."
            )
        if len(parts) > 1 and any(multipliers and not part.terms for part, _, multipliers in parts):
            raise _refusal(self._whole, "it is unclear which part is multiplied", "Write it as in 1D6x10+20.")
        scaled = [part * (sign * prod(multipliers)) for part, sign, multipliers in parts]
        terms = [term for part in scaled for term in part.terms]
        return make_dice(terms, sum(part.bonus for part in scaled)) if parts else None

    def _part(self, number: str, depth: int) -> Dice | None:
        self._parts += 1
        if self._parts > limits.DICE_COUNT:
            raise HousebookError("limit", f"A roll can have at most {limits.DICE_COUNT:,} dice.")
        faces = rf"\[(?P<own>\s*{_FACE}(?:\s*,\s*{_FACE})*)\s*\]"
        term: Term | Group | None
        if found := self._take(
            rf"\s*(?P<count>{number})?\s*d(?:(?P<sides>{number}|%)(?P<open>!)?|f|{faces})"
        ):
            term = self._like_dice(found)
        elif self._take(r"\s*\{"):
            term = self._group(depth + 1)
        else:
            found = self._take(rf"\s*({number})")
            return Dice((), _whole(found[1])) if found else None
        if term is None:
            return None
        dice = make_dice([term])
        while found := self._take(_MODIFIER):
            dice = dice.modified(self._modifier(found, term))
        return dice

    def _like_dice(self, found: re.Match[str]) -> Term:
        count = _whole(found["count"] or "1")
        faces = tuple(map(int, found["own"].split(","))) if found["own"] else () if found["sides"] else FUDGE
        sides = len(faces) or (100 if found["sides"] == "%" else _whole(found["sides"]))
        if not count or not sides:
            raise _refusal(self._whole, "a roll needs at least one die, with at least one side", _FORMS)
        return Term(count, sides, bool(found["open"]), own_faces(faces))

    def _group(self, depth: int) -> Group | None:
        if depth > limits.DICE_TERMS:
            raise HousebookError("limit", f"Groups of dice can be nested {limits.DICE_TERMS} deep.")
        parts = []
        while (part := self.sum(depth)) and (after := self._take(r"\s*([,}])")):
            parts.append(part)
            if after[1] == "}":
                return Group(tuple(parts))
        return None

    def _modifier(self, found: re.Match[str], term: Term | Group) -> Modifier | Counting:
        if word := (found["keep"] or "").lower():
            count = int(found["count"] or 1)
            if word == "d" and count >= term.size:
                raise _refusal(
                    self._whole, f'"{found[0]}" would drop every die', "To add more dice, put + between."
                )
            return Keep(word in ("k", "kh", "dh"), count, word.startswith("d"))
        if found["bound"]:
            return Bound(found["bound"].lower() == "min", int(found["face"]))
        if found["counted"]:
            return Counting(
                _showing(found["counted"]), _showing(found["deducted"]) if found["deducted"] else None
            )
        word = found["again"].lower()
        if word.startswith("r"):
            return Reroll(_showing(found["on"] or "1"), once=word == "r")
        highest = max(term.faces) if isinstance(term, Term) else 0
        return Explode(_showing(found["on"] or str(highest)), once=word == "xo")


def _showing(test: str) -> Showing:
    face = int(test.lstrip("<>="))
    match test.rstrip("-0123456789"):
        case "<":
            return Showing("<=", face - 1)
        case ">":
            return Showing(">=", face + 1)
        case sign:
            return Showing(sign or "=", face)


def _whole(digits: str) -> int:
    return int(digits.replace(",", ""))


def _not_understood(text: str, rest: str, rest_before_unit: str, units: Mapping[str, Unit]) -> HousebookError:
    if rest_before_unit.lower() == "x" and (sides := re.findall(r"d([0-9]+)", text, re.IGNORECASE)):
        either = f"To multiply, give the number, as in x10. To explode, give the face, as in x={sides[-1]}."
        return _refusal(text, 'the "x" at its end could multiply the dice or explode them', either)
    spellings = listing(sorted({each.spelling for each in units.values()}))
    forms = f"{_FORMS} They may end in {spellings}" if units else _FORMS
    # Name a whole word, though its first letters may have passed for a modifier.
    word = re.search(r"[^\W\d]{1,20}$", text[: len(text) - len(rest)])
    rest = word[0] + rest if word and rest[:1].isalpha() else rest
    return _refusal(text, f'"{shorten(rest)}" is not understood' if text else "it is empty", forms)


def _refusal(text: str, reason: str, suggestion: str) -> HousebookError:
    return HousebookError(
        "bad-dice", f'"{shorten(text)}" cannot be read as dice: {reason}.', suggestion=suggestion
    )
