import os
import re
import shlex
import subprocess
from contextlib import chdir

import pytest
from click.testing import CliRunner

import housebook
from housebook.cli.rulecheck import rulecheck
from housebook.review import review
from housebook.ruleset import programs_of
from support.commands import run, run_json, write_game
from support.packs import write_pack


def checked_rules(folder):
    """The text of a pack's rules, once it has passed the strictest check."""
    result = CliRunner().invoke(rulecheck, [str(folder), "--strict", "--coverage"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return (folder / "house.rules").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", ["palladium", "rifts-sdc", "feng-shui", "riftshui", None])
def test_the_starter_does_what_its_comments_say(tmp_path, game):
    folder = tmp_path / "ours"
    run("new", folder, *(["--extends", game] if game else []))
    text = checked_rules(folder)
    rule = "attacking_from_above" if game else "lucky_charm"
    resolve, _, explain = map(shlex.split, re.findall(r"^#   housebook (.*)", text, re.MULTILINE))
    with chdir(folder):
        assert f"by {rule}" in " ".join(run(*resolve).split())
        assert rule in run(*explain)
    (folder / "house.rules").write_text(text.replace("add 2", "add 3"), encoding="utf-8")
    assert {each.code for each in review(folder).diagnostics} == {"failed-example"}


def test_removing_the_hash_signs_sets_an_option(tmp_path):
    write_game(tmp_path)
    run("new", tmp_path / "ours", "--extends", "game")
    manifest = tmp_path / "ours/pack.yaml"
    *kept, options, setting = manifest.read_text().replace("name_of_the_option", "bomb_factor").splitlines()
    manifest.write_text("\n".join([*kept, options[1:], setting[1:]]))
    assert run_json("explain", "bomb_factor", "--rules", manifest)[0]["value"] == "3"


def test_over_a_neighbour_with_no_starter(tmp_path):
    write_game(tmp_path)
    with chdir(tmp_path):
        run("new", "by-name", "--extends", "house")
    run("new", tmp_path / "by-path", "--extends", tmp_path / "house")
    for name in ("by-name", "by-path"):
        assert "rule lucky_charm\n" in checked_rules(tmp_path / name)
        assert programs_of(housebook.load(tmp_path / name)).rules.packs == ["game", "house", name]


def test_a_starter_whose_names_are_taken_gives_way(tmp_path):
    run("new", tmp_path / "a", "--extends", "feng-shui")
    run("new", tmp_path / "b", "--extends", "a")
    run("new", tmp_path / "c", "--extends", "b")
    assert "rule lucky_charm\n" in checked_rules(tmp_path / "b")
    assert "rule lucky_charm_2\n" in checked_rules(tmp_path / "c")


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("Zoë's #1 table", "Zoë's #1 table"),
        ("2024", "2024"),
        ("no", "no"),
        ("null", "null"),
        ("me@home", "me-home"),
        ("deep/feng-shui", "my-feng-shui"),
    ],
)
def test_any_folder_gives_a_usable_name(tmp_path, folder, name):
    run("new", tmp_path / folder, *(["--extends", "feng-shui"] if "/" in folder else []))
    assert programs_of(housebook.load(tmp_path / folder)).rules.packs[-1] == name


@pytest.mark.parametrize("existing", ["house.rules", "pack.yaml", "Pack.yml"])
def test_nothing_is_overwritten(tmp_path, existing):
    (tmp_path / existing).write_text("mine")
    assert run_json("new", tmp_path, status=1)["error"]["code"] == "already-exists"
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {existing: "mine"}


def test_other_files_may_be_there(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with chdir(tmp_path):
        written = run_json("new", ".")["files"]
    assert sorted(map(str, tmp_path.iterdir())) == sorted([*written, str(tmp_path / "notes.txt")])


@pytest.mark.parametrize(
    ("parents", "message"),
    [
        (["rifts-sd"], "Did you mean `rifts-sdc`?"),
        (["broken"], "Nothing here is called `b`"),
        (["far/away"], "is not beside"),
        (["one", "two"], "`x` is declared twice"),
    ],
)
def test_a_bad_parent_leaves_nothing_behind(tmp_path, parents, message):
    write_pack(tmp_path, "broken", "action x\nfact a = b")
    write_pack(tmp_path / "far", "away")
    write_pack(tmp_path, "one", "action x")
    write_pack(tmp_path, "two", "action x")
    with chdir(tmp_path):
        assert message in run("new", "ours", *(f"--extends={each}" for each in parents), status=1)
    assert not (tmp_path / "ours").exists()


def test_a_file_in_the_way(tmp_path):
    (tmp_path / "ours").write_text("mine")
    assert "cannot be written" in run("new", tmp_path / "ours", status=1)
    assert (tmp_path / "ours").read_text() == "mine"


@pytest.mark.skipif(os.name == "nt", reason="needs a Unix shell")
def test_the_launcher_serves_its_own_folder_and_runs_no_code_from_it(tmp_path):
    folder = tmp_path / "Zoë's table"
    *_, launcher = run_json("new", folder)["files"]
    (folder / "house.rules").write_text("action a\nfact b = typo")  # So that it stops before it listens.
    (folder / "click.py").write_text("print('imported')")
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME"), str(tmp_path))
    done = subprocess.run(
        [launcher], input="\n", capture_output=True, encoding="utf-8", env=os.environ | home, timeout=60
    )
    assert "Nothing here is called `typo`" in done.stderr
    assert (done.returncode, done.stdout) == (1, "Press Enter to close this window. ")
