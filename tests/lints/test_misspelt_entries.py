import pytest

from housebook.review import review
from support.packs import write_pack

GAME = "record gun field name: text\naction fire results loud\ninput gun: gun\nfact loud = no\n"
GUNS = "type: gun\nentries: [{name: Colt .45, aliases: [Peacemaker]}, {name: Blunderbuss}]"


@pytest.mark.parametrize(
    ("test", "meant"),
    [
        ('gun.name is "Colt 45"', ["Colt .45"]),
        ('"peacemaker" is gun.name', ["Colt .45"]),
        ('gun.name is not one of ("Blunderbus", "Old Betsy")', ["Blunderbuss"]),
        ('gun.name is "COLT .45"', []),
        ('gun.name is "Colt Python"', []),
        ('gun.name is ""', []),
        ("gun.name is gun.name", []),
    ],
)
def test_only_a_near_miss_is_reported(tmp_path, test, meant):
    pack = write_pack(tmp_path, "game", f"{GAME}rule r when {test} set loud = yes", guns=GUNS)
    found = [each for each in review(pack).diagnostics if each.code == "misspelt-entry"]
    assert [each.message.split('"')[1] for each in found] == meant
