from fractions import Fraction

from housebook import HousebookError
from housebook.odds.answer import Answer, Distribution, Round
from housebook.service.differences import differences, outcome_of_odds, outcome_of_record

REFUSED = HousebookError("refused", "No.")


def record(facts, changes=(), messages=()):
    made = {
        "facts": facts,
        "changes": [{"path": path, "before": before, "after": after} for path, before, after in changes],
        "messages": [{"text": text, "rule": rule} for rule, text in messages],
        "follow_ups": [],
    }
    return outcome_of_record(made, ["hit", "damage"])


def chance_to_hit(chance):
    hit = Distribution({False: 1 - Fraction(chance), True: Fraction(chance)}, Fraction())
    return outcome_of_odds(Answer("strike", [Round({"hit": hit}, {})]))


def test_records_differ_in_results_then_fields_then_messages():
    then = record({"damage@2": 3, "aim": 1}, [("target.hp", 9, 6)], [("a", "Ow.")])
    now = record({"damage@2": 0, "aim": 2, "hit": True}, [("target.prone", False, True)])
    assert [(each.kind, each.name, each.then, each.now) for each in differences(then, now)] == [
        ("result", "damage@2", 3, 0),
        ("field", "target.hp", 6, 9),
        ("field", "target.prone", False, True),
        ("messages", "messages", [{"text": "Ow."}], []),
    ]


def test_renaming_a_rule_changes_nothing():
    then, now = ([(one, "Ow."), (other, "Ha.")] for one, other in ("ab", "cd"))
    assert differences(record({}, messages=then), record({}, messages=now[::-1])) == []


def test_odds_differ_by_the_share_that_moves():
    assert [each.size for each in differences(chance_to_hit("1/2"), chance_to_hit("3/4"))] == [Fraction(1, 4)]
    assert differences(chance_to_hit("1/2"), chance_to_hit("1/2")) == []


def test_failing_on_one_side_outweighs_any_other_change():
    [refusal] = differences(chance_to_hit(1), REFUSED)
    assert (refusal.kind, refusal.then, refusal.now["message"]) == ("refusal", None, "No.")
    assert refusal.size > differences(chance_to_hit(1), chance_to_hit(0))[0].size
    assert [each.kind for each in differences(HousebookError("limit", "Big."), record({}))] == ["error"]
    assert differences(REFUSED, REFUSED) == []


def test_failing_in_another_way_is_a_difference():
    assert [each.kind for each in differences(REFUSED, HousebookError("limit", "Big."))] == ["error"]
    assert [each.kind for each in differences(REFUSED, HousebookError("refused", "Never."))] == ["refusal"]


def test_another_duration_is_a_difference():
    def dazed(lasts):
        change = {"path": "target.dazed", "before": True, "after": True, "lasts": lasts}
        return outcome_of_record({"facts": {}, "changes": [change], "messages": [], "follow_ups": []}, [])

    [found] = differences(dazed({"rounds": 1}), dazed({"until": "attacker"}))
    assert (found.then, found.now) == ("yes for 1 round", "yes until attacker acts")
    assert len(differences(record({}), dazed({"rounds": 1}))) == 1
