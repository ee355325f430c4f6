"""The bridge is killed, again and again, while clients have calls in flight."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from websockets import ConnectionClosed

from housebook_bridge.journal import Journal
from support.bridge import Bridge
from support.duel import DUEL, STRIKE

CLIENTS, IN_FLIGHT = 4, 8


class Attacker:
    """Its requests have no seed, so a key that resolved twice would give two different records."""

    def __init__(self, name):
        self.new_keys = (f"{name}-{number}" for number in itertools.count())
        self.answered, self.unanswered = {}, []

    def attack_until_cut_off(self, client, progress):
        with client, suppress(ConnectionClosed):
            while True:
                self.unanswered += itertools.islice(self.new_keys, IN_FLIGHT - len(self.unanswered))
                self.settle(client, progress)

    def settle(self, client, progress):
        for key, number in [(key, client.send("resolve", key=key, **STRIKE)) for key in self.unanswered]:
            self.answered[key] = client.result(number)
            self.unanswered.remove(key)
            progress.release()


def journalled(data):
    with closing(Journal.to_read(data / "journal.sqlite")) as journal:
        entries = [entry.to_json() for entry in journal.oldest_first()]
    assert len({entry["key"] for entry in entries}) == len(entries)
    return {entry["key"]: entry["record"] for entry in entries}


def test_every_answered_record_is_kept_and_no_key_resolves_twice(tmp_path):
    attackers, kept = [Attacker(name) for name in range(CLIENTS)], {}
    for answers_before_the_kill in (1, 40, 83, 7, 20):
        progress = threading.Semaphore(0)
        with ThreadPoolExecutor(CLIENTS) as pool, Bridge(DUEL, tmp_path) as bridge:
            clients = [bridge.client() for _ in attackers]
            runs = [pool.submit(each.attack_until_cut_off, clients.pop(), progress) for each in attackers]
            assert all(progress.acquire(timeout=30) for _ in range(answers_before_the_kill))
        for run in runs:
            run.result()
        kept, kept_before = journalled(tmp_path), kept
        assert all(kept.get(key) == record for each in attackers for key, record in each.answered.items())
        assert all(kept.get(key) == record for key, record in kept_before.items())

    with Bridge(DUEL, tmp_path) as bridge, bridge.client() as client:
        for each in attackers:
            each.settle(client, progress)
        assert all(client.call("resolve", key=key, **STRIKE) == record for key, record in kept.items())
    assert journalled(tmp_path) == {
        key: record for each in attackers for key, record in each.answered.items()
    }
