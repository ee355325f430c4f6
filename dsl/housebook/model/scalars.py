"""Numbers, yes/no values and text, as requests, catalogues and character sheets give them."""

import math
import re
import unicodedata
from fractions import Fraction
from typing import Any

from housebook import limits
from housebook.errors import HousebookError
from housebook.model.types import Number, Type
from housebook.words import shorten

_NUMBER = re.compile(r"[-+]?((\d{1,30}(\.\d{0,30})?|\.\d{1,30})([eE][-+]?\d{1,3})?|\d{1,30}/0*[1-9]\d{0,30})")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3}){1,8}")
_DOTTED_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}\.000")
_YES_NO = {
    "yes": True,
    "true": True,
    "on": True,
    "1": True,
    "no": False,
    "false": False,
    "off": False,
    "0": False,
}


def quoted(data: Any) -> str:
    if isinstance(data, dict | list):
        return "a list" if isinstance(data, list) else "a set of fields"
    if data is None or isinstance(data, bool):
        return {None: "nothing", True: "yes", False: "no"}[data]
    if isinstance(data, int) and abs(data) > limits.NUMBER:
        return "so large a number"
    return f'"{shorten(data)}"' if isinstance(data, str) else shorten(str(data))


def wrong_type(data: Any, wanted: Type, path: str, suggestion: str | None = None) -> HousebookError:
    return HousebookError(
        "wrong-type", f"{path} must be {wanted}, not {quoted(data)}.", path=path, suggestion=suggestion
    )


def read_number(data: Any, wanted: Type, path: str) -> Number:
    number = data if type(data) is int else _exact(data, wanted, path)
    if not -limits.NUMBER <= number <= limits.NUMBER or number.denominator > limits.NUMBER:
        raise HousebookError("limit", f"{path} is too large, or has too many decimals.", path=path)
    if not wanted.allows(number):
        raise HousebookError(
            "out-of-range", f"{path} must be {wanted.range_in_words()}, not {number}.", path=path
        )
    return number


def _exact(data: Any, wanted: Type, path: str) -> Number:
    if isinstance(data, str):
        number = _from_text(data, wanted, path)
    elif isinstance(data, Fraction) or (isinstance(data, float) and math.isfinite(data)):
        number = Fraction(str(data))
    else:
        raise wrong_type(data, wanted, path)
    if number.denominator == 1:
        return number.numerator
    if wanted.kind == "whole":
        raise wrong_type(data, wanted, path)
    return number


def _from_text(data: str, wanted: Type, path: str) -> Number:
    if data.isdecimal() and len(data) <= 30:
        return int(data)
    text = re.sub(r"^([-+])\s+", r"\1", data.strip().replace("−", "-").replace("–", "-"))
    # 1,500 cannot be a decimal where a whole number is wanted, nor can 1,500,000 anywhere.
    if _GROUPED.fullmatch(text) and (wanted.kind == "whole" or text.count(",") > 1):
        text = text.replace(",", "")
    if _DOTTED_THOUSANDS.fullmatch(text):
        either = f"Write {text.replace('.', '')} or {text[:-4]}, whichever is meant."
        raise HousebookError(
            "wrong-type", f"{path} is {text}, which can be read two ways.", path=path, suggestion=either
        )
    if not _NUMBER.fullmatch(text):
        comma = "Write it with no comma: 1500 for thousands, 1.5 for a decimal." if "," in text else None
        raise wrong_type(data, wanted, path, comma)
    return Fraction(text)


def read_yes_no(data: Any, wanted: Type, path: str) -> bool:
    if isinstance(data, bool):
        return data
    is_plain = isinstance(data, str) or (type(data) is int and data in (0, 1))
    if not is_plain or (answer := _YES_NO.get(str(data).strip().casefold())) is None:
        raise wrong_type(data, wanted, path)
    return answer


def read_text(data: Any, wanted: Type, path: str) -> str:
    if type(data) is int and abs(data) <= limits.NUMBER:
        return str(data)
    if not isinstance(data, str):
        raise wrong_type(data, wanted, path)
    if len(data) > limits.TEXT_LENGTH:
        raise HousebookError("limit", f"{path} is over {limits.TEXT_LENGTH:,} characters long.", path=path)
    return data if data.isascii() else unicodedata.normalize("NFC", data.encode(errors="replace").decode())
