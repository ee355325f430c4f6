import pytest

import housebook
from support.packs import changes_of, failure, load_layers, write_pack

BASE = """
record body
  field health: whole = 10
option bonus: whole = 0
table worth(n: whole) gives whole
  row 1 to 9 gives 1
  row otherwise gives 0
action test
  results value
input target: body = new body()
input n: whole = 5
fact value = worth(n) + bonus
rule usual when n is 7 or n is 8 set value = 70
rule exception when n is 8 overrides usual set value = 80
"""


def value(rules, **inputs):
    return rules.resolve("test", inputs)["facts"]["value"]


def test_a_replaced_rule_keeps_its_place_under_its_exception(tmp_path):
    rules = load_layers(tmp_path, BASE, "in test replace rule usual when n >= 7 set value = 71")
    assert [value(rules, n=n) for n in (7, 8, 9)] == [71, 80, 71]


def test_a_disabled_rule_is_gone(tmp_path):
    assert value(load_layers(tmp_path, BASE, "disable rule exception"), n=8) == 70


def test_added_rows_come_before_the_rows_beneath_and_otherwise_comes_last(tmp_path):
    rules = load_layers(tmp_path, BASE, "extend table worth row 5 or 20 gives 2 row otherwise gives 3")
    assert [value(rules, n=n) for n in (4, 5, 20, 21)] == [1, 2, 2, 3]


def test_a_replaced_table_serves_the_packs_beneath(tmp_path):
    assert (
        value(load_layers(tmp_path, BASE, "replace table worth(n: whole) gives whole row anything gives 4"))
        == 4
    )


HOUSE = """
choices mood = calm, wild
option pace: whole = 1
function twice(n: whole) = 2 * n
extend record body field morale: text = "high"
action rally
  results cheer
fact cheer = "Hurrah"
in test
input mood: mood = wild
fact luck = twice(pace)
rule lucky when mood is wild and target.morale is "high" add luck to value set target.morale = "low"
"""
GAINED = """
choices mood = grim, glad
option pace: yes/no = no
function twice(t: text) = "{t}{t}"
extend record body field morale: whole = 3
action rally
  results cheer
fact cheer = 0
in test
input mood: mood = grim
fact luck = twice("a")
rule lucky when mood is glad or pace or luck is "b" or target.morale > 5 add 1000 to value
"""


def test_a_house_pack_means_the_same_after_the_pack_beneath_gains_its_names(tmp_path):
    request = {"inputs": {"mood": "wild", "target": {"morale": "high"}}, "options": {"pace": 4}}
    for folder, base in (("before", BASE), ("after", BASE + GAINED)):
        rules = load_layers(tmp_path / folder, base, HOUSE)
        record = rules.resolve("test", **request)
        assert (record["facts"]["value"], record["facts"]["luck"]) == (9, 8)
        assert changes_of(record) == {"target.morale": "low"}
        assert rules.resolve("rally", {})["facts"] == {"cheer": "Hurrah"}
    assert record["facts"]["p0:luck"] == "aa"
    assert value(rules, **{"p0:mood": "glad"}) == 1003


def test_private_facts_cannot_be_named_from_above(tmp_path):
    error = failure(
        load_layers, tmp_path, BASE + "private fact inner = 1", "in test rule a add inner to value"
    )
    assert "private to p0" in error.message


def peers(tmp_path, left, right, top="", manifests=("", "", "")):
    write_pack(tmp_path, "base", BASE)
    write_pack(tmp_path, "left", left, ["base"], manifests[0])
    write_pack(tmp_path, "right", right, ["base"], manifests[1])
    return housebook.load(write_pack(tmp_path, "top", top, ["right", "left"], manifests[2]))


def test_peers_have_no_precedence_until_a_pack_above_settles_it(tmp_path):
    sets = ("in test rule a set value = 1", "in test rule b set value = 2")
    assert failure(value, peers(tmp_path, *sets)).code == "conflict"
    assert value(peers(tmp_path, *sets, "in test rule c set value = 3")) == 3


def test_peers_that_disagree_on_an_option_need_a_pack_above_to_settle_it(tmp_path):
    manifests = ["options: {bonus: 1}", "options: {bonus: 2}", ""]
    assert failure(peers, tmp_path, "", "", "", manifests).code == "conflict"
    assert value(peers(tmp_path, "", "", "", [*manifests[:2], "options: {bonus: 5}"])) == 6


def test_peers_rows_that_overlap_have_no_winner(tmp_path):
    rows = ("extend table worth row 5 gives 2", "extend table worth row 5 to 6 gives 3")
    rules = peers(tmp_path, *rows)
    assert value(rules, n=6) == 3
    assert failure(value, rules).code == "conflict"


@pytest.mark.parametrize(
    ("manifest", "code"),
    [
        ("name: a\nextends: [a]", "unknown-pack"),
        ("name: a\nextends: [b]", "cycle"),
        ("name: a\nlanguage: 2", "bad-manifest"),
        ("name: a\nextend: [b]", "unknown-key"),
        ("extends: []", "missing-value"),
        ("name: a\noptions: {nope: 1}", "unknown-option"),
    ],
)
def test_bad_manifests(tmp_path, manifest, code):
    write_pack(tmp_path, "b", extends=["a"])
    (write_pack(tmp_path, "a") / "pack.yaml").write_text(manifest)
    assert failure(housebook.load, tmp_path / "a").code == code


def test_the_digest_follows_the_content_and_not_the_place(tmp_path):
    def digest(folder, text):
        return load_layers(tmp_path / folder, text).resolve("test", {})["rules"]["digest"]

    assert digest("one", BASE) == digest("two", BASE) != digest("three", BASE.replace("70", "71"))
