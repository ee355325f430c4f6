"""Tiny packs with one slip each. `# <- code` marks the line of every diagnostic expected."""

import re

import pytest

from housebook import limits
from housebook.review import review
from support.packs import write_pack

HEAD = """
choices kind = sling, bomb
record shield field points: whole
record fighter field health: whole field shield: optional shield
action go
input target: fighter
input kind: kind
"""

CASES = {
    "a cycle of facts without types": "fact a = b + 1\nfact b = a * 2  # <- cycle",
    "a cycle of plain names": "fact a = b\nfact b = a  # <- cycle",
    "a cycle of facts with types": "fact a: whole = b + 1\nfact b: whole = a  # <- cycle",
    "a fact that reads itself": "fact a = a + 1  # <- cycle",
    "a cycle through a guard": "fact a = 1 only when b > 0 otherwise 0\nfact b = a + 1  # <- cycle",
    "a cycle through a rule": "fact a = 1\nfact b = a\nrule r\nset a = b  # <- cycle",
    "a cycle through a roll": "named roll r = D6 + a\nfact a = r + 1  # <- cycle",
    "a function that calls itself": "function f(n: whole) = f(n) + 1  # <- cycle",
    "rules that override each other": (
        "fact a = 1\nrule r overrides s set a = 2\nrule s overrides r set a = 3  # <- cycle"
    ),
    "a field without its record": "fact a = health + 1  # <- unknown-name\nfact b = a + 1",
    "a misspelt fact": "fact damge = 1  # <- unknown-name\nfact a = damage\nfact b = damage + 1",
    "a misspelt field": (
        "extend record fighter\nfield lcuk: whole  # <- unknown-field\n"
        'fact a = target.luck\nexample "e" given target.luck = 1 expect a is 1'
    ),
    "a misspelt choice": (
        "extend choices kind with drat  # <- unknown-choice\nfact a = kind is dart\nfact b = kind is not dart"
    ),
    "a misspelt option beside a like name": (
        "option luckyy: whole = 1  # <- unknown-name\nfunction luck(n: whole) = lucky\nfact a = lucky"
    ),
    "a name that was never declared": "fact a = luck  # <- unknown-name\nfact b = luck\nfact c = luck",
    "the same slip twice": (
        "fact luck = 1\nfact a = luck + lck  # <- unknown-name\nfact b = lck  # <- unknown-name"
    ),
    "a slip in a test for presence": (
        "rule r when targt.shield exists  # <- unknown-name\nsubtract 1 from target.shield.points"
    ),
    "a slip in a table that gives choices": (
        "table t(n: whole) gives kind\nrw 1 gives bomb  # <- syntax\nfact bomb = t(1) is bomb"
    ),
    "a broken declaration that is used": "fact a = 1 +  # <- syntax\nfact b = a + 1",
    "a declaration without its name": "fact = 1  # <- syntax\nfact b = a + 1",
    "a broken unit": 'unit heavy "Hv."  # <- syntax\nfact a: dice = "1D6 Hv."',
    "a broken rounding": "fact a: whole = 3 / 2\nextend fact a round dwn  # <- syntax",
    "a broken action line": "acton rest  # <- syntax\ninput target: fighter",
    "a description taken for the value": 'fact a: whole =  # <- syntax\n  "How much it is."',
    "a guard of another type": (
        'fact a = "many"  # <- wrong-type\nonly when kind is bomb otherwise no\nfact b = not a'
    ),
    "a sign before yes": 'example "e" given target.health = -yes expect yes  # <- wrong-type',
    "a field of what may be absent": "fact a = target.shield.points  # <- maybe-absent",
    "a rule that sets twice": "fact a = 1\nrule r set a = 2\nset a = 3  # <- conflict",
    "an example that expects nothing": 'example "e" given kind = bomb  # <- failed-example',
    "several slips at once": (
        'fact a = 1 + yes  # <- wrong-type\nrule r if a say "x"  # <- syntax\n'
        "fact b = kind is bom  # <- unknown-choice"
    ),
    "a failing example beside a lint": (
        'named roll r = D6  # <- unused-roll\nexample "e" expect 1 is 2  # <- failed-example'
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_each_slip_is_reported_once_at_its_line(tmp_path, name):
    text = HEAD + CASES[name]
    marks = (re.search(r"# <- (\S+)", line) for line in text.split("\n"))
    expected = [(number, mark[1]) for number, mark in enumerate(marks, 1) if mark]
    found = review(write_pack(tmp_path, "p", text)).diagnostics
    assert [(each.span.line, each.code) for each in found] == expected
    assert all(each.help for each in found)


def test_a_name_used_once_points_at_its_declaration_too(tmp_path):
    [found] = review(write_pack(tmp_path, "p", "action go\nfact damge = 1\nfact a = damage")).diagnostics
    assert (found.span.line, [note.span.text for note in found.notes]) == (3, ["damge"])


@pytest.mark.parametrize(("name", "advice"), [("r", "`dice` line"), ("o", "`using` line"), ("f", "a fact")])
def test_giving_what_is_no_input_says_where_it_goes(tmp_path, name, advice):
    rules = "option o: whole = 1 action go named roll r = D6 fact f = 1 "
    rules += f'example "e" given {name} = 1 expect yes'
    [found] = review(write_pack(tmp_path, "p", rules)).diagnostics
    assert advice in found.help


def test_an_entry_that_lost_its_name_is_not_missed_everywhere(tmp_path):
    rules = 'record gun field name: text action go input gun: gun = "Colt"'
    folder = write_pack(tmp_path, "p", rules, guns="type: gun\nentries:\n  - nmae: Colt\n")
    [found] = review(folder).diagnostics
    assert (found.code, found.span.line, found.help) == ("unknown-key", 3, "Did you mean `name`?")


@pytest.mark.parametrize("limit", ["CHECKED_EXPRESSIONS", "ACTION_STEPS", "EXAMPLE_STEPS"])
def test_the_work_of_a_check_is_bounded(tmp_path, monkeypatch, limit):
    rules = f'action go results a fact a = {" + ".join("1" * 30)} example "e" expect a is 30'
    folder = write_pack(tmp_path, "p", rules)
    assert review(folder).diagnostics == []
    monkeypatch.setattr(limits, limit, 50)
    assert [each.code for each in review(folder).diagnostics] == ["limit"]
