"""JSON-RPC 2.0: calls in, replies out."""

import codecs
import json
import re
from collections import Counter
from itertools import accumulate
from typing import Any, Literal

import msgspec

from housebook import HousebookError
from housebook.service.wording import given_twice
from housebook.words import shorten
from housebook_bridge import limits

PROTOCOL = 1

_ERROR_NUMBERS = {
    "bad-json": -32700,
    "bad-message": -32600,
    "unknown-method": -32601,
    "bad-params": -32602,
    "internal": -32603,
}
_USERS_MISTAKE = -32000

_ALL_BUT_BRACKETS = re.compile(rb'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)

CallId = str | int | float | None


class Call(msgspec.Struct):
    jsonrpc: Literal["2.0"]
    method: str
    id: CallId | msgspec.UnsetType = msgspec.UNSET
    params: Any = None


def read_json(message: bytes) -> Any:
    if _is_too_deep(message):
        raise HousebookError("bad-json", f"The message is nested more than {limits.MESSAGE_DEPTH} deep.")
    try:
        return msgspec.json.decode(message.removeprefix(codecs.BOM_UTF8))
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise HousebookError("bad-json", f"The message cannot be read. {error}.") from error


def _is_too_deep(message: bytes) -> bool:
    """Asked before decoding, which recurses, and can overrun a small stack before Python notices."""
    if message.count(b"{") + message.count(b"[") <= limits.MESSAGE_DEPTH:
        return False
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub(b"", message))
    return max(depths, default=0) > limits.MESSAGE_DEPTH


def refuse_repeated_keys(message: bytes) -> None:
    """For a message that `read_json` has read, which keeps a key's last value in silence."""
    json.loads(message, object_pairs_hook=_refuse_repeats)


def _refuse_repeats(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        raise given_twice(shorten(Counter(key for key, _ in pairs).most_common(1)[0][0]))


def as_call(value: object) -> Call:
    try:
        return msgspec.convert(value, Call)
    except msgspec.ValidationError as error:
        raise HousebookError("bad-message", f"The message is not one JSON-RPC 2.0 call. {error}.") from error


def id_of(value: object) -> CallId:
    """Even a malformed call is answered under its own id, so that its sender stops waiting."""
    found = value.get("id") if isinstance(value, dict) else None
    return found if isinstance(found, str | int | float) and not isinstance(found, bool) else None


def success(call_id: CallId, result: object) -> bytes:
    return msgspec.json.encode({"jsonrpc": "2.0", "id": call_id, "result": result})


def failure(call_id: CallId, error: HousebookError) -> bytes:
    number = _ERROR_NUMBERS.get(error.code, _USERS_MISTAKE)
    details = {"code": number, "message": error.message, "data": error.to_json()}
    return msgspec.json.encode({"jsonrpc": "2.0", "id": call_id, "error": details})


def notification(method: str, params: object) -> bytes:
    return msgspec.json.encode({"jsonrpc": "2.0", "method": method, "params": params})
