"""A tiny pack for the bridge's tests, and a bridge over it with no sockets."""

import json
import shutil
from contextlib import closing, contextmanager
from pathlib import Path

from housebook_bridge.journal import Journal
from housebook_bridge.pairing import Pairing
from housebook_bridge.protocol.methods import Methods
from housebook_bridge.protocol.session import Later, Session
from housebook_bridge.reload import LiveRules
from housebook_bridge.worker import Workers
from support.bridge import TOKEN, CallFailed

DUEL = Path(__file__).parents[1] / "released" / "1" / "bridge" / "duel"
STRIKE = {"action": "strike", "inputs": {"weapon": "Sabre", "target": {"name": "Ann", "health": 20}}}
SURE_HIT = {**STRIKE, "dice": {"aim_roll": 15, "damage_roll": [3, 4]}}
HEAVY_BLOWS = "\nin strike\nrule heavy_blows\n  add 2 to damage\n"


def copy_of_duel(parent):
    return shutil.copytree(DUEL, parent / "duel")


def append(file, text):
    with file.open("a", encoding="utf-8") as stream:
        stream.write(text)


def message(method, params=None, number=1):
    return json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params or {}}).encode()


@contextmanager
def in_memory(data, pack=DUEL):
    with closing(Journal.to_write(data / "journal.sqlite")) as journal, closing(Workers.idle()) as workers:
        yield Wire(Methods(LiveRules(pack), journal, workers, data), journal)


class Wire:
    """A client joined straight to a session that has admitted it."""

    def __init__(self, methods, journal):
        self.methods, self.journal, self.codes = methods, journal, []
        self.pairing = Pairing(TOKEN, self.codes.append)
        self.session = self.stranger()
        self.call("hello", protocol=1, token=TOKEN)

    def stranger(self, is_workbench=True):
        return Session(self.methods, self.pairing, is_workbench)

    def send(self, content):
        reply = self.session.receive(content)
        return reply and json.loads(reply.reply() if isinstance(reply, Later) else reply)

    def call(self, method, /, **params):
        reply = self.send(message(method, params))
        if "error" in reply:
            raise CallFailed(reply["error"])
        return reply["result"]

    def fault(self, method, /, **params):
        return self.send(message(method, params))["error"]["data"]


def shaped_like(expected, actual):
    """`actual`, less the keys that `expected` does not have."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: shaped_like(value, actual[key]) for key, value in expected.items() if key in actual}
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        return [shaped_like(*pair) for pair in zip(expected, actual, strict=True)]
    return actual
