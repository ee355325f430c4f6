import re

import pytest
from click.testing import CliRunner

from housebook.cli.main import main
from housebook.cli.rulecheck import rulecheck
from support.commands import run
from support.docs import ROOT

EXAMPLES = ROOT / "examples"
GAMES = sorted((EXAMPLES / "games").iterdir())
PACKS = [*GAMES, *sorted((EXAMPLES / "house-rules").iterdir()), EXAMPLES / "table", EXAMPLES / "joust"]
REQUESTS = sorted((EXAMPLES / "requests").glob("*.yaml"))


@pytest.mark.parametrize("pack", PACKS, ids=lambda path: path.name)
def test_the_pack_is_clean_and_its_examples_hold(pack):
    result = CliRunner().invoke(rulecheck, ["--strict", "--coverage", str(pack)])
    assert result.exit_code == 0, result.output
    assert re.search(r"\b[1-9]\d* examples? passed", result.output)


@pytest.mark.parametrize("path", REQUESTS, ids=lambda path: path.name)
def test_the_request_resolves(path):
    result = CliRunner().invoke(main, ["resolve", str(path)])
    assert result.exit_code == 0, result.output
    assert "\nChanges\n" in result.output


@pytest.mark.parametrize("game", GAMES, ids=lambda path: path.name)
def test_a_game_is_short_and_has_odds_and_reasons(game):
    assert len((game / "attack.rules").read_text(encoding="utf-8").splitlines()) < 100
    asked = ["--rules", str(game), "--action", "attack"]
    assert "%" in run("odds", *asked)
    assert "rolled on" in run("resolve", *asked, "--seed", "1")


def test_the_index_lists_every_example():
    links = re.findall(r"\]\(([^).][^)]*)\)", (EXAMPLES / "README.md").read_text(encoding="utf-8"))
    folders = {path for path in EXAMPLES.iterdir() if path.is_dir()} - {each.parent for each in PACKS}
    assert {EXAMPLES / link for link in links} >= folders | set(PACKS)
