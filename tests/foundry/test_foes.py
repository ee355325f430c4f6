"""The catalogue's combatants are the GM's."""

import pytest

from foundry.play import ASK

NOT_YOURS = "Only the GM can take a combatant from the catalogue."


def asked(seat, service, **params):
    return seat.evaluate(f"{ASK}('{service}', argument).catch((error) => error.message)", params)


def found(seat, **search):
    answer = asked(seat, "catalog", **search)
    assert answer["total"] == len(answer["entries"])
    return [entry["name"] for entry in answer["entries"]]


@pytest.mark.parametrize(
    "search",
    [{"record": "combatant", "query": "Gargoyle"}, {"query": "Gargoyle"}, {"name": "gargoyle"}],
    ids=str,
)
def test_a_player_finds_no_foes(gm, ana, search):
    assert "Gargoyle" in found(gm, **search)
    assert "Gargoyle" not in found(ana, **search)


def test_a_player_finds_gear_and_the_entries_of_their_own_tokens(table, ana, ben):
    table.actor("Mount", owner="ana")
    state = {"version": 1, "records": [{"record": "combatant", "values": {"from": "cs samas"}}]}
    delta = {"flags": {"housebook": {"state": state | {"gear": [], "receipts": []}}}}
    table.token("Suit", of="Mount", token={"delta": delta})
    assert found(ana, record="combatant", query="") == ["CS SAMAS"]
    assert found(ben, record="combatant", query="") == []
    assert "Colt .45" in found(ben, record="weapon", query="Colt")
    assert (
        asked(ana, "make", action="spawn", inputs={"entry": "CS SAMAS"})["results"]["combatant"]["sdc"]
        == 1250
    )


@pytest.mark.parametrize("name", ["Gargoyle", "Gargoil"])
def test_no_other_call_reads_or_corrects_a_foes_name(ana, name):
    for entry in (name, {"from": name}, [name]):
        for service in ("make", "form"):
            assert asked(ana, service, action="spawn", inputs={"entry": entry}) == NOT_YOURS
    for service in ("faultIn", "hiddenIn"):
        assert asked(ana, service, record="combatant", values={"from": name}) == NOT_YOURS
    for inputs in ({"Entry": name}, {"entry.from": name}, {"entry": {"From": name}}):
        assert asked(ana, "make", action="spawn", inputs=inputs).startswith("The rules have no")
    run = "game.modules.get('housebook').api.run('spawn', {entry: argument})"
    assert ana.evaluate(run, name) is None
    assert ana.notices.all_inner_texts() == [NOT_YOURS]


def test_the_packs_examples_are_not_sent_to_players(ana):
    assert {str(action["sample"]) for action in asked(ana, "describe")["actions"]} == {"{}"}
