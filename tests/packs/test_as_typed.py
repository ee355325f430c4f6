"""Files as people and editors really save them give the record that clean ones give."""

import json
import re

import pytest
from click.testing import CliRunner

import housebook
from housebook.cli.main import main
from support.packs import failure

CLEAN = {
    "pack.yaml": 'name: table\ndescription: "Our rules: short, and fair"\noptions:\n  bonus: 2\n',
    "main.rules": """choices kind = sling, bomb
option bonus: whole = 0
record weapon
  field name: text
  field kind: kind
  field damage: dice
  field heavy: yes/no = no
action attack
  results damage
input weapon: weapon
input who: text
named roll damage_roll = weapon.damage
fact damage = damage_roll + bonus
rule big_bombs
  "Bombs hit harder."
  when weapon.kind is bomb and not weapon.heavy
  multiply damage by 2
  say "{who} throws {weapon.name}."
""",
    "catalog/weapons.yaml": """type: weapon
entries:
  - name: "Big, round bomb"
    kind: bomb
    damage: 2D6 + 1
    heavy: no
""",
    "request.yaml": """rules: .
action: attack
inputs:
  who: "No"
  weapon: {from: "Big, round bomb", heavy: no}
dice:
  damage_roll: [3, 4]
seed: 7
""",
}


def outside_quotes(change):
    return lambda text: re.sub(
        r'"[^"]*"|([^"]+)', lambda found: change(found[1]) if found[1] else found[0], text
    )


WAYS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "tabs to indent": lambda text: text.replace("  ", "\t"),
    "tabs for the first level": lambda text: text.replace("\n  ", "\n\t"),
    "one line with a tab": lambda text: text.replace("\n  ", "\n\t", 1),
    "code fences": lambda text: f"```yaml\n{text}```\n",
    "tabs after colons": outside_quotes(lambda text: text.replace(": ", ":\t")),
    "no final newline": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "curly quotes": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text),
    "capitals": outside_quotes(str.upper),
    "title case": outside_quotes(str.title),
}


def saved(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def outcome(folder, files):
    run = CliRunner().invoke(main, ["resolve", "--json", str(saved(folder, files) / "request.yaml")])
    record = json.loads(run.stdout)
    return record.get("error") or (record["facts"], record["messages"], record["inputs"])


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    facts, messages, inputs = outcome(tmp_path_factory.mktemp("clean"), CLEAN)
    assert (facts, messages[0]["text"]) == ({"damage": 20}, "No throws Big, round bomb.")
    return facts, messages, inputs


@pytest.mark.parametrize("way", WAYS)
def test_same_as_clean(tmp_path, clean, way):
    assert outcome(tmp_path, {name: WAYS[way](text) for name, text in CLEAN.items()}) == clean


def test_other_file_names_and_editors_droppings(tmp_path, clean):
    names = {
        "pack.yaml": "Pack.YML",
        "main.rules": "more/Règles à moi.RULES",
        "catalog/weapons.yaml": "Catalog/武器.yml",
    }
    droppings = [
        "main.rules~",
        ".main.rules.swp",
        ".#main.rules",
        "#main.rules#",
        "main.rules.bak",
        "._main.rules",
        "~$main.rules",
    ]
    files = {names.get(name, name): text for name, text in CLEAN.items()} | dict.fromkeys(
        droppings, b"\xff rule"
    )
    assert outcome(tmp_path / "Mes règles 規則", files) == clean


@pytest.mark.parametrize(
    ("declared", "used"),
    [("dégâts", "DE\u0301GA\u0302TS"), ("урон", "Урон"), ("नुकसान", "नुकसान"), ("伤害", "伤害")],
)
def test_names_in_any_script(tmp_path, declared, used):
    files = {
        "pack.yaml": "name: a",
        "a.rules": f"action a results {declared}\nfact {declared} = 1\nrule r add 1 to {used}",
    }
    assert housebook.load(saved(tmp_path, files)).resolve("a", {})["facts"] == {declared: 2}


@pytest.mark.parametrize("name", ["No", "007", "1e3", "1:30", "2024-01-01", "on", "0x10", "None"])
def test_a_name_that_yaml_would_misread_stays_a_name(tmp_path, name):
    _, _, inputs = outcome(tmp_path, CLEAN | {"request.yaml": CLEAN["request.yaml"].replace('"No"', name)})
    assert inputs["who"] == name


def test_a_request_in_json(tmp_path):
    request = {"rules": ".", "action": "attack", "inputs": {"who": "Zoë 🎲", "weapon": "Big round bomb"}}
    _, messages, _ = outcome(tmp_path, CLEAN | {"request.yaml": json.dumps(request, indent="\t")})
    assert messages[0]["text"] == "Zoë 🎲 throws Big, round bomb."


@pytest.mark.parametrize(
    ("file", "old", "new", "code", "said"),
    [
        ("request.yaml", "seed: 7", "seed: 7\nSeed: 8", "duplicate-key", "line 9"),
        ("request.yaml", "seed: 7", "sead: 7", "unknown-key", "`seed`"),
        ("request.yaml", "seed: 7", "seed:", "empty-value", "line 8"),
        ("request.yaml", '"No"', "null", "wrong-type", "who"),
        ("request.yaml", '"No"', "Grunt #2", "bad-yaml", "quotes"),
        ("pack.yaml", "\n  bonus: 2", " {bonus: 2\nlanguage: 1", "bad-yaml", "`{` on line 3"),
        ("request.yaml", "heavy: no", "heavy:no", "empty-value", "space after the colon"),
        ("request.yaml", "dice:", "  more:\n    a: 1\n\tb: 2\ndice:", "bad-yaml", "Tabs and spaces"),
        ("pack.yaml", "\n  bonus: 2", " {bonus: 1,5}", "empty-value", "1.5"),
        ("pack.yaml", "bonus: 2", "bonus: 1,5", "wrong-type", "pack.yaml line 4"),
        ("pack.yaml", "  bonus", "bonus", "empty-value", "indented"),
        ("catalog/weapons.yaml", "heavy", "hevy", "unknown-field", "weapons.yaml line 6"),
        ("catalog/weapons.yaml", "2D6 + 1", "2D6 + P.S. bonus", "bad-dice", "weapons.yaml line 5"),
        ("catalog/weapons.yaml", "kind: bomb", "kind: !!python/object/apply:print []", "bad-yaml", "tags"),
    ],
)
def test_traps_are_named(tmp_path, file, old, new, code, said):
    error = outcome(tmp_path, CLEAN | {file: CLEAN[file].replace(old, new)})
    assert error["code"] == code
    assert said in f"{error['message']} {error.get('suggestion')}"


@pytest.mark.parametrize("file", CLEAN)
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_refused_with_how_to_save(tmp_path, file, encoding):
    accent = "# café\n" if encoding == "cp1252" else ""
    error = outcome(tmp_path, CLEAN | {file: (accent + CLEAN[file]).encode(encoding)})
    assert error["code"] == "not-utf8"
    assert "Save As" in error["suggestion"]


def test_a_pack_cannot_read_outside_its_folder(tmp_path):
    folder = saved(tmp_path / "packs" / "mine", CLEAN)
    elsewhere = saved(tmp_path / "elsewhere", {"pack.yaml": "name: elsewhere", "secret.rules": "hunter2"})
    (folder / "link.rules").symlink_to(elsewhere / "secret.rules")
    error = failure(housebook.load, folder)
    assert error.code == "unreadable-file"
    assert "hunter2" not in str(error.to_json())
    for path in ("../../elsewhere", elsewhere):
        (folder / "pack.yaml").write_text(f"name: mine\nextends: ['{path}']")
        assert failure(housebook.load, folder).code == "unknown-pack"


def test_one_bad_request_in_a_stream_costs_only_its_own_line(tmp_path):
    good = CLEAN["request.yaml"]
    stream = saved(tmp_path, CLEAN | {"request.yaml": f"{good}---\ninputs: [\n---\n{good}"}) / "request.yaml"
    run = CliRunner().invoke(main, ["resolve", "--json", str(stream)])
    assert (run.exit_code, ["error" in json.loads(line) for line in run.stdout.splitlines()]) == (
        1,
        [False, True, False],
    )
