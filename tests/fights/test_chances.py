from fractions import Fraction as F
from functools import cache

import pytest

import housebook
from support.commands import run_json
from support.fights import DUEL, DUEL_RULES, duellist, events, story, tally, tracked
from support.packs import write_pack


@pytest.fixture(scope="module")
def duel():
    return housebook.load(DUEL)


def test_red_wins_the_duel_three_times_in_four():
    found = run_json("fight", DUEL / "fight.yaml", "--seed", 1)
    assert found["wins"]["Red"] == pytest.approx(0.75, abs=found["margin"])
    assert found["wins"]["Red"] + found["wins"]["Blue"] == pytest.approx(1)
    assert found["standing"] == {"Quick": found["wins"]["Red"], "Slow": found["wins"]["Blue"]}
    assert found["rounds"]["mean"] == pytest.approx(1.5, abs=0.06)
    assert (found["trials"], found["seed"], found["draws"], found["notes"]) == (2000, 1, 0, [])


def test_one_whom_nobody_may_attack_gets_a_note(tmp_path):
    ward = 'in lunge rule warded when target.name is "Ghost" refuse "It has no body."'
    write_pack(tmp_path, "duel", f"{DUEL_RULES}\n{ward}")
    blue = [duellist("B", skill=0), duellist("Ghost", skill=1)]
    found = tally(housebook.load(tmp_path / "duel"), duellist("R", skill=6), blue, trials=20)
    assert found["notes"] == ["Never attacked: `lunge` at Ghost is refused: It has no body."]


def exactly(order, red_lives, blue_lives):
    """Red's chance, if each round is these lunges: a side, and its chance of a touch."""

    @cache
    def from_round(red, blue):
        states = {(red, blue): F(1)}
        for side, chance in order:
            after = {}
            for (r, b), weight in states.items():
                touched = (r, b) if not (r and b) else (r, b - 1) if side == "R" else (r - 1, b)
                for state, share in ((touched, chance), ((r, b), 1 - chance)):
                    after[state] = after.get(state, 0) + weight * share
            states = after
        again = states.pop((red, blue))
        won = sum(weight * (from_round(r, b) if r and b else bool(r)) for (r, b), weight in states.items())
        return won / (1 - again)

    return from_round(red_lives, blue_lives)


@pytest.mark.parametrize(
    ("red", "blue", "chance"),
    [
        (
            duellist("R", skill=2, moves=3, lives=2),
            duellist("B", skill=5, quickness=9, lives=2),
            exactly([("B", F(5, 6)), ("R", F(1, 3)), ("R", F(1, 3)), ("R", F(1, 3))], 2, 2),
        ),
        # Whoever goes first wins. Red's D6 + 1 is higher 21 times in 36, and half of the 5 ties are Red's.
        (duellist("R", skill=6, quickness=1), duellist("B", skill=6), F(47, 72)),
        # Red fells one of the three a round for certain, so two lunge at it and then one.
        (duellist("R", skill=6, quickness=9), duellist("B", skill=1, count=3), F(5, 6) ** 3),
    ],
    ids=["rotation", "ties", "outnumbered"],
)
def test_small_fights_agree_with_exact_chances(duel, red, blue, chance):
    found = tally(duel, red, blue, trials=1500)
    assert found["wins"]["Red"] == pytest.approx(float(chance), abs=found["margin"])


def test_a_random_aim_is_even_and_a_fight_that_runs_out_of_rounds_is_a_draw(duel):
    blue = [duellist("B", [], count=2), duellist("C", [])]
    found = tally(duel, duellist("R", skill=6, aims_at="random"), blue, trials=900, max_rounds=1)
    assert found["draws"] == 1
    assert found["standing"] == pytest.approx({"R": 1, "B 1": 2 / 3, "B 2": 2 / 3, "C": 2 / 3}, abs=0.04)
    assert found["notes"] == [
        "Never acted: B has no `does`.",
        "Never acted: C has no `does`.",
        "900 of 900 fights were still going after round 1, and count as draws.",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_the_tracker_takes_the_turns_that_are_shown(duel, seed):
    stats = {
        name: {"name": name, "lives": 3, "moves": moves}
        for name, moves in zip("ABCD", (1, 3, 2, 2), strict=True)
    }
    red, blue = ([{"stats": stats[name], "does": "lunge"} for name in names] for names in ("AB", "CD"))
    shown = [
        (each["round"], each["who"], each["record"]["rolls"])
        for each in events(story(duel, red, blue, seed), "turn")
    ]
    sides = dict(zip("ABCD", "RRBB", strict=True))
    assert len(shown) > 8
    assert shown == tracked(
        duel, stats, sides, seed, 100, lambda own, foe: ("lunge", {"attacker": own, "target": foe})
    )


def test_the_fight_that_is_shown_is_the_first_trial(duel):
    sides = duellist("R", lives=2), duellist("B", lives=2)
    for seed in range(5):
        shown, found = story(duel, *sides, seed), tally(duel, *sides, trials=1, seed=seed)
        assert (found["wins"][shown["winner"]], found["rounds"]["mean"]) == (1, len(shown["rounds"]))
