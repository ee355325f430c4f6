"""A chat from version 1.0. Vex hits Grunt for 15, for 9 (discarded), for 4 (waiting), and for the 9 again.

Then Vex hits Kane for 5 and 7. Those were applied the wrong way round, the 5 with figures that no rule gave.
"""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from foundry.play import confirm, settle

SAMPLE = json.loads((Path(__file__).parents[1] / "released/1/cards.json").read_text("utf-8"))
CALL = '(await import("/modules/housebook/link/connection.mjs")).callBridge'


@pytest.fixture
def gm(solo):
    for request in SAMPLE["requests"]:
        solo.evaluate(f"{CALL}('resolve', argument)", request)
    for uuid, source in json.loads(json.dumps(SAMPLE["documents"])).items():
        solo.table.server.put(uuid, source)
    expect(solo.cards).to_have_count(6)
    return solo


def test_they_apply_and_undo_in_their_order(gm):
    first, _, waiting, again = (gm.cards.nth(place) for place in range(4))
    confirm(gm, waiting, "Apply", "Grunt: HP 26 → 22")
    assert gm.table.stats("Grunt") == {"hp": 22, "sdc": 0}
    confirm(gm, first, "Undo")
    assert gm.table.stats("Grunt") == {"hp": 30, "sdc": 7}
    expect(again).to_contain_text("SDC 20 → 11")
    settle(again, "Undo", "undone")
    assert gm.table.stats("Grunt") == {"hp": 30, "sdc": 16}
    assert gm.table.state("Vex")["gear"][0]["values"]["rounds_left"] == 6


def test_those_applied_out_of_order_are_undone_as_they_were_applied(gm):
    for place, left in ((4, 33), (5, 40)):
        settle(gm.cards.nth(place), "Undo", "undone")
        assert gm.table.stats("Kane")["sdc"] == left
