import json

import msgspec
import pytest

from housebook_bridge.pairing import NotAdmitted
from support.bridge import TOKEN
from support.duel import STRIKE, message


@pytest.mark.parametrize(
    ("first", "word"),
    [
        (b"", "hello"),
        (b"\xff\xfe", "hello"),
        (message("describe"), "hello"),
        (message("resolve", {**STRIKE, "token": TOKEN}), "hello"),
        (message("hello", [1, TOKEN]), "hello"),
        (message("hello", {"protocol": 2, "token": TOKEN}), "protocol"),
        (message("hello", {"token": TOKEN}), "protocol"),
        (message("hello", {"protocol": 1}), "token"),
        (message("hello", {"protocol": 1, "token": TOKEN + "é"}), "token"),
        (message("hello", {"protocol": 1, "token": [TOKEN]}), "token"),
        (message("hello", {"protocol": 1, "code": TOKEN}), "code"),
    ],
)
def test_a_stranger_gets_nothing_but_a_reason(wire, first, word):
    session = wire.stranger()
    with pytest.raises(NotAdmitted, match=f"^{word}: ") as caught:
        session.receive(first)
    assert not session.admitted
    assert len(str(caught.value).encode()) <= 123


def test_only_a_code_is_answered_with_the_token(wire):
    wire.pairing.renew_code()
    by_code = wire.stranger().receive(message("hello", {"protocol": 1, "code": wire.codes[-1]}))
    by_token = wire.stranger().receive(message("hello", {"protocol": 1, "token": TOKEN}))
    assert json.loads(by_code)["result"] == json.loads(by_token)["result"] | {"token": TOKEN}
    assert TOKEN.encode() not in by_token


@pytest.mark.parametrize(
    ("content", "number", "code", "answered_as"),
    [
        (b"{", -32700, "bad-json", None),
        (b'"\xff"', -32700, "bad-json", None),
        (b'"\\ud800"', -32700, "bad-json", None),
        (b"1e999", -32700, "bad-json", None),
        (b"9" * 5000, -32700, "bad-json", None),
        (b"[" * 40 + b"]" * 40, -32700, "bad-json", None),
        (b"[" * 200_000, -32700, "bad-json", None),
        (b"[" + message("describe") + b"]", -32600, "bad-message", None),
        (b'{"id": 4, "method": "describe"}', -32600, "bad-message", 4),
        (b'{"jsonrpc": "2.0", "id": {}, "method": "describe"}', -32600, "bad-message", None),
        (message("reslove", number="a"), -32601, "unknown-method", "a"),
        (message("history", [5]), -32602, "bad-params", 1),
        (message("history", {"limit": 201}), -32602, "bad-params", 1),
        (message("catalog", {"qeury": "sabre"}), -32602, "bad-params", 1),
        (message("resolve", {**STRIKE, "key": ""}), -32602, "bad-params", 1),
        (message("preview", {"action": "strik"}), -32000, "unknown-action", 1),
        (message("resolve", STRIKE).replace(b'"name"', b'"health": 3, "name"'), -32000, "duplicate-key", 1),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_message_gets_an_error_and_the_session_lives_on(wire, content, number, code, answered_as):
    reply = wire.send(content)
    assert (reply["error"]["code"], reply["error"]["data"]["code"], reply["id"]) == (
        number,
        code,
        answered_as,
    )
    assert wire.call("history") == {"entries": []}


def test_a_byte_order_mark_and_numbers_as_text_change_nothing(wire):
    assert wire.send(b"\xef\xbb\xbf" + message("catalog", {"limit": "1"})) == wire.send(
        message("catalog", {"limit": 1})
    )


def test_a_call_without_an_id_does_nothing(wire):
    assert wire.send(json.dumps({"jsonrpc": "2.0", "method": "resolve", "params": STRIKE}).encode()) is None
    assert wire.call("history") == {"entries": []}


def test_a_fault_of_our_own_is_logged_and_not_sent(wire, monkeypatch, caplog):
    monkeypatch.setattr(wire.journal, "latest", lambda *_: 1 / 0)
    error = wire.send(message("history"))["error"]
    assert (error["code"], error["data"]["code"]) == (-32603, "internal")
    assert "ZeroDivisionError" in caplog.text
    assert "division" not in json.dumps(error)


@pytest.mark.parametrize("start", [b"", b'["\\\\",', b'["]]\\"]]",'])
def test_depth_is_checked_before_decoding(wire, monkeypatch, start):
    monkeypatch.setattr(msgspec.json, "decode", lambda _: pytest.fail("It was decoded."))
    assert "nested more than" in wire.send(start + b'[{"a":' * 40_000)["error"]["message"]


def test_brackets_in_text_are_not_nesting(wire):
    assert wire.call("history", key='\\"[{' * 40)["entries"] == []
