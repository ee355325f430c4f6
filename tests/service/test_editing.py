import pytest

from housebook.service.colours import colours
from housebook.service.completion import completions
from housebook.service.editing import Analysis
from housebook.service.packs import find_pack, load_folder
from support.packs import failure, write_pack

GAME = """choices size = small, large
option edge: whole = 1
record fighter
  field health: whole = 9
  field size: size = small
table reach(bulk: size) gives near: whole, far: whole
  row small gives 1, 2
  row large gives 2, 4
function twice(amount: whole) = amount * 2
action strike
  input target: fighter
  fact damage = 3
    "What the blow does."
rule hurt subtract damage from target.health
action rest
  fact damage = 0
"""
HOUSE = """in strike
rule giants overrides hurt
  when target.size is large and reach(large).far > edge
  add twice(1) to damage
"""


@pytest.fixture
def house(tmp_path):
    write_pack(tmp_path, "game", GAME)
    return write_pack(tmp_path, "house", "", ["game"])


def meanings(analysis, file="main.rules"):
    """Each use's text, with the kind, pack and line of what it means."""
    [lines] = [x["text"].split("\n") for x in analysis.files() if (x["pack"], x["file"]) == (None, file)]
    return [
        (lines[use["line"] - 1][use["column"] - 1 : use["end_column"] - 1], x["kind"], x["pack"], x["line"])
        for use in analysis.uses(file)
        for x in use["declarations"]
    ]


def damage(rules):
    return rules.resolve("strike", {"target": {"size": "large"}})["facts"]["damage"]


def test_a_draft_stands_in_for_files_or_adds_them_and_saves_nothing(house):
    before = {path: path.read_bytes() for path in house.iterdir()}
    manifest = "name: house\nextends: [game]\noptions: {edge: 9}"
    assert damage(load_folder(house, {"main.rules": HOUSE})) == 5
    assert damage(load_folder(house, {"more/new.rules": HOUSE.replace("\n", "\r\n")})) == 5
    assert damage(load_folder(house, {"main.rules": HOUSE, "pack.yaml": manifest})) == 3
    assert damage(load_folder(house)) == 3
    assert {path: path.read_bytes() for path in house.iterdir()} == before


@pytest.mark.parametrize(
    "name", ["../game/main.rules", "/a.rules", "C:a.rules", "notes.txt", "#old/a.rules", ".a.rules", ""]
)
def test_a_draft_holds_only_what_its_pack_would_read(house, name):
    assert failure(load_folder, house, {name: ""}).code == "bad-request"


def test_each_use_leads_to_its_declaration(house):
    assert meanings(Analysis(house, {"main.rules": HOUSE})) == [
        ("strike", "action", "game", 10),
        ("hurt", "rule", "game", 14),
        ("target", "input", "game", 11),
        ("size", "field", "game", 5),
        ("large", "choice", "game", 1),
        ("reach", "table", "game", 6),
        ("large", "choice", "game", 1),
        ("far", "column", "game", 6),
        ("edge", "option", "game", 2),
        ("twice", "function", "game", 9),
        ("damage", "fact", "game", 12),
    ]


def test_types_parameters_and_row_keys_are_uses_too(house):
    found = meanings(Analysis(house.parent / "game"))
    assert {("amount", "parameter", None, 9), ("size", "choices", None, 1)} <= set(found)
    assert found.count(("small", "choice", None, 1)) == 2


def test_a_name_means_the_nearest_declaration_in_each_action(house):
    text = 'in strike\nreplace fact damage = 4\nin strike, rest\nrule r when damage > 1 say "Ow."'
    found = [each[2:] for each in meanings(Analysis(house, {"main.rules": text})) if each[0] == "damage"]
    assert found == [("game", 12), (None, 2), ("game", 16)]


@pytest.mark.parametrize(
    ("draft", "place"),
    [
        ({"main.rules": HOUSE + "rule cut when when\n"}, ("main.rules", 5)),
        ({"main.rules": HOUSE + "rule cut add 1 to damge\n"}, ("main.rules", 5)),
        ({"main.rules": HOUSE, "pack.yaml": "name: house\nextends: [gam]"}, ("pack.yaml", 2)),
        ({"main.rules": HOUSE, "catalog/a.yaml": "type: ["}, ("catalog/a.yaml", 1)),
    ],
)
def test_a_mistake_takes_no_other_name_away(house, draft, place):
    analysis = Analysis(house, draft)
    assert [(x["pack"], x["file"], x["line"]) for x in analysis.diagnostics()] == [(None, *place)]
    assert set(meanings(analysis)) >= set(meanings(Analysis(house, {"main.rules": HOUSE})))
    described = {each["name"]: each["description"] for each in reversed(analysis.declarations())}
    assert (described["damage"], described["giants"]) == ("What the blow does.", "")


def test_a_manifest_goes_by_its_real_name(house):
    (house / "pack.yaml").rename(house / "pack.yml")
    [found] = Analysis(house, {"pack.yml": "name: h\nextends: [game]\noptions: {edg: 1}"}).diagnostics()
    assert (found["pack"], found["file"], found["line"]) == (None, "pack.yml", 3)


def test_a_draft_that_loads_is_linted_and_its_examples_are_run(house):
    text = 'in strike\nrule never when 1 > 2 add 1 to damage\nexample "x" expect damage is 4'
    found = Analysis(house, {"main.rules": text}).diagnostics()
    assert [(each["code"], each["line"]) for each in found] == [("never-applies", 2), ("failed-example", 3)]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("rule r when target.|", ["health", "size"]),
        ("rule r when target.size is |", ["large", "small"]),
        ('rule r when Da|mge > 1 say ""', ["damage"]),
        ("rule r set |", ["damage", "edge", "target"]),
        ("rule r when twice(ed|", ["edge"]),
        ("rule r when tw|", ["twice"]),
        ("rule r add ma| to damage", ["max"]),
        ("rule r add 1 to tw|", []),
        ("rule r add twice(target.h|", ["health"]),
        ("rule r subtract ed|\nrule s when when", ["edge"]),
        ('rule r say "{target.h|', ["health"]),
        ('rule r say "da|"', []),
        ("disable rule |", ["hurt"]),
        ("in |", ["rest", "strike"]),
        ("# da|", []),
    ],
)
def test_the_names_that_fit_at_the_cursor(house, typed, names):
    draft = {"main.rules": f"in strike\n{typed.replace('|', '')}\n"}
    found = completions(house, draft, "main.rules", 2, typed.index("|") + 1)
    assert [each["text"] for each in found if each["kind"] != "keyword"] == names


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("ru", ["rule"]),
        ("rule r\n  wh", ["when"]),
        ("rule r\n  keep damage a", ["at least", "at most"]),
        ("rule r\n  add 1 t", ["to"]),
        ("rule r when when\nfa", ["fact"]),
        ("replace r", ["rule"]),
        ("rule r\n  when da", ["damage"]),
        ("# ru", []),
    ],
)
def test_the_keywords_that_fit_at_the_cursor(house, typed, words):
    lines = f"in strike\n{typed}".split("\n")
    found = completions(house, {"main.rules": "\n".join(lines)}, "main.rules", len(lines), len(lines[-1]) + 1)
    assert [each["text"] for each in found] == words


def test_a_suggestion_says_what_it_is(house):
    found = completions(house, {"main.rules": "in strike\nrule r when da"}, "main.rules", 2, 15)
    assert found == [{"text": "damage", "kind": "fact", "description": "What the blow does."}]


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        (
            "a.rules",
            'rule r "🎲" when once > 1D6 # n',
            {
                "rule": "keyword",
                "r": "title",
                '"🎲"': "text",
                "when": "keyword",
                "1D6": "value",
                "# n": "comment",
            },
        ),
        ("a.rules", 'add add "open', {"add": "keyword", '"open': "text"}),
        ("pack.yaml", 'a: ["#", 2] # n', {"a": "keyword", '"#"': "text", "2": "value", "# n": "comment"}),
    ],
)
def test_colours(file, text, expected):
    assert {text[x["column"] - 1 : x["end_column"] - 1]: x["kind"] for x in colours(file, text)} == expected


def test_every_use_in_a_shipped_pack_spells_the_name_that_it_leads_to():
    analysis = Analysis(find_pack("rifts-sdc"))
    count = 0
    for file in (each for each in analysis.files() if each["pack"] is None):
        lines = file["text"].casefold().split("\n")
        for use in analysis.uses(file["file"]) if file["file"].endswith(".rules") else ():
            written = lines[use["line"] - 1][use["column"] - 1 : use["end_column"] - 1]
            assert {each["name"] for each in use["declarations"]} == {written.partition("@")[0].lstrip(".")}
            count += 1
    assert count > 1000


def test_a_manifest_that_has_gone_is_called_missing(tmp_path):
    (write_pack(tmp_path, "game", GAME) / "pack.yaml").unlink()
    assert [each["message"] for each in Analysis(tmp_path / "game").diagnostics()] == [
        "game/pack.yaml is missing."
    ]
