"""Catalogues whose entries are the rows of a spreadsheet."""

import datetime
import pickle
from pathlib import Path

import pytest

import housebook
from housebook import limits
from housebook.packs.spreadsheets import as_text
from housebook.packs.watching import Watcher
from housebook.review import review
from housebook.ruleset import load_folder, warnings_of
from housebook.service.catalog import catalog
from support.packs import failure, write_pack
from support.workbooks import Raw, ods, xlsx, zipped

RULES = """
unit feet = "feet", "ft" measures length
unit meters = "m" worth 1 / 0.3048 feet
unit heavy = "Hv.", "Heavy"
unit light = "Lt."
choices kind = sling, long_bow
record case field name: text = "" field room: whole = 1
record bow
  field kind: kind = sling
  field damage: optional dice
  field reach: optional whole from 0 measured in feet
  field shots: optional whole from 1
  field rating: optional whole from 0
  field points: optional whole measured in light
  field hurts: yes/no for each kind = no
  field case: optional case
"""
HEADER = ["Name", "Kind", "Damage", "Reach", "Rating"]
ROWS = [HEADER, ["Señora", "Long bow", "2D6 Hv.", 1200, 0], ["007", "sling", "", "30 m", "N/A"]]
TEXT = as_text([[str(cell) for cell in row] for row in ROWS])
MEANT = {
    "Señora": {"kind": "long_bow", "damage": "2D6 Hv.", "reach": 1200, "rating": 0},
    "007": {"kind": "sling", "reach": 98},
}


def pack_with(parent, content, keys="", name="bows.csv"):
    folder = write_pack(parent, "house", RULES, bows=f"type: bow\nrows: {name}\n{keys}")
    (folder / "catalog" / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def entries(rules):
    rules = housebook.load(rules) if isinstance(rules, Path) else rules
    return {
        each["name"]: {k: v for k, v in each["fields"].items() if v is not None and k != "hurts"}
        for each in catalog(rules, record="bow")["entries"]
    }


def faults(folder):
    return [f"{each.message} {each.help}" for each in failure(housebook.load, folder).diagnostics]


def test_the_armory_loads_as_written():
    rules = housebook.load(Path(__file__).with_name("armory"))
    found = {each["name"]: each["fields"] for each in catalog(rules, record="weapon")["entries"]}
    ranges = {"Zapper": 900, "Long zapper": 1500, "Fizzer": 300, "Old Señora": 150, "Spike": None}
    assert {name: found[name].get("range") for name in ranges} == ranges
    assert [found[name].get("capacity") for name in ranges] == [20, None, None, 6, None]
    assert warnings_of(rules) == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bows.csv", TEXT),
        ("bows.csv", f"\ufeffOur bows, and slings\r\n\r\n{TEXT}\n,,,\n".replace(",", " , ")),
        ("bows.csv", f"sep=;\n{TEXT.replace(',', ';').replace('Damage', 'DAMAGE').replace('1200', '1,200')}"),
        ("bows.csv", TEXT.replace("\n", ",\n").replace("007", "Name,Kind,Damage,Reach,Rating\n# Small\n007")),
        (
            "bows.csv",
            TEXT.replace("Long bow", '"Long\nbow"').replace("ñ", "n\u0303").replace("30 m", "30\xa0m"),
        ),
        ("Bows.TSV", TEXT.replace(",", "\t")),
        ("bows.xlsx", xlsx(Notes=[["Ours"]], Bows=[[], ["A title"], *(["", *row] for row in ROWS)])),
        ("bows.ods", ods(Bows=ROWS, Empty=[])),
    ],
    ids=range(8),
)
def test_every_way_of_saving_gives_the_same_entries(tmp_path, name, content):
    rules = housebook.load(pack_with(tmp_path, content, name=name))
    assert entries(rules) == entries(pickle.loads(pickle.dumps(rules))) == MEANT
    assert warnings_of(rules) == []


def test_all_bad_cells_are_reported_at_once_with_their_places(tmp_path):
    text = (
        'Title\nName;Kind;Damage;Reach\n"Two\nlines";Sword;6-Jan;1,5\n;sling;1D6;\nC;sling;1D6 or 2D6;9;x\n'
    )
    found = failure(housebook.load, pack_with(tmp_path, text + "D;;1D6 or 2D6;#REF!")).diagnostics
    assert [(each.span.line, each.message.partition(":")[0]) for each in found] == [
        (4, "Row 3, column B (Kind)"),
        (4, "Row 3, column C (Damage)"),
        (4, "Row 3, column D (Reach)"),
        (5, "Row 4 has no name."),
        (6, "Row 5 has 5 cells, and the header 4."),
        (7, "Row 6, column C (Damage)"),
        (7, "Row 6, column D (Reach)"),
    ]
    assert [each.span.text for each in found[:3]] == ["Sword", "6-Jan", "1,5"]
    assert "is a date" in found[1].message and "no comma" in found[2].help


def test_a_scale_is_taken_from_its_column_or_the_header_and_never_dropped(tmp_path):
    text = "Name,Damage,Scale,Reach (m)\nA,2D6,heavy,100\nB,1D4 Lt.,Lt,20 ft\nC,3,,10 (33 ft)\n"
    found = entries(pack_with(tmp_path, text, "columns: {Scale: unit}"))
    assert [(each["damage"], each["reach"]) for each in found.values()] == [
        ("2D6 Hv.", 328),
        ("1D4 Lt.", 20),
        ("3", 33),
    ]
    [fault] = faults(pack_with(tmp_path, "Name,Damage (Hv)\nA,2D6\nB,2D6 Lt."))
    assert "Row 3" in fault and "both Lt. and Hv." in fault


def test_a_column_for_each_scale(tmp_path):
    text, keys = "Name,Hv.,Lt.\nA,2D6,-\nB,-,1D4\n", "columns: {Hv.: damage, Lt.: damage}"
    assert entries(pack_with(tmp_path, text, keys)) == {
        "A": {"damage": "2D6 Hv."},
        "B": {"damage": "1D4 Lt."},
    }
    [fault] = faults(pack_with(tmp_path, text + "C,1D6,1D8", keys))
    assert "Row 4, column C (Lt.): another column gives `damage` too" in fault


def test_figures_in_another_scale_need_their_conversion(tmp_path):
    text, keys = "Name,Heavy\nA,45\nB,7 Lt.", "columns: {Heavy: points}\n"
    [fault] = faults(pack_with(tmp_path, text, keys))
    assert "Row 2" in fault and "convert:" in fault
    found = entries(pack_with(tmp_path, text, keys + "convert: {Hv.: 2 Lt.}"))
    assert [each["points"] for each in found.values()] == [90, 7]


def test_words_defaults_lists_and_inner_fields(tmp_path):
    text = "Bow,Kind,Shots,Hurts,Case room,Cost,Aliases\n"
    text += 'A,Yew,unlimited,"sling, long bow",4,9,Ay; Eh\nB,,,,,9,\n'
    keys = (
        "columns: {Bow: name}\nignore: [cost]\nempty: {shots: [Unlimited]}\nmeans: {kind: {yew: long_bow}}\n"
    )
    rules = housebook.load(
        pack_with(tmp_path, text, keys + "defaults: {shots: 5}\nentries: [{name: C, from: A}]")
    )
    first = {"kind": "long_bow", "case": {"room": 4}}
    assert entries(rules) == {"A": first, "B": {"shots": 5}, "C": first}
    assert catalog(rules, name="eh")["entries"][0]["fields"]["hurts"] == {"sling": True, "long_bow": True}


@pytest.mark.parametrize(
    ("content", "keys", "said"),
    [
        ("Name,Cost\nA,1", "", "what column B, `Cost`, holds"),
        ("Name,Rating (m)\nA,1", "", "what column B"),
        ("Name,Kind,kind\nA,,", "", "Columns B and C both hold `kind`"),
        ("Name,Kind,\nA,sling,9", "", "Row 2, column C: this column has no header"),
        ("Name,Reach,Shots\nA,1,200 ft,", "", "needs quotes"),
        ('Name,Kind\n"A,sling\n"B",sling', "", "Row 2 has a quotation mark"),
        ("Name,Shots\nA,0", "", "`empty: {shots: [0]}`"),
        ("Name,Kind\nA,sling\na,sling", "", "same name"),
        ("Bow,Kind\nA,sling", "", "No row has a column `Name`"),
        ("Name,Kind\nSeñora,sling".encode("cp1252"), "", "CSV UTF-8"),
        (TEXT, "columns: {Dmg: damage}", "has no column `Dmg`"),
        (TEXT, "columns: {Damage: damages}", "Did you mean `damage`?"),
        (TEXT, "empty: {shot: [0]}", "Did you mean `shots`?"),
        (TEXT, "convert: {Hv.: 2}", "does not convert"),
        (TEXT, "sheet: Bows", "no tabs"),
        ("Name\n" + "A\n" * limits.SHEET_ROWS, "", "over 10,000 rows"),
        ("Name" + "," * limits.SHEET_COLUMNS + "x", "", "over 200 columns"),
    ],
    ids=range(17),
)
def test_nothing_is_guessed_or_dropped(tmp_path, content, keys, said):
    [fault] = faults(pack_with(tmp_path, content, keys))
    assert said in fault


FAILED = '<table:table-cell office:value-type="string" office:string-value="" calcext:value-type="error">'
FAR = '<table:table-cell table:number-columns-repeated="9000000" office:value-type="float" office:value="1"/>'


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (
            xlsx(A=[HEADER, ["A", "", datetime.date(2024, 1, 6)]]),
            'Row 2 of A, column C (Damage): "2024-01-06"',
        ),
        (xlsx(A=[HEADER, ["A", "sling", Raw('<c r="{}" t="e"><v>#REF!</v></c>')]]), "gives #REF!"),
        (xlsx(A=[HEADER, ["A", "sling", Raw('<c r="{}"><f>1+1</f><v/></c>')]]), "and no value"),
        (
            ods(A=[HEADER, ["A", Raw(f"{FAILED}<text:p>#DIV/0!</text:p></table:table-cell>")]]),
            "gives #DIV/0!",
        ),
        (xlsx(Old=ROWS, New=ROWS), "`Old` and `New` all have"),
        (xlsx(A=[HEADER, [Raw('<c r="XFD1048576"><v>1</v></c>')]]), "too many to hold"),
        (ods(A=[HEADER, [Raw(FAR)]]), "too many to hold"),
        (zipped({"content.xml": " " * (limits.WORKBOOK_BYTES + 1)}), "unpacks to over"),
        (xlsx(A=ROWS)[:300], "not a whole xlsx or ods"),
        (zipped({"a.xml": ""}), "not a whole xlsx or ods"),
    ],
    ids=range(10),
)
def test_faults_of_workbooks(tmp_path, content, said):
    [fault] = faults(pack_with(tmp_path, content, name="bows.xlsx"))
    assert said in fault


def test_a_named_tab_and_a_cell_merged_down_its_column(tmp_path):
    merged = '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>'
    content = xlsx(merged, Old=ROWS, New=[HEADER, ["A", "long bow", 4.000000000000001], ["B", "", 5]])
    assert entries(pack_with(tmp_path, content, "sheet: new", "bows.xlsx")) == {
        "A": {"kind": "long_bow", "damage": "4"},
        "B": {"kind": "long_bow", "damage": "5"},
    }


def test_a_heading_is_skipped_with_a_warning(tmp_path):
    found = review(pack_with(tmp_path, TEXT + "Figures from the red book")).diagnostics
    assert [each.span.line for each in found if each.code == "skipped-row"] == [4]


def test_only_the_packs_own_files_are_read(tmp_path):
    folder = pack_with(tmp_path, TEXT)
    (tmp_path / "other.csv").write_text(TEXT, encoding="utf-8")
    (folder / "catalog/link.csv").symlink_to(tmp_path / "other.csv")
    for name in ("../../other.csv", tmp_path / "other.csv", "link.csv", "bow.csv", "bows.yaml"):
        draft = {"catalog/bows.yaml": f"type: bow\nrows: {name}"}
        assert failure(load_folder, folder, draft).code == "unreadable-file"


def test_a_save_is_seen_and_changes_the_digest(tmp_path):
    folder = pack_with(tmp_path, TEXT, name="../notes.csv")
    watcher, before = Watcher(folder), review(folder).rules.digest
    (folder / "notes.csv").write_text(TEXT.replace("1200", "90"), encoding="utf-8")
    assert watcher.has_seen_save()
    assert entries(folder)["Señora"]["reach"] == 90 and review(folder).rules.digest != before


def test_a_column_for_each_scale_of_an_inner_field(tmp_path):
    rules = f"{RULES}\nextend record case field lining: optional dice"
    folder = pack_with(tmp_path, "Name,Hv.,Lt.\nA,2D6,-\n", "columns: {Hv.: case.lining, Lt.: case.lining}")
    next(folder.glob("*.rules")).write_text(rules, encoding="utf-8")
    assert entries(folder) == {"A": {"case": {"lining": "2D6 Hv."}}}
    next(folder.rglob("bows.csv")).write_text("Name,Hv.,Lt.\nA,2D6,1D8\n", encoding="utf-8")
    [fault] = faults(folder)
    assert "another column gives `case.lining` too" in fault
