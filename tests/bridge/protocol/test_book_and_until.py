import pytest

from support.bridge import CallFailed
from support.duel import SURE_HIT, copy_of_duel, in_memory
from support.packs import write_pack


def test_the_book_is_the_players_unless_asked_and_times_is_bounded(tmp_path):
    secret = 'in strike\nfact doom = 1 "The sky falls." marked secret'
    house = write_pack(copy_of_duel(tmp_path).parent, "house", secret, ["duel"])
    with in_memory(tmp_path, house) as client:
        books = [client.call("book"), client.call("book", gm=True)]
        assert [any("sky falls" in x["html"] for x in each["parts"]) for each in books] == [False, True]
        assert client.call("odds", **SURE_HIT, until="hit", charts=True)["charts"]["times"]["headline"] == "1"
        for wrong in ({"times": 3}, {"until": "hit", "times": 0}, {"until": "hit", "times": 1001}):
            with pytest.raises(CallFailed) as caught:
                client.call("odds", **SURE_HIT, **wrong)
            assert caught.value.data["path"] == "times"
