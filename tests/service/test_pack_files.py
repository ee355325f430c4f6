import errno
import os
from pathlib import Path

import pytest

from housebook.packs import finding
from housebook.service.pack_files import Edit, own_files, save_files
from support.packs import failure, write_pack


@pytest.fixture
def house(tmp_path):
    write_pack(tmp_path, "game", "# game")
    return write_pack(tmp_path, "house", "# old", ["game"])


def edits(folder, texts):
    versions = {each["file"]: each["version"] for each in own_files(folder)}
    return {name: Edit(text, versions.get(name)) for name, text in texts.items()}


def everything(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.parent.rglob("*")}


def refusal(folder, wanted, *keep):
    """Its code, once it is seen to have left no trace."""
    before = everything(folder)
    code = failure(save_files, folder, wanted, *keep).code
    assert everything(folder) == before
    return code


def test_a_save_writes_whole_files_as_they_were_stored_and_can_be_sent_twice(house):
    (house / "main.rules").write_bytes(b"\xef\xbb\xbf# old\r\n")
    (house / "main.rules").chmod(0o640)
    mode, kept = (house / "main.rules").stat().st_mode, []
    texts = {"catalog/a b.yaml": "# é\n", "main.rules": "# new\n# too\n", "pack.yaml": "name: h\n"}
    wanted = edits(house, texts)
    for _ in range(2):
        save_files(house, wanted, kept.append)
    assert {each["file"]: each["text"] for each in own_files(house)} == texts
    assert (house / "main.rules").read_bytes() == b"\xef\xbb\xbf# new\r\n# too\r\n"
    assert (house / "main.rules").stat().st_mode == mode
    assert sorted(each.name for each in house.iterdir()) == ["catalog", "main.rules", "pack.yaml"]
    assert kept == [
        {"catalog/a b.yaml": "", "main.rules": "# old\n", "pack.yaml": "name: house\nextends: [game]\n"}
    ]


def test_a_catalogues_rows_can_be_saved_and_read_again(house):
    save_files(house, edits(house, {"catalog/a.csv": "name\n"}))
    assert [each["text"] for each in own_files(house) if each["file"] == "catalog/a.csv"] == ["name\n"]


def test_a_read_only_file_is_left_alone(house, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # No mode would stop an administrator.
    assert refusal(house, edits(house, {"main.rules": "#"})) == "unwritable-file"


def test_only_the_packs_own_rules_manifest_and_catalogues_are_written(house):
    write_pack(house, "inner")
    outside = str(house.parent / "a.rules")
    for name in [
        "../game/main.rules",
        outside,
        "..\\a.rules",
        "a/../b.rules",
        "start.sh",
        "a.yaml",
        "notes.csv",
        "catalog/a.xlsx",
        "catalog/a.py",
        "a/pack.yaml",
        "pack.yml",
        ".git/a.rules",
        "a\0.rules",
        "a\n.rules",
        "inner/main.rules",
        "",
    ]:
        assert refusal(house, {"fine.rules": Edit("#", None), name: Edit("#", None)}) == "bad-request", name


@pytest.mark.skipif(os.name == "nt", reason="Links need a privilege on Windows.")
def test_nothing_is_written_through_a_link(house):
    (house / "out.rules").symlink_to(house.parent / "game/main.rules")
    (house / "in.rules").symlink_to(house / "main.rules")
    (house / "dangling.rules").symlink_to(house.parent / "nothing.rules")
    (house.parent / "elsewhere").mkdir()
    (house / "catalog").symlink_to(house.parent / "elsewhere")
    (house / "folder.rules").mkdir()
    assert [each["file"] for each in own_files(house)] == ["main.rules", "pack.yaml"]
    for name in (
        "out.rules",
        "in.rules",
        "dangling.rules",
        "catalog/a.yaml",
        "catalog/a/b.yaml",
        "folder.rules",
    ):
        assert refusal(house, {name: Edit("#", None)}) == "unwritable-file", name

    (house / "twin.rules").hardlink_to(house.parent / "game/main.rules")
    save_files(house, edits(house, {"twin.rules": "# new"}))
    assert (house.parent / "game/main.rules").read_text() == "# game"


def test_a_shipped_or_installed_pack_is_never_written(house, tmp_path, monkeypatch):
    installed = write_pack(tmp_path / "site-packages", "plugin")
    assert refusal(installed, edits(installed, {"main.rules": "#"})) == "shipped-pack"
    monkeypatch.setattr(finding, "SHIPPED", tmp_path)
    assert refusal(house, edits(house, {"main.rules": "#"})) == "shipped-pack"


def test_a_file_that_was_changed_made_or_deleted_meanwhile_is_left_alone(house):
    wanted = edits(house, {"main.rules": "# mine", "new.rules": "# mine"})
    (house / "new.rules").write_text("# theirs")
    assert refusal(house, wanted) == "file-changed"
    (house / "main.rules").unlink()
    assert failure(save_files, house, wanted).to_json()["files"] == ["main.rules", "new.rules"]

    def at_the_last_moment(_):
        (house / "new.rules").write_text("# later")

    assert (
        failure(save_files, house, edits(house, {"new.rules": "#"}), at_the_last_moment).code
        == "file-changed"
    )
    assert (house / "new.rules").read_text() == "# later"


@pytest.mark.parametrize(
    ("owner", "step", "turn"), [(os, "fsync", 1), (os, "fsync", 3), (os, "fsync", 6), (Path, "replace", 3)]
)
def test_a_disk_that_fills_at_any_step_leaves_every_file_as_it_was(house, monkeypatch, owner, step, turn):
    real, calls = getattr(owner, step), []

    def filling(*arguments):
        calls.append(arguments)
        if len(calls) == turn:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(owner, step, filling)
    wanted = edits(house, {"main.rules": "# new", "more/new.rules": "# new", "pack.yaml": "name: h"})
    assert refusal(house, wanted) == "unwritable-file"
