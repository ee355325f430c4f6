"""`housebook import`, on a game that has none of the shipped ones' words."""

import pytest

import housebook
from housebook.service.catalog import catalog
from support.commands import run, run_json
from support.docs import run_page
from support.packs import write_pack
from support.workbooks import xlsx

RULES = """
unit heavy = "Hv."
unit light = "Lt."
choices kind = sling, bomb
choices pace = single, volley, careful
choices stuff = wood, iron, glass
record bow
  field name: text = "a bow"
  field kind: kind
  field force: dice also called "Hurt"
  field volley_force: optional dice shown when kind is sling
  field shots: optional whole from 1
record shield
  field points: whole measured in light
action shoot results harm marked preview, usual
input bow: bow
input pace: pace = single marked usual
fact harm: dice = (bow.force without unit) * (if unit_of(bow.force) is heavy then 10 else 1)
rule volleys when pace is volley and bow.volley_force exists set harm = bow.volley_force
rule soft_bombs when bow.kind is bomb and unit_of(bow.force) is light refuse "No bomb is light."
action recast results points marked converter
input old: dice
input stuff: stuff
fact points = lowest(old) * (if stuff is iron then 3 else 2) + (if stuff is glass then 1 else 0)
"""
LIST = "Ours\nItem,Sort,Hurt,Scale,Volley force,Price\nYew,Sling,2D6,Hv,4D6,5\nPot,bomb,1D4,Lt,1D8,6\n"


@pytest.fixture
def house(tmp_path):
    return write_pack(tmp_path, "house", RULES)


def importing(house, text, *flags, record="bow", name="list.csv", **keywords):
    (file := house.parent / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return run_json("import", file, "--type", record, "--rules", house, *flags, **keywords)


def fields(house, name):
    return catalog(housebook.load(house), name=name)["entries"][0]["fields"]


def test_a_list_is_shown_as_understood_and_then_written_once(house):
    report = importing(house, LIST, "--dry-run")
    assert [each["holds"] for each in report["columns"]] == [
        "name",
        "kind",
        "force",
        "unit",
        "volley_force",
        "-",
    ]
    yew, pot = report["rows"]
    assert yew["fields"] == {"kind": "sling", "force": "2D6 Hv.", "volley_force": "4D6 Hv."}
    figures = [(each["case"], each["least"], each["mean"], each["greatest"]) for each in yew["previews"]]
    assert figures == [("", 20, 70, 120), ("volley", 4, 14, 24)]
    refused, unread = (each["message"] for each in pot["problems"])
    assert "No bomb is light" in refused and "has `volley_force: 1D8 Lt.`" in unread
    assert report["files"] == [] and not (house / "catalog").exists()

    assert len(importing(house, LIST)["files"]) == 2
    assert fields(house, "Yew")["force"] == "2D6 Hv."
    written = {path: path.read_bytes() for path in house.glob("catalog/*")}
    again = importing(house, LIST, status=1)
    assert "same name" in again["rows"][0]["problems"][0]["message"]
    assert {path: path.read_bytes() for path in house.glob("catalog/*")} == written


def test_what_may_change_a_number_waits_for_the_gm(house):
    text = "Name,Kind,Force,Shots,Special,Hv.?\nYew,strap,2D6,many,1D4 of fire,yes\nAsh,sling,1D6,3,,no\n"
    report = importing(house, text, status=1)
    assert [each["holds"] for each in report["columns"]][-2:] == [None, None]
    fixes = [
        (each["column"], each["fix"], each["field"], each["text"]) for each in report["rows"][0]["problems"]
    ]
    assert fixes == [("B", "means", "kind", "strap"), ("D", "empty", "shots", "many")]
    assert report["rows"][1]["previews"][0]["mean"] == 3.5 and not (house / "catalog").exists()
    said = run("import", house.parent / "list.csv", "--type", "bow", "--rules", house, status=1)
    assert "--empty shots=many" in said and "--ignore Special" in said and "Nothing was written" in said

    flags = "--ignore special --column Hv.?=unit --empty shots=many --means kind:strap=sling"
    importing(house, text, *flags.split(), "--means", "unit:yes=Hv.", "--means", "unit:no=Lt.")
    assert [fields(house, name)["force"] for name in ("Yew", "Ash")] == ["2D6 Hv.", "1D6 Lt."]


def test_columns_are_proposed_by_their_cells_only_where_those_tell(house):
    report = importing(house, "Name,Sort,Hv.,Lt.\nA,sling,1D6,\nB,bomb,1D4,\nC,strap,,1D8", status=1)
    assert [each["holds"] for each in report["columns"]] == ["name", "kind", "force", "force"]
    report = importing(house, "Name,Kind,Hurt\nA,sling,40", status=1)
    assert report["columns"][-1]["holds"] is None


def test_only_conversions_that_multiply_are_offered(house):
    text = "Shield,Hv.\nTarge,45\n"
    report = importing(house, text, record="shield", status=1)
    assert report["conversions"] == [
        {"name": "wood", "rates": {"Hv.": "2 Lt."}},
        {"name": "iron", "rates": {"Hv.": "3 Lt."}},
    ]
    importing(house, text, "--convert", "Iron", record="shield")
    assert fields(house, "Targe") == {"points": 135}


def test_a_workbook_in_the_pack_is_read_where_it_lies(house):
    book = xlsx(
        Old=[["Name", "Force"], ["Yew", "1D4"]], New=[["Bow: name, #1", "Kind", "Force"], ["Ash", "", "1D8"]]
    )
    name, flags = "house/Our bows.xlsx", ("--sheet", "new", "--default", "kind=sling")
    assert importing(house, book, name=name, status=1)["error"]["tabs"] == ["Old", "New"]
    importing(house, book, *flags, name=name)
    assert [each.name for each in house.glob("catalog/*")] == ["Our-bows.yaml"]
    assert fields(house, "Ash") == {"kind": "sling", "force": "1D8", "name": "Ash"}
    assert "already reads" in importing(house, book, *flags, name=name, status=1)["error"]["message"]


@pytest.mark.parametrize(
    ("text", "flags", "said"),
    [
        ("", (), "No row has headers"),
        (LIST, ("--column", "Hurts=force"), "Did you mean `Hurt`?"),
        (LIST, ("--column", "Price=farce"), "Did you mean `force`?"),
        (LIST, ("--convert", "iron"), "Nothing in this list"),
        (LIST, ("--type", "bows"), "Did you mean `bow`?"),
        (LIST, ("--empty", "shot=0"), "Did you mean `shots`?"),
        (LIST, ("--default", "shots=many"), "must be a whole number"),
    ],
    ids=range(7),
)
def test_mistakes_write_nothing(house, text, flags, said):
    assert said in str(importing(house, text, *flags, status=1))
    assert not (house / "catalog").exists()


def test_the_page_runs(tmp_path):
    assert run_page("docs/spreadsheets.md", tmp_path) == 6


@pytest.mark.parametrize("rows", ["SDC;M.D.C.\nTin;;45\nHide;30;", "MDC;SDC\nTin;45;\nHide;;30"])
def test_a_column_for_each_scale_is_proposed(tmp_path, rows):
    (listed := tmp_path / "suits.csv").write_text(f"Armor;{rows}", encoding="utf-8")
    pack = write_pack(tmp_path, "mine", "", ["rifts-sdc"])
    flags = ["--type", "armor", "--convert", "body_armor", "--default", "pr=3", "--dry-run"]
    printed = run("import", listed, "--rules", pack, *flags)
    assert "Tin: pr 3, sdc 90 S.D.C." in printed and "Hide: pr 3, sdc 30 S.D.C." in printed
