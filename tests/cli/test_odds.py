import json

import pytest
from click.testing import CliRunner

from housebook.cli.main import main
from support.commands import run, run_json, write_game
from support.docs import run_page
from support.packs import write_pack

GAME = """
record fighter
  field name: text = "Someone"
  field health: whole = 4
action throw results hit, damage
input target: fighter = new fighter()
input force: dice = D2
input stones: whole = 1
named roll aim = D4
named roll harm = force
fact hit = aim > 1
fact damage = harm only when hit otherwise 0
fact greeting = "Hello, {target.name}"
rule wounds subtract damage from target.health
rule empty when stones is 0 refuse "No stones."
rule mercy when target.health < 3 refuse "Enough."
"""


@pytest.fixture
def throw(tmp_path):
    return ["odds", "--rules", str(write_pack(tmp_path, "game", GAME)), "--action", "throw"]


def test_the_results_have_percentages_mean_spread_and_bars(throw):
    assert run(*throw).splitlines() == [
        "throw  (game)",
        "",
        "hit",
        f"   no   25.00%  {'█' * 13}",
        f"  yes   75.00%  {'█' * 40}",
        "",
        "damage  mean 1.12, spread 0.78",
        f"  0   25.00%  {'█' * 27}",
        f"  1   37.50%  {'█' * 40}",
        f"  2   37.50%  {'█' * 40}",
    ]


def test_a_console_without_blocks_gets_plain_bars(throw):
    printed = CliRunner(charset="cp1252").invoke(main, [*throw, "--of", "hit"]).output
    assert f"75.00%  {'#' * 40}" in printed


def test_a_long_distribution_is_grouped_and_open_dice_are_owned_up_to(throw):
    printed = run(*throw, "force=10D6!", "--of", "damage")
    assert len(printed.splitlines()) < 28
    assert "\n          0   25.00%" in printed
    assert "   40 to 44  " in printed
    assert "once in a billion" in printed


def test_users_text_stays_text_on_one_row(throw):
    assert "  Hello, A \ufffd[2JB     100%" in run(*throw, "target.name=A\n\x1b[2JB", "--of", "greeting")


def test_a_stream_gives_a_line_each_errors_included(throw):
    stream = "inputs: {force: 3}\n---\ninputs: {stones: 0}\n---\ninputs: {force: 1000D1000}"
    first, second, third = map(json.loads, run(*throw, "-", "--json", input=stream, status=1).splitlines())
    assert first == {
        "of": {"hit": {"false": "1/4", "true": "3/4"}, "damage": {"0": "1/4", "3": "3/4"}},
        "remainder": "0",
    }
    assert (second["error"]["code"], third["error"]["code"]) == ("refused", "too-large")


def test_names_may_be_listed_with_commas(throw):
    assert list(run_json(*throw, "--of", "aim, hit", "--of", "harm")["of"]) == ["aim", "hit", "harm"]


def test_repeats_are_tabled_and_later_refusals_reported(throw):
    printed = run(*throw, "--of", "target.health", "--repeat", 2)
    assert (
        "After each repeat\n     target.health: mean\n  1                 2.88\n  2                 2.17\n"
        in printed
    )
    assert "refused by `mercy` 37.50% of the time" in printed


def test_a_sample_shows_progress_and_its_margin(throw):
    arguments = [*throw, "force=1", "--of", "hit,harm", "--sample", "10000", "--seed", "3"]
    result = CliRunner().invoke(main, arguments)
    assert result.stderr.splitlines()[::4] == [f"Sampling: {n},000 of 10,000 trials" for n in (2, 10)]
    assert "estimate from 10,000 trials (seed 3). Each chance is within 0.98 points" in result.stdout
    assert ">99.9%" in result.stdout
    assert json.loads(CliRunner().invoke(main, [*arguments, "--json"]).stdout)["estimate"]["margin"] == 0.0098


@pytest.mark.parametrize("option", ["--repeat", "--sample"])
def test_counts_start_at_1(throw, option):
    assert option in run(*throw, option, 0, status=2)


def test_the_manual(tmp_path):
    assert run_page("docs/odds.md", tmp_path) == 10


def test_until_and_formulas(tmp_path):
    asked = ["--rules", write_game(tmp_path), "--action", "attack", "target.health=1"]
    found = run_json("odds", *asked, "--until", "hit", "--times", 2, "--of", "max(aim, 20) is 20,hit")["of"]
    assert found["times"] == {"null": "81/400", "1": "11/20", "2": "99/400"}
    assert list(found) == ["times", "max(aim, 20) is 20", "hit"]
    assert "not in 2   20.25%" in run("odds", *asked, "--until", "hit", "--times", 2)
    assert "not in 3     100%" in run("odds", *asked, "--until", "aim > 99", "--times", 3)
    assert "aim > 15" in run("compare", *asked, "--of", "aim > 15", "--against", "attacker.might=18")
    assert "goes with --until" in run("odds", *asked, "--times", 2, status=2)
    assert "use --times" in run("odds", *asked, "--until", "hit", "--repeat", 2, status=2)
