import pytest

from support.bridge import Bridge, CallFailed, Client
from support.duel import HEAVY_BLOWS, SURE_HIT, copy_of_duel, in_memory
from support.packs import write_pack

EXAMPLE = 'example "A blow" given weapon = "Sabre", target.health = 20 dice aim_roll = 1 expect not hit\n'
DRAFT = {"main.rules": f"{HEAVY_BLOWS}input lucky: yes/no = no shown when no\n{EXAMPLE}"}


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    return write_pack(copy_of_duel(tmp_path_factory.mktemp("drafts")).parent, "house", "# old", ["duel"])


@pytest.fixture(scope="module")
def bridge(house):
    with Bridge(house, house.parent / "data") as started:
        yield started


def fault(client, method, **params):
    with pytest.raises(CallFailed) as caught:
        client.call(method, **params)
    return caught.value.data


def saving(client, text):
    [old] = [each for each in client.call("files")["files"] if each["file"] == "main.rules"]
    return {"main.rules": {"text": text, "version": old["version"]}}


def test_questions_follow_a_draft_and_the_table_does_not(bridge):
    with bridge.client() as client:
        odds = client.send("odds", **SURE_HIT, of=["damage"], draft=DRAFT)
        assert client.call("preview", **SURE_HIT, draft=DRAFT)["facts"]["damage"] == 9
        assert client.call("resolve", **SURE_HIT)["facts"]["damage"] == 7
        assert client.result(odds)["of"] == {"damage": {"9": "1"}}
        assert "lucky" in client.call("form", **SURE_HIT, draft=DRAFT)["hidden"]
        assert client.call("describe", draft=DRAFT)["digest"] != client.call("describe")["digest"]
        spoon = {"catalog/a.yaml": "type: weapon\nentries:\n- {name: Spoon, damage: 1D4}"}
        assert [client.call("catalog", name="spoon", draft=each)["total"] for each in (spoon, {})] == [1, 0]
        assert fault(client, "preview", **SURE_HIT, draft={"main.rules": "rule"})["diagnostics"]
        assert fault(client, "preview", **SURE_HIT, draft=["main.rules"])["code"] == "bad-params"
        assert fault(client, "resolve", **SURE_HIT, draft=DRAFT)


def test_a_long_question_reports_its_progress_and_can_be_cancelled(bridge):
    with bridge.client() as client:
        asked, unwanted = (client.send("impact", draft=DRAFT) for _ in range(2))
        assert client.call("cancel", id=unwanted) == {"cancelled": True}
        with pytest.raises(CallFailed, match="cancelled"):
            client.result(unwanted)
        assert client.notification()["params"]["id"] == asked
        assert ("damage", ["2", "2"]) in [
            (x["name"], x.get("by")) for x in client.result(asked)["differences"]
        ]
        assert client.call("cancel", id=asked) == {"cancelled": False}


def test_impact_tries_what_was_played_under_this_pack(tmp_path):
    def differences(wire):
        return {each["name"] for each in wire.call("impact", draft=rule)["differences"]}

    rule = {"main.rules": "in strike rule giants when target.health > 500 add 1 to damage"}
    house = write_pack(copy_of_duel(tmp_path).parent, "house", "", ["duel"])
    giant = {"action": "strike", "inputs": {"weapon": "Sabre", "target": {"health": 900}}}
    with in_memory(tmp_path) as another_pack, in_memory(tmp_path, house) as wire:
        another_pack.call("resolve", **giant)
        assert differences(wire) == set()
        wire.call("resolve", **giant)
        assert differences(wire) == {"damage", "target.health"}


def test_a_recipe_is_a_draft_that_loads(tmp_path):
    with in_memory(tmp_path, write_pack(tmp_path, "house", "", ["palladium"])) as wire:
        [first, *_] = wire.call("recipes")["recipes"]
        checked = wire.call("check", draft={f"{first['name']}.rules": first["text"]})
    assert (checked["loads"], checked["diagnostics"]) == (True, [])


def test_only_the_workbench_with_the_token_may_save(bridge, house):
    for origin in ("http://127.0.0.1:30000", f"http://game.example:{bridge.port}", "null", None):
        with bridge.client(origin=origin) as client:
            assert fault(client, "save", files=saving(client, "# new"))["code"] == "forbidden"
    with Client(bridge.url, origin=bridge.http) as stranger, pytest.raises(Exception, match="4001"):
        stranger.call("save", files={"new.rules": {"text": "# new", "version": None}})
    assert {path.name: path.read_text() for path in house.glob("*.rules")} == {"main.rules": "# old"}


def test_a_save_comes_into_play_and_what_it_replaced_is_kept(bridge, house):
    with bridge.client(origin=bridge.http) as client:
        assert fault(client, "save", files=saving(client, "rule"))["code"] == "has-mistakes"
        (blocker := house.parent / "data/earlier").write_text("")
        assert fault(client, "save", files=saving(client, "# new"))["code"] == "unwritable-file"
        blocker.unlink()

        other_file, stale = {"more.rules": "# more"}, saving(client, "# stale")
        assert client.call("preview", **SURE_HIT, draft=other_file)["facts"]["damage"] == 7
        client.call("save", files=saving(client, HEAVY_BLOWS))
        assert client.notification()["method"] == "rules_changed"
        assert client.call("resolve", **SURE_HIT)["facts"]["damage"] == 9
        assert client.call("preview", **SURE_HIT, draft=other_file)["facts"]["damage"] == 9
        assert fault(client, "save", files=stale)["files"] == ["main.rules"]
        assert [each["files"] for each in client.call("earlier")["saves"]] == [{"main.rules": "# old"}]

        client.call("save", files=saving(client, ""))
        assert "held-back" not in [each["code"] for each in client.notification()["params"]["news"]]
        assert client.call("resolve", **SURE_HIT)["facts"]["damage"] == 7
