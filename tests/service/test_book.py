import json
from contextlib import chdir
from html.parser import HTMLParser

import pytest

import housebook
from housebook.service.book import book_of
from support.commands import run
from support.packs import write_pack

GAME = """
option gritty: yes/no = no "Wounds tell on the HP."
option max_hp: whole = 10
record fighter
  field name: text = "Someone"
  field health: whole = 20
table bonus(might: whole) gives whole
  row up to 15 gives 0
  row 16 or more gives 2
action attack results damage
input target: fighter = new fighter() marked target
shared roll aim = D20 "The roll to hit."
fact guard = 5 marked secret
fact damage = bonus(aim) - guard
rule critical "A 20 does double." source "Core book, Criticals" when aim is 20 multiply damage by 2
rule fumble "A 1 does nothing." when aim is 1 set damage = 0
rule mercy "No blow does over 50." keep damage at most 50
rule pity "Every blow does 1." keep damage at least 1
private fact soft = not gritty and aim > 3
rule softly "Off at this table." when aim > 5 and soft add 1 to damage
rule reminder "SECRET reminder." tell the gm "Count the rounds."
"""
HOUSE = """
disable rule mercy
disable rule pity "A 2 can do less." when aim is 2
extend table bonus
  row 19 gives 7
table mishaps(face: whole) gives text
  row anything gives "trips"
in attack
replace shared roll aim = 2D10
replace rule critical "A 20 does triple." when aim is 20 multiply damage by 3
rule lucky "A 1 still does 1." source "Table vote" when aim is 1 set damage = 1 say "{mishaps(aim)}"
rule wordless when aim is 3 add 1 to damage tell the gm "SECRET whisper {omens(aim)}"
rule stout "Guards are higher." add 1 to guard # SECRET comment
example "SECRET example" dice aim = 20 expect damage > -99
"""
SECRETS = """
option doom_rate: whole = 9001 "SECRET option"
table doom_by(face: whole) gives whole "SECRET table" row anything gives 9002
table omens(face: whole) gives text row anything gives "SECRET omen"
extend record fighter
  field marked_man: yes/no = no "SECRET field"
extend table bonus
  "For the Red Baron."
  row 17 gives 9003
in attack
fact doom = doom_by(aim) + doom_rate "SECRET fact" source "SECRET source" marked secret
fact doomed = doom > 99999 "SECRET reader"
rule cursed "SECRET rule" when doomed and target.marked_man add 1 to damage
disable rule fumble "SECRET exception" when doomed
rule named "SECRET name" when target.name is "The Duke" add 1 to guard
rule barons "SECRET: red-barons are tough." add 1 to guard
rule whisper "SECRET hint" tell the gm "Psst."
rule figure add 9004 to guard
"""
FOES = "type: fighter\nentries: [{name: The Red Baron, health: 9005, note: SECRET note}]"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)
        self.text += "" if self.text.endswith("|") else "|"

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    parent = tmp_path_factory.mktemp("book")
    write_pack(parent, "game", GAME)
    return write_pack(parent, "our-table", HOUSE + SECRETS, ["game"], "options: {gritty: yes}", foes=FOES)


@pytest.fixture
def rules(house, monkeypatch):
    """As if `game` were shipped, so that its secret figures are a published game's."""
    monkeypatch.setattr("housebook.service.book.contents.is_own", lambda pack: pack.name != "game")
    return housebook.load(house)


def parts_of(book):
    return {each["id"]: Page(each["html"]).text for each in book.to_json()["parts"]}


def test_house_rules_come_first_each_beside_what_it_replaces(rules):
    parts = parts_of(book_of(rules))
    assert list(parts) == ["house-rules", "options", "tables", "game", "sources"]
    for entry in (
        "This no longer applies.|Turns off|No blow does over 50.",
        "A 2 can do less.|An exception to|Every blow does 1.",
        "2D10|In place of|The roll to hit.| D20",
        "A 20 does triple.|In place of|A 20 does double.",
        "A 1 still does 1.|Table vote|Wins over|A 1 does nothing.",
        "when aim is 3: add 1 to damage\n",
        "Guards are higher.",
    ):
        assert entry in parts["house-rules"]
    assert "Gritty. Wounds tell on the HP.|yes|no|Max HP.|10|the same" in parts["options"]
    assert "|19|7|up to 15|0|16 or more|2|" in parts["tables"] and "anything|trips" in parts["tables"]
    assert parts["game"].endswith("|A 1 does nothing.|Every blow does 1.")
    assert parts["sources"].strip() == "|Table vote"


def test_only_the_gms_copy_holds_secrets_and_foes(rules):
    players, gms = book_of(rules), book_of(rules, for_gm=True)
    public = players.page() + json.dumps(players.to_json())
    assert [word for word in ("SECRET", "900", "aron", "Duke", "oom", "Psst") if word in public] == []
    kinds = "option table omen field fact source reader rule exception name hint note whisper reminder"
    wanted = [*(f"SECRET {each}" for each in kinds.split()), *map(str, range(9001, 9006))]
    assert [each for each in wanted if each not in gms.page()] == []
    assert {"doom", "cursed", "named", "barons", "figure"} < set(players.left_out) and not gms.left_out


def test_users_text_stays_text(tmp_path):
    odd = "<img src=x onerror=y> </style></title> & [[/r 1d6]] @UUID[a]"
    text = f"""
        option motto: text = "{odd}" "{odd}"
        record thing field name: text
        table words(key: text) gives text "{odd}" row "{odd}" gives "{odd}"
        action act rule told "{odd}" source "{odd}, {odd}" say "x" rule untold say "{odd}"
    """
    things = f"type: thing\nentries: [{{name: '{odd}', note: '{odd}'}}]"
    write_pack(tmp_path, "game")
    folder = write_pack(tmp_path, "mine", text, ["game"], things=things)
    (folder / "pack.yaml").write_text(f"name: <img src=x>\nextends: [game]\ndescription: '{odd}'")
    page = Page(book_of(housebook.load(folder), for_gm=True).page())
    assert "img" not in page.tags and not page.attributes & {"src", "onerror"}
    assert "[[" not in page.text and "@UUID" not in page.text
    assert page.text.replace("\u2060", "").count(odd) == 14


def test_a_shipped_game_has_no_house_rules_and_no_creatures():
    book = book_of(housebook.load("rifts-sdc"))
    assert [each.title for each in book.parts] == ["Options", "Tables", "Rules", "Sources"]
    assert book.title == "Rifts SDC" and "Sample soldier" not in book.page()


def test_the_command_writes_over_nothing_but_a_book(house, tmp_path):
    with chdir(tmp_path):
        for _ in range(2):
            assert "Kept from the players:" in run("book", house)
        run("book", house, "--gm")
    assert ["9005" in (tmp_path / f"our-table{x}.html").read_text("utf-8") for x in ("", "-gm")] == [
        False,
        True,
    ]
    before = (house / "main.rules").read_bytes()
    for taken in (house / "main.rules", house):
        assert "is there already" in run("book", house, "--output", taken, status=1)
    assert (house / "main.rules").read_bytes() == before
    assert "cannot be written" in run("book", house, "--output", tmp_path / "no" / "such.html", status=1)
    assert run("book", house, "--gm", "--output", "-").startswith("<!doctype html>")


@pytest.mark.parametrize(
    "text",
    [
        'fact is_boss = target.name is "The Duke"\nrule weak when is_boss add 50 to damage',
        'rule weak add (if target.name is "The Duke" then 50 else 0) to damage',
        "rule weak add flaw(target.name) to damage\n"
        'table flaw(who: text) gives whole row "The Duke" gives 50 row otherwise gives 0',
    ],
)
def test_someone_who_is_singled_out_anywhere_is_kept_from_the_players(tmp_path, text):
    rules = housebook.load(write_pack(tmp_path, "mine", f"in attack\n{text}", ["rifts-sdc"]))
    assert "Duke" in book_of(rules, for_gm=True).page()
    assert "Duke" not in book_of(rules).page() and "weak" in book_of(rules).left_out
