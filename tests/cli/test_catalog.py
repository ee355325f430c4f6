import pytest

from support.commands import run, run_json
from support.packs import write_pack

RULES = "record sword\nfield name: text\nfield edge: whole\nrecord hat\nfield name: text"
SWORDS = """\
type: sword
source: The armory
entries:
  - {name: Épée, aliases: [Foil], edge: 1, note: Mind the point.}
  - {name: Great sword, edge: 4}
"""


@pytest.fixture
def catalog(tmp_path):
    pack = write_pack(tmp_path, "arms", RULES, swords=SWORDS, hats="type: hat\nentries: [{name: Great helm}]")
    return ["catalog", "--rules", pack]


def test_an_entry(catalog):
    assert run(*catalog, "epee") == "Épée (sword, also Foil)\n  edge = 1\n  Mind the point. (The armory)\n"
    about = {"type": "sword", "pack": "arms", "note": "Mind the point.", "source": "The armory"}
    assert run_json(*catalog, "foil") == [{"name": "Épée", "aliases": ["Foil"], "edge": 1, "catalog": about}]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ([], {"Épée", "Great sword", "Great helm"}),
        (["great"], {"Great sword", "Great helm"}),
        (["great", "--type", "hat"], {"Great helm"}),
        (["sword", "GREAT"], {"Great sword"}),
        (["graet", "swrod"], {"Great sword"}),
        (["zzz"], set()),
    ],
)
def test_searching(catalog, query, names):
    assert {each["name"] for each in run_json(*catalog, *query)} == names


def test_misses(catalog):
    assert run(*catalog, "zzz") == "Nothing in the catalogue matches.\n"
    assert "Did you mean `sword`?" in run(*catalog, "--type", "swords", status=1)
