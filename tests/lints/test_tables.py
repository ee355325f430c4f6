import pytest

from housebook.review import review
from support.packs import write_pack


def table(heading, *keys):
    return f"table t({heading}) gives whole" + "".join(f"\nrow {each} gives 1" for each in keys)


@pytest.mark.parametrize(
    ("heading", "keys", "shared"),
    [
        ("n: whole", ["up to 10", "5 or more"], "5 to 10"),
        ("n: number", ["up to 10", "10 or more"], "10"),
        ("k: kind", ["sling or bomb", "bomb or curse"], "bomb"),
        ("name: text", ['"Rook"', '"rook"'], '"rook"'),
        ("k: kind, n: whole", ["sling, anything", "anything, 3", "otherwise"], "sling, 3"),
        ("n: whole", ["otherwise", "otherwise"], "anything"),
    ],
)
def test_overlapping_rows(lint, heading, keys, shared):
    [found] = lint(table(heading, *keys))
    assert (found.code, found.span.line, found.notes[0].span.line) == ("overlapping-rows", 3, 2)
    assert found.message == f"Two rows of `t` match {shared}."


@pytest.mark.parametrize(
    ("heading", "keys", "missing"),
    [
        ("n: whole", ["1 to 3", "5", "9 to 10"], "4 or 6 to 8"),
        ("n: number", ["up to 10", "11 or more"], "over 10 to just under 11"),
        ("n: whole from 1 to 20", ["2 to 19"], "1 or 20"),
        ("n: whole from 0", ["1 or more"], "0"),
        ("k: kind", ["sling"], "bomb or curse"),
        ("n: optional whole", ["up to 0", "1 or more"], "nothing"),
        ("k: kind, on: yes/no", ["sling or bomb, anything", "curse, yes"], "curse, no"),
    ],
)
def test_gaps(lint, heading, keys, missing):
    [found] = lint(table(heading, *keys))
    assert found.code == "table-gap"
    assert f"no row for {missing}, and" in found.message


@pytest.mark.parametrize(
    ("heading", "keys"),
    [
        ("n: whole", ["1 to 3", "4 to 6"]),
        ("n: number", ["up to 10", "over 10"]),
        ("k: kind", ["sling", "otherwise"]),
        ("name: text", ['"Rook"', '"Crow"']),
        ("k: kind, n: whole", ["sling, up to 3", "sling, 4 or more", "bomb or curse, anything"]),
    ],
)
def test_whole_tables(lint, heading, keys):
    assert lint(table(heading, *keys)) == []


def test_a_roll_says_which_rows_are_needed(lint):
    use = "\nrule r roll luck = {} add t(luck) to damage"
    [found] = lint(table("n: whole", "1 to 19") + use.format("D20"))
    assert "no row for 20," in found.message
    assert lint(table("n: whole", "10", "20") + use.format("1D2x10")) == []


def test_a_new_choice_needs_rows_beneath(places):
    beneath, house = table("k: kind", "sling or bomb or curse"), "extend choices kind with dart"
    assert places(house, beneath) == [("table-gap", "dart")]
    assert places(house + " extend table t row dart gives 2", beneath) == []


def test_added_rows_win_over_those_beneath_but_not_over_a_peers(tmp_path):
    write_pack(tmp_path, "base", table("n: whole", "anything"))
    left = write_pack(tmp_path, "left", "extend table t row 1 to 5 gives 2", ["base"])
    write_pack(tmp_path, "right", "extend table t row 5 gives 3", ["base"])
    assert review(left).diagnostics == []
    [found] = review(write_pack(tmp_path, "top", "", ["left", "right"])).diagnostics
    assert found.code == "overlapping-rows"
