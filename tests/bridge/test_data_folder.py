import os

import pytest

from housebook_bridge.data_folder import prepare
from support.packs import failure


@pytest.fixture(autouse=True)
def no_token_set(monkeypatch):
    monkeypatch.delenv("HOUSEBOOK_TOKEN", raising=False)


def test_the_token_is_made_once_and_kept_from_other_users(tmp_path):
    folder = tmp_path / "my games" / "données"
    assert prepare(folder) == prepare(folder) != prepare(tmp_path / "other")
    assert os.name == "nt" or (folder / "token").stat().st_mode & 0o077 == 0


def test_the_environment_overrides_the_token_unless_blank(tmp_path, monkeypatch):
    kept = prepare(tmp_path)
    monkeypatch.setenv("HOUSEBOOK_TOKEN", "mine")
    assert prepare(tmp_path) == "mine"
    monkeypatch.setenv("HOUSEBOOK_TOKEN", " ")
    assert prepare(tmp_path) == kept


def test_a_token_saved_by_an_editor_is_the_same_token(tmp_path):
    (tmp_path / "token").write_bytes(b"\xef\xbb\xbfmine\r\n")
    assert prepare(tmp_path) == "mine"


@pytest.mark.parametrize("content", [b"", b"\0\0\0", "mine".encode("utf-16")])
def test_a_spoilt_token_is_neither_used_nor_replaced(tmp_path, content):
    (tmp_path / "token").write_bytes(content)
    assert "Delete it" in failure(prepare, tmp_path).message
    assert (tmp_path / "token").read_bytes() == content


def test_a_file_in_place_of_the_folder(tmp_path):
    (tmp_path / "data").write_text("notes")
    assert "--data" in failure(prepare, tmp_path / "data").message
