"""Nothing that was meant as part of a pack is passed over in silence."""

import os

import pytest

from housebook.diagnostics import Problems
from housebook.packs.reading import read_packs
from support.packs import write_pack

RULE, GUNS = "in attack\n\nrule mine\n  add 1 to damage\n", "type: gun\nentries:\n  - name: Colt\n"


def warnings(folder):
    read_packs(folder, problems := Problems())
    assert not problems.has_errors
    return [(each.message, each.help) for each in problems.in_order()]


def pack_with(parent, name, text):
    folder = write_pack(parent, "house")
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("catalogs/guns.yaml", "", "catalog/guns.yaml"),
        ("Catalogues/old/guns.yml", "", "catalog/guns.yaml"),
        ("catalog.yaml", "", "catalog/catalog.yaml"),
        ("guns.yaml", GUNS, "catalog/guns.yaml"),
        ("catlog/guns.yaml", GUNS, "catalog/guns.yaml"),
        ("guns.json", '{"type": "gun", "entries": []}', "catalog/guns.yaml"),
        ("catalog/guns.json", "", "catalog/guns.yaml"),
        ("catalog/guns.xlsx", "", "catalog/guns.yaml"),
        ("catalog/guns", "", "catalog/guns.yaml"),
        ("catalog/guns.yaml.txt", "", "Windows"),
        ("catalog/#1 guns.yaml", "", "start with a letter"),
        ("house.rules.rtf", "", "plain text, in a file named house.rules"),
        ("house.RULES.docx", "", "house.rules"),
        ("house.rule", "", "house.rules"),
        ("house.txt", RULE, "house.rules"),
        ("more/house", RULE, "house.rules"),
        ("#1 crits.rules", "", "start with a letter"),
        (".rules", "", "start with a letter"),
        (".house.rules.icloud", "", "Download"),
        ("pack.yaml.txt", "", "pack.yaml"),
    ],
)
def test_a_misplaced_file_is_told_where_it_belongs(tmp_path, name, text, said):
    [(message, help)] = warnings(pack_with(tmp_path, name, text))
    assert message == f"{name} is not being read."
    assert said in help


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("shot.yaml", "action: attack\ninputs: {}"),
        ("ideas.txt", "The rule for bombs is too harsh."),
        ("README.md", RULE),
        ("catalog/README.txt", ""),
        ("catalog/Thumbs.db", ""),
        ("catalog/guns.yaml.bak", GUNS),
        ("house.rules~", RULE),
        ("#house.rules#", RULE),
        ("~$house.rules", ""),
        ("._house.rules", ""),
        ("__MACOSX/house.rules", ""),
        (".git/house.rules", RULE),
        ("inner/pack.yaml", "name: inner"),
    ],
)
def test_notes_requests_and_backups_pass(tmp_path, name, text):
    assert warnings(pack_with(tmp_path, name, text)) == []


def test_a_folder_that_is_skipped_for_its_name(tmp_path):
    [(message, _)] = warnings(pack_with(tmp_path, "#2 vehicles/house.rules", RULE))
    assert message == "#2 vehicles is not being read."


@pytest.mark.parametrize(("name", "target"), [("catalog", "shared"), ("more", "shared"), ("catalog", "gone")])
def test_a_linked_folder(tmp_path, name, target):
    folder = write_pack(tmp_path, "house")
    (tmp_path / "shared").mkdir()
    (folder / name).symlink_to(tmp_path / target, target_is_directory=True)
    [(message, help)] = warnings(folder)
    assert message == f"{name} is not being read." and "Copy the folder" in help


def test_a_folder_that_cannot_be_opened(tmp_path, monkeypatch):
    def scandir(path, real=os.scandir):
        if os.fspath(path).endswith("catalog"):
            raise PermissionError(13, "Permission denied", os.fspath(path))
        return real(path)

    folder = pack_with(tmp_path, "catalog/guns.yaml", GUNS)
    monkeypatch.setattr(os, "scandir", scandir)  # An administrator can open any real folder.
    [(message, help)] = warnings(folder)
    assert message == "catalog is not being read." and "cannot be opened" in help
