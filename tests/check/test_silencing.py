import pytest

from housebook.review import review
from support.packs import write_pack

TWO = 'option a: whole = 1{}\n{}option b: whole = 1\n  {}\n  "Two."\n'
ALLOW = "# rulecheck: allow unused-option"


def found(folder):
    return [(each.code, each.span.line) for each in review(folder).diagnostics]


@pytest.mark.parametrize(
    ("places", "left"),
    [
        ((f"  {ALLOW}", "", ""), 2),
        (("", f"{ALLOW}\n\n# Why.\n", ""), 1),
        (("", "", ALLOW), 1),
        (("", "", "#Rulecheck:  Allow table-gap, Unused_Option because it is for later"), 1),
    ],
)
def test_a_comment_covers_one_declaration(tmp_path, places, left):
    assert found(write_pack(tmp_path, "p", TWO.format(*places))) == [("unused-option", left)]


@pytest.mark.parametrize("text", ["# rulecheck: allow table-gap", f'"x {ALLOW}"'])
def test_what_silences_neither(tmp_path, text):
    assert found(write_pack(tmp_path, "p", TWO.format("", "", text))) == [
        ("unused-option", 1),
        ("unused-option", 2),
    ]


@pytest.mark.parametrize("text", ["allow", "ignore table-gap", "allow tabel-gap", "allow syntax"])
def test_a_comment_that_names_no_warning(tmp_path, text):
    assert found(write_pack(tmp_path, "p", f"\n# rulecheck: {text}")) == [("bad-allow", 2)]


def test_the_checkers_warnings_are_silenced_too_and_are_not_inherited(tmp_path):
    entries = "type: gun\nentries:\n{}  - {{name: Colt}}\n"
    write_pack(tmp_path, "base", "record gun field name: text", guns=entries.format(""))
    middle = write_pack(tmp_path, "middle", "", ["base"], guns=entries.format(""))
    assert found(middle) == [("shadowed-name", 3)]
    assert found(write_pack(tmp_path, "top", "", ["middle"])) == []
    write_pack(tmp_path, "middle", "", ["base"], guns=entries.format("  # rulecheck: allow shadowed-name\n"))
    assert found(middle) == []
