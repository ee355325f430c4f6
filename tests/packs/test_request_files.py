"""Requests as programs write them, and as YAML allows."""

import json

import pytest
from click.testing import CliRunner

from housebook.cli.main import main
from support.packs import write_pack

RULES = """
choices ward = null, fire
record armor
  field points: whole = 1
  field ward: optional ward
  field note: optional text
action hit
  results left
input size: number = 0
input who: text = "Someone"
input armor: optional armor = new armor(note = "Old")
fact left = size + (armor.points or else 0) * 1000
"""
ONE, TWO = ('{"action": "hit", "inputs": {"size": %s}}' % size for size in ("1.000", "2e0"))  # noqa: UP031


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = write_pack(tmp_path_factory.mktemp("requests"), "game", RULES)

    def run(text, *settings):
        arguments = ["resolve", "--json", "--rules", str(folder), "-", *settings]
        result = CliRunner().invoke(main, arguments, input=text, catch_exceptions=False)
        return [json.loads(line) for line in result.stdout.splitlines()]

    return run


def sizes(records):
    return [each["error"]["code"] if "error" in each else each["inputs"]["size"] for each in records]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1e2", 100),
        ("30.000", 30),
        ("1.5E+1", 15),
        ("25e-2", "1/4"),
        ("0.00001", "1/100000"),
        ("-0.0", 0),
        ("900000000000001", 900000000000001),
        ("1e20", "limit"),
        ("1e999999999", "wrong-type"),
        ("NaN", "wrong-type"),
        ('"30.000"', "wrong-type"),
    ],
)
def test_json_numbers(run, written, meant):
    assert sizes(run(ONE.replace("1.000", written))) == [meant]


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}\n{TWO}\n",
        f"\ufeff{ONE}\r\n\r\n{TWO}",
        f"[{ONE}, {TWO}]",
        f"[\n{ONE},\n{TWO}\n]",
        f"---\n{ONE}\n--- {TWO}\n",
        "\n".join(json.dumps(json.loads(each), indent="\t") for each in (ONE, TWO)),
        "- action: hit\n  inputs: {size: 1}\n- action: hit\n  inputs: {size: 0.2e1}\n",
        "%YAML 1.2\n---\naction: hit\ninputs: {size: 1}\n...\n%YAML 1.1\n---\n" + TWO,
        "- &first {action: hit, inputs: &some {size: 1}}\n- <<: *first\n  inputs: {Size: 2, <<: *some}\n",
        "- {action: hit, inputs: {<<: [{size: 1}, {size: 9}]}}\n- {action: hit, inputs: {size: 2}}\n",
    ],
)
def test_several_requests(run, text):
    assert sizes(run(text)) == [1, 2]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (ONE[:-1], "bad-yaml"),
        ('{"action": "hit", "action": "hit"}', "duplicate-key"),
        ("{action: hit, <<: nothing}", "bad-yaml"),
    ],
)
def test_a_bad_line_costs_only_itself(run, line, code):
    assert sizes(run(f"{ONE}\n{line}\n{TWO}\n")) == [1, code, 2]


def test_deep_nesting_is_refused(run):
    assert sizes(run("[" * 20_000 + "]" * 20_000)) in (["limit"], ["bad-yaml"])


def test_a_comment_from_another_language_is_named(run):
    [result] = run(f"// The first shot\n{ONE}")
    assert "line 1: `//` does not start a comment" in result["error"]["message"]


def test_an_empty_list_is_no_request(run):
    assert sizes(run("[]")) == ["bad-request"]


def test_json_escapes(run):
    [record] = run(r'{"action": "hit", "inputs": {"who": "\/ \ud83c\udfb2 \ud800 #2"}}')
    assert record["inputs"]["who"] == "/ 🎲 ? #2"


@pytest.mark.parametrize("word", ["null", "NULL", "~", "none"])
def test_nothing_on_the_command_line(run, word):
    [record] = run(ONE, f"armor={word}")
    assert record["facts"]["left"] == 1


def test_null_empties_text_and_a_choice_may_still_be_called_so(run):
    [record] = run(ONE, "armor.note=null", "armor.ward=Null")
    assert record["inputs"]["armor"] == {"note": None, "ward": "null"}
