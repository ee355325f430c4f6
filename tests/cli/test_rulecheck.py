import json

import pytest
from click.testing import CliRunner

from housebook.cli import rulecheck as command
from support.packs import write_pack

CLEAN = 'action go results x\nfact x = 1\nrule more add 1 to x\nexample "Two" expect x is 2\n'


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(command.rulecheck, arguments, catch_exceptions=False)


def test_a_clean_pack_gets_one_line(tmp_path, run, monkeypatch):
    folder = write_pack(tmp_path, "mine", CLEAN)
    results = [run("mine"), run("mine/main.rules")]
    monkeypatch.chdir(folder)
    for result in [*results, run()]:
        assert (result.exit_code, result.output) == (0, "mine: no problems. 1 rule, 1 of 1 example passed.\n")


def test_warnings_fail_only_when_strict(tmp_path, run):
    write_pack(tmp_path, "mine", CLEAN + "named roll luck = D6")
    assert (run("mine").exit_code, run("mine", "--strict").exit_code) == (0, 1)
    assert "mine: 1 warning." in run("mine").output


def test_an_error_shows_its_line_a_caret_and_help(tmp_path, run):
    write_pack(tmp_path, "mine", "action go\nfact damage = 1\nfact x = damage + damge")
    result = run("mine")
    assert result.exit_code == 1
    assert result.output.replace("\\", "/").splitlines() == [
        "error[unknown-name]: Nothing here is called `damge`.",
        "  --> mine/main.rules:3:19",
        "    3 | fact x = damage + damge",
        "      |                   ^^^^^",
        "  help: Did you mean `damage`?",
        "",
        "mine: 1 error. Examples run once the pack loads.",
        "To learn more about a code: rulecheck --explain unknown-name",
    ]


@pytest.mark.parametrize("flags", [["--json"], ["--format", "json"]])
def test_json_is_a_list_of_problems(tmp_path, run, flags):
    write_pack(tmp_path, "mine", CLEAN.replace("is 2", "is 3"))
    result = run("mine", *flags)
    [found] = json.loads(result.output)
    assert result.exit_code == 1
    assert [found[key] for key in ("code", "severity", "line", "column")] == [
        "failed-example",
        "error",
        4,
        22,
    ]


def test_coverage_lists_the_rules_that_no_example_makes_apply(tmp_path, run):
    write_pack(tmp_path, "mine", CLEAN + "input big: yes/no = no\nrule rare when big add 9 to x")
    assert "rare" not in run("mine").output
    result = run("mine", "--coverage")
    assert result.exit_code == 0
    assert "No example makes the rule `rare` apply." in result.output
    assert "1 of 2 rules covered" in result.output
    assert run("mine", "--coverage", "--strict").exit_code == 1


def test_an_error_beneath_two_packs_is_shown_once(tmp_path, run):
    write_pack(tmp_path, "base", "fact")
    write_pack(tmp_path, "mine", "", ["base"])
    assert len(json.loads(run("base", "mine", "--json").output)) == 1


def test_a_missing_pack_is_an_error_in_either_format(run):
    assert "Did you mean `riftshui`?" in run("riftshu").output
    result = run("riftshu", "--json")
    assert (result.exit_code, json.loads(result.output)["error"]["code"]) == (1, "unknown-pack")


@pytest.mark.parametrize("code", ["table-gap", "TABLE_GAP", "warning[table-gap]:"])
def test_explain(run, code):
    result = run("--explain", code)
    assert result.exit_code == 0
    assert result.output.startswith("table-gap (warning)")
    assert "row 21 to 29 gives 1" in result.output
    assert json.loads(run("--explain", code, "--json").output)["code"] == "table-gap"


def test_explain_suggests_a_code(run):
    result = run("--explain", "tabel-gap")
    assert result.exit_code == 1
    assert "Did you mean `table-gap`?" in result.output


def test_watch_checks_again_after_a_save_here_or_beneath(tmp_path, run, monkeypatch):
    base, mine = write_pack(tmp_path, "base", CLEAN), write_pack(tmp_path, "mine", "", ["base"])
    saves = [(mine, "fact"), (mine, ""), (base, "rule")]

    def user_acts(seconds):
        if seconds == command.POLL_SECONDS and not saves:
            raise KeyboardInterrupt
        if seconds == command.POLL_SECONDS:
            folder, text = saves.pop(0)
            (folder / "main.rules").write_text(text, encoding="utf-8")

    monkeypatch.setattr(command.time, "sleep", user_acts)
    result = run("mine", "--watch", "--json")
    assert result.exit_code == 0
    assert [len(json.loads(line)) for line in result.stdout.splitlines()] == [0, 1, 0, 1]
