import housebook
from support.duel import DUEL, STRIKE, SURE_HIT, in_memory


def test_resolve_gives_the_record_of_the_python_api(wire):
    assert wire.call("resolve", key="k", seed=5, **STRIKE) == housebook.load(DUEL).resolve(seed=5, **STRIKE)


def test_a_repeated_key_gives_the_first_record_even_after_a_restart(tmp_path):
    with in_memory(tmp_path) as wire:
        first = wire.call("resolve", key="k", **STRIKE)
    with in_memory(tmp_path) as wire:
        reordered = dict(reversed(STRIKE["inputs"].items()))
        assert wire.call("resolve", inputs=reordered, action="strike", key="k") == first
        assert len(wire.call("history")["entries"]) == 1


def test_a_key_cannot_serve_another_request(wire):
    wire.call("resolve", key="k", **STRIKE)
    assert wire.fault("resolve", key="k", **SURE_HIT)["code"] == "key-reused"


def test_a_failed_request_names_its_field_and_keeps_its_key(wire):
    fault = wire.fault("resolve", key="k", action="strike", inputs={"target": {"helth": 3}})
    assert (fault["path"], fault["suggestion"]) == ("target.helth", "Did you mean `health`?")
    assert wire.call("resolve", key="k", **SURE_HIT)["facts"]["damage"] == 7


def test_without_a_key_every_call_is_a_new_action(wire):
    assert wire.call("resolve", **STRIKE)["seed"] != wire.call("resolve", **STRIKE)["seed"]
    assert [entry["key"] for entry in wire.call("history")["entries"]] == [None, None]


def test_a_client_cannot_name_other_rules(wire):
    assert "rules" in wire.fault("resolve", rules="rifts-sdc", **STRIKE)["message"]


def test_a_preview_is_not_kept_and_its_seed_gives_the_same_record(wire):
    preview = wire.call("preview", **STRIKE)
    assert wire.call("history") == {"entries": []}
    assert wire.call("resolve", key="k", seed=preview["seed"], **STRIKE) == preview


def test_history_pages_back_and_finds_a_key(wire):
    records = [wire.call("resolve", key=key, **STRIKE) for key in "abc"]
    assert [entry["key"] for entry in wire.call("history", limit=2)["entries"]] == ["c", "b"]
    assert [entry["key"] for entry in wire.call("history", before=2)["entries"]] == ["a"]
    [entry] = wire.call("history", key="b")["entries"]
    assert (entry["request"], entry["record"]) == (STRIKE, records[1])
    assert wire.call("history", key="d") == {"entries": []}


def test_a_retry_may_spell_its_numbers_another_way(wire):
    def request(one, health):
        inputs = {"weapon": "Sabre", "target": [{"health": health}]}
        return {"key": "k", "action": "strike", "inputs": inputs, "seed": one, "dice": {"aim_roll": one}}

    first = wire.call("resolve", **request(1, 12))
    assert wire.call("resolve", **request(1.0, 12.0)) == first
    assert wire.fault("resolve", **request(1, 12.5))["code"] == "key-reused"
    assert wire.fault("resolve", **request(1, 12) | {"dice": {"aim_roll": True}})["code"] == "key-reused"
