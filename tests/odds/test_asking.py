import json
from fractions import Fraction

import pytest

from housebook.engine.request import Request
from housebook.odds import budget
from housebook.odds.asking import Question
from housebook.ruleset import programs_of
from support.packs import failure, load_layers

GAME = """
choices state = well, down
record pouch
  field stones: whole from 0
record fighter
  field health: whole
  field might: whole = 1
  field scars: optional whole
  field state: state = well
  field pouch: optional pouch
function strength(who: fighter) = who.might + who.health

action throw results hit, damage
input thrower: fighter = new fighter()
input target: fighter marked several
input force: dice = D4
input spin: optional dice
shared roll aim = D6
named roll duck = D2
shared roll harm = force
fact hit = aim > duck + 1
fact damage = harm only when hit otherwise 0
private fact half = damage / 2
fact share = 6 / (aim - 1)
fact safe_share = share only when aim > 1 otherwise 0
fact hopeless = share > 0 and no
fact vigor = strength(target)
fact twin: fighter = new fighter(might = aim)
fact twin_health = twin.health
fact verdict = 0
rule low when aim <= 3 set verdict = 1
rule high when aim >= 3 set verdict = 2
rule wounds when hit subtract damage from target.health
rule falling when target.health afterwards <= 0 set target.state = down
rule spending when thrower.pouch exists subtract 1 from thrower.pouch.stones
rule flourish when spin exists roll twirl = spin say "{twirl}"
rule pride when hit set thrower.scars = duck
rule empty when thrower.pouch exists and thrower.pouch.stones is 0 refuse "No stones."

action rest
input target: fighter
"""
ONE = {"target": {"health": 3}}
TWO = {"target": [{"health": 3}, {"health": 1}]}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return load_layers(tmp_path_factory.mktemp("game"), GAME)


def odds_of(game, name, inputs=ONE, **more):
    return game.odds("throw", inputs, of=[name], **more)["of"][name]


def question(game, inputs, of, repeat=1, **more):
    return Question(programs_of(game), Request("throw", inputs, **more), of, repeat)


def test_without_names_the_results_are_given_in_order(game):
    assert json.dumps(game.odds("throw", ONE)) == json.dumps(
        {
            "of": {
                "hit": {"false": "5/12", "true": "7/12"},
                "damage": {"0": "5/12", "1": "7/48", "2": "7/48", "3": "7/48", "4": "7/48"},
            },
            "remainder": "0",
        }
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("duck", {"1": "1/2", "2": "1/2"}),
        ("half", {"0": "5/12", "1/2": "7/48", "1": "7/48", "3/2": "7/48", "2": "7/48"}),
        ("target.state", {"well": "17/24", "down": "7/24"}),
        ("target.might", {"1": "1"}),
        ("thrower.scars", {"null": "5/12", "1": "1/3", "2": "1/4"}),
        ("force", {"1D4": "1"}),
        ("twin.might", dict.fromkeys("123456", "1/6")),
    ],
)
def test_each_kind_of_name_and_value(game, name, expected):
    assert list(odds_of(game, name).items()) == list(expected.items())


def test_names_are_read_as_people_type_them(game):
    assert list(game.odds("throw", ONE, of=[" Target.Health", "Safe Share"])["of"]) == [
        "target.health",
        "safe_share",
    ]
    assert list(game.odds("throw", ONE, of="hit")["of"]) == ["hit"]


@pytest.mark.parametrize(
    ("inputs", "of", "code", "advice"),
    [
        (ONE, ["damge"], "unknown-name", "`damage`"),
        (ONE, ["health"], "unknown-name", "`target.health`"),
        (ONE, ["target.helth"], "unknown-field", "`health`"),
        (ONE, ["target"], "wrong-type", "target.NAME"),
        (ONE, ["hit@2"], "bad-request", "Write hit."),
        (TWO, ["hit@3"], "bad-request", "hit@1 to hit@2"),
        (TWO, ["aim@1"], "bad-request", "Write aim."),
        (ONE, [3], "wrong-type", "list of names"),
    ],
)
def test_a_wrong_name_is_explained(game, inputs, of, code, advice):
    error = failure(game.odds, "throw", inputs, of=of)
    assert error.code == code
    assert advice in str(error)


def test_an_action_without_results_needs_a_name(game):
    assert "--of" in failure(game.odds, "rest", ONE).suggestion


def test_given_dice_stay_as_given(game):
    assert odds_of(game, "hit", dice={"aim": 3}) == {"false": "1/2", "true": "1/2"}
    assert failure(odds_of, game, "hit", dice={"aim": 7}).code == "impossible-roll"


def test_several_targets_share_what_is_shared(game):
    odds = game.odds("throw", TWO, of=["hit", "target@2.state"], dice={"duck@2": 2})["of"]
    assert {name: list(each.values())[-1] for name, each in odds.items()} == {
        "hit@1": "7/12",
        "hit@2": "1/2",
        "target@2.state": "1/2",
    }


def test_targets_that_would_change_one_field_differently_conflict(game):
    error = failure(odds_of, game, "thrower.scars", TWO)
    assert (error.code, error.to_json()["chance"]) == ("conflict", "1/4")


def test_a_refusal_comes_first_whatever_is_asked(game):
    error = failure(odds_of, game, "duck", ONE | {"thrower": {"pouch": {"stones": 0}}})
    assert error.to_json()["reasons"] == [{"rule": "empty", "text": "No stones."}]


@pytest.mark.parametrize(
    ("name", "code"),
    [("share", "division-by-zero"), ("hopeless", "division-by-zero"), ("verdict", "conflict")],
)
def test_a_failure_that_is_read_says_how_likely_it_is(game, name, code):
    error = failure(odds_of, game, name)
    assert (error.code, error.to_json()["chance"]) == (code, "1/6")
    assert f"{name} fails 16.67% of the time" in error.message
    assert "main.rules" in error.message


def test_a_rules_own_roll_may_have_no_dice(game):
    assert odds_of(game, "twirl", ONE | {"spin": "D2"}) == {"1": "1/2", "2": "1/2"}
    assert "`spin` is needed, but is nothing" in failure(odds_of, game, "twirl").message


def test_a_failure_that_is_not_read_does_not_count(game):
    assert odds_of(game, "safe_share")["0"] == "1/6"
    assert odds_of(game, "hit", {"target": {}})["true"] == "7/12"


@pytest.mark.parametrize(
    ("inputs", "name", "repeat", "path"),
    [
        ({"target": {}}, "target.state", 1, "target.health"),
        ({"target": {}}, "target.state", 2, "target.health"),
        ({"target": {}}, "vigor", 2, "target.health"),
        ({"target": [{"health": 1}, {}]}, "target.state", 1, "target@2.health"),
        (ONE, "twin_health", 1, "twin.health"),
        (ONE, "target.pouch.stones", 1, "target.pouch.stones"),
    ],
)
def test_a_missing_value_is_named_by_its_whole_path(game, inputs, name, repeat, path):
    assert failure(question(game, inputs, [name], repeat).exact).path == path


def test_a_refused_repeat_changes_nothing_and_has_no_facts(game):
    inputs = ONE | {"thrower": {"pouch": {"stones": 2}}}
    odds = question(game, inputs, ["target.health", "hit", "thrower.pouch.stones"], 3).exact().to_json()
    _, second, third = odds.pop("repeats")
    assert odds == third
    assert third["of"]["target.health"] == second["of"]["target.health"]
    assert (third["of"]["hit"], third["of"]["thrower.pouch.stones"]) == ({"null": "1"}, {"0": "1"})
    assert (second.get("refused"), third["refused"]) == (None, {"empty": "1"})


@pytest.mark.parametrize("repeat", [1, 3])
def test_every_name_adds_up_to_1_with_one_small_remainder(game, repeat):
    odds = question(game, ONE | {"force": "1D6!"}, ["hit", "harm", "target.state"], repeat).exact().to_json()
    remainder = Fraction(odds["remainder"])
    assert 0 < remainder < Fraction(1, 10**9)
    assert {sum(map(Fraction, each.values())) for each in odds["of"].values()} == {1 - remainder}


def many_rolls(tmp_path, count, rules):
    rolls = "".join(f"named roll r{number} = D6\n" for number in range(count))
    return load_layers(tmp_path, f"action throw results x\n{rolls}{rules}").odds("throw", {})["of"]["x"]


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        (f"fact x = {' + '.join(f'r{n}' for n in range(30))}", "30"),
        (f"fact x = max({', '.join(f'r{n}' for n in range(30))})", "1"),
        (f"fact x = {' or '.join(f'r{n} > 1' for n in range(30))}", "false"),
        ("fact x = 0\n" + "\n".join(f"rule a{n} when r{n} > 1 add r{n} to x" for n in range(30)), "0"),
    ],
    ids=["sum", "max", "or", "rules"],
)
def test_many_rolls_never_meet_in_one_state(tmp_path, rules, value):
    assert many_rolls(tmp_path, 30, rules)[value] == f"1/{6**30}"


@pytest.mark.parametrize("force", ["1000D1000", "1000D2!", "1D1000+1D1000x1000+1D9x7"])
def test_too_large_a_question_offers_a_sample(game, force):
    error = failure(odds_of, game, "damage", ONE | {"force": force})
    assert error.code == "too-large"
    assert "--sample" in error.suggestion


def test_repeats_that_cannot_be_finished_are_given_up_early(game, monkeypatch):
    spent = []
    monkeypatch.setattr(budget.Budget, "reduce", lambda self, *_: spent.append(self.spent))
    assert failure(question(game, ONE | {"force": "D100"}, ["target.health"], 1000).exact).code == "too-large"
    assert max(spent) < budget.WORK_BUDGET / 100


def test_a_sample_is_within_its_margin_and_repeatable(game):
    asked = question(
        game, TWO | {"force": "1D4!", "thrower": {"pouch": {"stones": 2}}}, ["target.state"], 3, seed=5
    )
    exact, estimate = asked.exact().to_json(), asked.sampled(4000).to_json()
    assert estimate == asked.sampled(4000).to_json()
    assert estimate["estimate"] == {"trials": 4000, "seed": 5, "margin": 0.015495}
    assert estimate["refused"] == {"empty": "1"}
    for name, chances in exact["of"].items():
        assert abs(Fraction(estimate["of"][name]["down"]) - Fraction(chances["down"])) < 0.015495


def test_a_sample_reports_a_failure_too(game):
    assert "fails about 1" in failure(question(game, ONE, ["share"], seed=1).sampled, 2000).message
