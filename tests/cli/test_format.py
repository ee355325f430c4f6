import errno
import os
from codecs import BOM_UTF8

import pytest

from housebook.service import formatting
from support.commands import run
from support.packs import write_pack

MESSY = "action a results b fact b=1 # Één"
TIDY = "action a\n  results b\n\nfact b = 1  # Één\n"


@pytest.fixture
def file(tmp_path):
    return write_pack(tmp_path, "mine", MESSY) / "main.rules"


def test_check_changes_nothing_and_a_second_run_writes_nothing(file):
    assert "Would lay out main.rules" in run("format", file.parent, "--check", status=1)
    assert file.read_bytes() == MESSY.encode()
    assert "1 file laid out" in run("format", file.parent)
    assert file.read_bytes() == TIDY.encode()
    written = file.stat().st_ino
    assert "1 file already in order" in run("format", file.parent)
    assert file.stat().st_ino == written
    run("format", file.parent, "--check")


def test_a_file_that_cannot_be_read_is_left_alone_and_holds_up_no_other(file):
    broken = {"a.rules": b"rule x   when = 3", "b.rules": MESSY.encode("utf-16")}
    for name, content in broken.items():
        file.with_name(name).write_bytes(content)
    printed = run("format", file.parent, status=1)
    assert "a.rules:1:" in printed and "b.rules is not saved as UTF-8" in printed
    assert "1 file laid out and 2 files left alone" in printed
    assert {name: file.with_name(name).read_bytes() for name in broken} == broken


def test_one_file_from_notepad_keeps_its_endings_and_mode(file):
    other = file.with_name("Other.RULES")
    other.write_bytes(BOM_UTF8 + f"{MESSY}\r\n".encode())
    other.chmod(0o640)
    mode = other.stat().st_mode
    run("format", other)
    assert other.read_bytes() == BOM_UTF8 + TIDY.replace("\n", "\r\n").encode()
    assert (other.stat().st_mode, file.read_bytes()) == (mode, MESSY.encode())
    run("format", other, "--check")


def test_a_full_disk_loses_nothing(file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in run("format", file.parent, status=1)
    assert file.read_bytes() == MESSY.encode()
    assert sorted(each.name for each in file.parent.iterdir()) == ["main.rules", "pack.yaml"]


def test_a_save_made_meanwhile_is_kept(file, monkeypatch):
    monkeypatch.setattr(formatting, "laid_out", lambda _: file.write_text("fact newer = 1") and TIDY)
    assert "meanwhile" in run("format", file.parent, status=1)
    assert file.read_text() == "fact newer = 1"


def test_a_link_out_of_the_pack_is_not_followed(file, tmp_path):
    (tmp_path / "outside.rules").write_text("fact  x=1")
    file.with_name("link.rules").symlink_to(tmp_path / "outside.rules")
    assert "not a plain file inside" in run("format", file.parent, status=1)
    assert (tmp_path / "outside.rules").read_text() == "fact  x=1"
