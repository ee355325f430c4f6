import json
import os
import re
import zipfile
from importlib.metadata import version

import pytest
from click.testing import CliRunner

from housebook.cli.main import main


def foundry(*arguments):
    return CliRunner().invoke(main, ["foundry", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def home(tmp_path):
    (tmp_path / "Data" / "modules").mkdir(parents=True)
    return tmp_path / "Data" / "modules" / "housebook"


def names_in(folder):
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("given", [".", "Data", "Data/modules"])
def test_install_finds_the_modules_folder(tmp_path, home, given):
    result = foundry("install", tmp_path / given)
    assert (result.exit_code, [each.name for each in home.parent.iterdir()]) == (0, ["housebook"])
    assert "Manage Modules" in result.output


def test_the_installed_module_is_whole_and_holds_no_python(tmp_path, home):
    foundry("install", tmp_path)
    manifest = json.loads((home / "module.json").read_text("utf-8"))
    assert (manifest["id"], manifest["version"]) == (home.name, version("housebook"))
    assert "verified" not in manifest["compatibility"]
    assert {*manifest["esmodules"], *manifest["styles"], "presets.json", "status.svg"} <= names_in(home)
    assert not [name for name in names_in(home) if ".py" in name]
    for script in home.rglob("*.mjs"):
        for imported in re.findall(r'from "(.+)";', script.read_text("utf-8")):
            assert (script.parent / imported).is_file()


def test_install_replaces_an_older_copy(tmp_path, home):
    foundry("install", tmp_path)
    whole = names_in(home)
    (home / "old.mjs").write_text("")
    assert (foundry("install", tmp_path).exit_code, names_in(home)) == (0, whole)


def test_install_overwrites_nothing_else(tmp_path, home):
    home.mkdir()
    (home / "notes.txt").write_text("mine")
    result = foundry("install", tmp_path)
    assert (result.exit_code, names_in(home)) == (1, {"notes.txt"})
    assert "is not the Housebook module" in result.output


@pytest.mark.parametrize("given", [".", "nowhere"])
def test_install_refuses_a_folder_that_is_not_foundrys(tmp_path, given):
    result = foundry("install", tmp_path / given)
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "User Data Path" in result.output


def test_the_zip_holds_what_install_writes(tmp_path, home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    foundry("install", tmp_path)
    assert [foundry("zip").exit_code, foundry("zip").exit_code] == [0, 0]
    with zipfile.ZipFile("housebook.zip") as archive:
        assert set(archive.namelist()) == names_in(home.parent)


def test_the_zip_overwrites_nothing_else(tmp_path):
    (tmp_path / "notes.zip").write_text("mine")
    assert foundry("zip", tmp_path / "notes.zip").exit_code == 1
    assert (tmp_path / "notes.zip").read_text() == "mine"
    assert "cannot be written" in foundry("zip", tmp_path / "nowhere" / "a.zip").output


def test_the_module_is_never_inside_a_private_folder_whose_rights_windows_would_give_it(home, monkeypatch):
    modes, mkdir = set(), os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: (modes.add(mode), mkdir(path, mode)))
    assert (foundry("install", home.parent).exit_code, modes) == (0, {0o777})
