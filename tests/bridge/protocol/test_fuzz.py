"""Whatever comes in, what goes out is a result or an error that is the sender's."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from housebook_bridge.pairing import NotAdmitted
from support.duel import SURE_HIT, in_memory, message

WORDS = st.sampled_from(
    [
        "from",
        "name",
        "health",
        "charm",
        "target",
        "guard",
        "weapon",
        "aim_roll@2",
        "Sabre",
        "parry",
        "2D6",
        "1/0",
    ]
)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | WORDS
VALUES = st.recursive(
    SCALARS,
    lambda part: st.lists(part, max_size=3) | st.dictionaries(WORDS | st.text(max_size=3), part, max_size=3),
    max_leaves=6,
)
REQUEST = {
    **SURE_HIT,
    "inputs": {
        "weapon": {"from": "Longbow", "damage": "2D4"},
        "target": [{"health": 5, "charm": {"power": 1}}],
        "guard": [None],
        "distance": 3,
    },
    "options": {"edge": 1},
    "seed": 3,
}
CALLS = {
    **dict.fromkeys(("preview", "form", "questions"), REQUEST),
    "resolve": {**REQUEST, "key": None},
    "odds": {**REQUEST, "of": ["damage"]},
    "catalog": {"query": "sabre", "record": "weapon", "limit": 3},
    "match": {"name": "senora", "among": ["Señora"]},
    "history": {"limit": 1, "before": 9, "key": None},
}


@pytest.fixture(scope="module")
def wire(tmp_path_factory):
    with in_memory(tmp_path_factory.mktemp("fuzz")) as joined:
        yield joined


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


def assert_well_answered(reply):
    assert reply["jsonrpc"] == "2.0"
    assert ("result" in reply) != ("error" in reply)
    assert reply.get("error", {}).get("code") != -32603


@pytest.mark.parametrize("method", CALLS)
@settings(max_examples=150)
@given(data=st.data(), value=VALUES)
def test_a_good_call_with_one_part_replaced(wire, method, data, value):
    params = copy.deepcopy(CALLS[method])
    places = list(places_in(params))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = value
    assert_well_answered(wire.send(message(method, params)))


@pytest.mark.parametrize("method", CALLS)
def test_the_calls_are_good_to_begin_with(wire, method):
    assert "result" in wire.send(message(method, CALLS[method]))


@given(place=st.integers(0, 300), cut=st.integers(0, 9), noise=st.binary(max_size=6))
def test_a_garbled_message(wire, place, cut, noise):
    good = message("preview", REQUEST)
    reply = wire.send(good[:place] + noise + good[place + cut :])
    if reply is not None:
        assert_well_answered(reply)


@given(
    st.binary()
    | st.fixed_dictionaries({"protocol": st.just(1) | VALUES}, optional={"token": VALUES, "code": VALUES})
)
def test_nothing_but_the_secret_admits(wire, first):
    with pytest.raises(NotAdmitted):
        wire.stranger().receive(first if isinstance(first, bytes) else message("hello", first))
