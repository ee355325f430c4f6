from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from housebook.odds.answer import Distribution
from housebook.service.charts import chart
from support.duel import STRIKE, in_memory


def odds(weights):
    total = sum(weights.values())
    return Distribution({value: Fraction(weight, total) for value, weight in weights.items()}, Fraction())


def compared(now, before):
    return chart(odds(now), chart(odds(before), {})["chances"])


def test_impossible_values_keep_their_room_on_a_scale():
    chances = dict.fromkeys([0, *range(40, 100, 10)], Fraction(1, 7))
    bars = chart(Distribution(chances, Fraction()), {})["bars"]
    assert [each["label"] for each in bars] == [str(each) for each in range(0, 100, 10)]
    assert [each["now"] for each in bars[1:4]] == [0, 0, 0]


def test_yes_or_no_is_one_bar():
    drawn = compared({False: 9, True: 11}, {False: 2, True: 1})
    assert (drawn["kind"], drawn["headline"], drawn["was"]) == ("yes_no", "55%", "33.3%")
    assert drawn["bars"] == [
        {"label": "yes", "now": 0.55, "before": pytest.approx(1 / 3), "text": "55%", "was": "33.3%"}
    ]


def test_a_value_that_only_one_side_has_gets_a_bar():
    drawn = compared({"out_cold": 1, None: 9999}, {"ok": 1})
    assert (drawn["kind"], drawn["headline"]) == ("values", None)
    assert [(bar["label"], bar["text"], bar["was"]) for bar in drawn["bars"]] == [
        ("nothing", ">99.9%", "0%"),
        ("out cold", "<0.1%", "0%"),
        ("ok", "0%", "100%"),
    ]


def test_numbers_lead_with_their_mean():
    drawn = compared({1000: 1, 2000: 1}, {Fraction(1, 2): 1})
    assert (drawn["headline"], drawn["was"]) == ("1,500", "0.5")
    assert [bar["label"] for bar in drawn["bars"]] == ["1/2", "1000", "2000"]


@pytest.mark.parametrize("before", [{"ok": 1}, {True: 1}, dict.fromkeys(range(5000), 1)])
def test_earlier_odds_of_another_kind_or_too_long_to_send_are_not_drawn(before):
    assert compared({1: 1, 2: 1}, before) == chart(odds({1: 1, 2: 1}), {})


weights = st.dictionaries(st.integers(-50, 500), st.integers(1, 1000), min_size=1, max_size=120)


@settings(max_examples=30)
@given(weights, weights)
def test_both_sides_are_drawn_whole_on_one_scale(now, before):
    bars = compared(now, before)["bars"]
    assert [sum(bar[side] for bar in bars) for side in ("now", "before")] == pytest.approx([1, 1])


def test_the_protocol_draws_only_when_asked(tmp_path):
    with in_memory(tmp_path) as wire:
        assert "charts" not in wire.call("odds", **STRIKE)
        first = wire.call("odds", charts=True, **STRIKE)["charts"]
        before = {name: each["chances"] for name, each in first.items()}
        second = wire.call("odds", charts=True, before=before, **STRIKE)["charts"]
        assert wire.fault("odds", charts=True, before={"hit": {"yes": 2}}, **STRIKE)["code"] == "bad-params"
    assert (first["hit"]["headline"], first["hit"]["bars"][0]["before"]) == ("70%", None)
    assert {bar["was"] for each in second.values() for bar in each["bars"]} == {None}
    assert second["hit"]["bars"][0]["before"] == pytest.approx(0.7)
