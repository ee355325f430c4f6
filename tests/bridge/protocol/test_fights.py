import pytest

from support.bridge import Bridge, CallFailed
from support.duel import in_memory
from support.fights import DUEL, duellist

SIDES = {"Red": [duellist("Quick", quickness=10)], "Blue": [duellist("Slow", skill=2)]}


def test_a_round_is_opened_and_played_from_stats_alone(tmp_path):
    seats = [
        {"id": "slow", "stats": {}},
        {"id": "down", "stats": {"lives": 0, "quickness": 30}},
        {"id": "faulty", "stats": {"skil": 1}},
        {"id": "quick", "stats": {"quickness": 10, "moves": 2}, "passed": True},
    ]
    with in_memory(tmp_path, DUEL) as wire:
        assert wire.call("describe")["turns"]["opened_by"] == {"action": "ready", "input": "target"}
        assert wire.call("turn", combatants=seats, seed=1, round=1)["next"] is None

        found = wire.call("turn", combatants=seats, seed=1, round=1, open=True)
        assert (found["next"], found["order"]) == ("quick", ["quick", "slow"])
        assert [each["left"] for each in found["combatants"]] == [1, 0, None, 2]
        assert found["combatants"][2]["problem"]["code"] == "unknown-field"
        assert [each["id"] for each in found["opened"]] == ["slow", "quick"]
        record = found["opened"][0]["record"]
        again = wire.call("resolve", **{key: record[key] for key in ("action", "inputs", "options", "seed")})
        assert again["changes"] == record["changes"]

        ready = [{**each, "stats": {"moves_left": 1}} for each in (seats[0], seats[3])]
        assert wire.call("turn", combatants=ready, seed=1, round=1)["order"] == ["slow"]
        assert wire.fault("turn", combatants=ready * 2, seed=1, round=1)["code"] == "bad-params"


def test_a_pack_without_turns_says_so(wire):
    assert wire.call("describe")["turns"] is None
    assert wire.fault("turn", combatants=[], seed=1, round=1)["code"] == "no-turns"


def test_a_long_fight_delays_nothing_and_can_be_cancelled(tmp_path):
    with Bridge(DUEL, tmp_path) as bridge, bridge.client() as client:
        endless = client.send("fight", sides=SIDES, trials=10_000_000)
        assert client.notification()["params"] == {"id": endless, "report": [1, 10_000_000]}
        lunge = {"action": "lunge", "inputs": {"attacker": {}, "target": {}}}
        assert "hit" in client.call("resolve", **lunge)["facts"]
        assert client.call("odds", **lunge)["of"]["hit"]["true"] == "1/2"
        assert client.call("cancel", id=endless) == {"cancelled": True}
        with pytest.raises(CallFailed, match="cancelled"):
            client.result(endless)

        shown = client.call("fight", sides=SIDES, seed=4, show=True)
        assert client.call("fight", sides=SIDES, seed=4, trials=1)["wins"][shown["winner"]] == 1
        with pytest.raises(CallFailed, match="lung"):
            client.call("fight", sides=SIDES | {"Blue": [duellist("Slow", "lung")]})
