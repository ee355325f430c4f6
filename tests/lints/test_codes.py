import re
import runpy
import sys

import pytest

from housebook.check.silencing import WARNINGS
from housebook.lints.codes import all_codes, sample_game
from housebook.review import review
from support.docs import ROOT, run_page

CODES = all_codes()


def write(folder, label, text, monkeypatch):
    name, _, remark = label.partition(", ")
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if remark == "installed":
        install(folder.parent / "site", text, monkeypatch)
    elif remark.startswith("a link"):
        (folder.parent / name).write_text(text, encoding="utf-8")
        try:
            path.symlink_to(folder.parent / name)
        except OSError:
            pytest.skip("This account may not make links.")
    else:
        path.write_text(text, encoding=remark.removeprefix("saved as ") or "utf-8")


def install(site, text, monkeypatch):
    (info := site / "sample-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: sample\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[housebook.functions]\ntwice = sample_plugin:twice\n")
    (site / "sample_plugin.py").write_text(text)
    monkeypatch.syspath_prepend(site)
    sys.modules.pop("sample_plugin", None)


@pytest.fixture
def check(tmp_path, monkeypatch):
    def run(sample, code):
        for label, text in {"pack.yaml": "name: game\n", **sample_game()}.items():
            write(tmp_path / "game", label, text, monkeypatch)
        for label, text in {"pack.yaml": "name: house\nextends: [game]\n", **sample}.items():
            write(tmp_path / "house", label, text, monkeypatch)
        return review(tmp_path / "house", coverage=code == "uncovered-rule").diagnostics

    return run


@pytest.mark.parametrize("code", CODES)
def test_the_bad_sample_gives_its_code_at_the_marked_line(code, check):
    [(file, line)] = [
        (label.partition(",")[0], number)
        for label, text in CODES[code].bad.items()
        for number, each in enumerate(text.splitlines(), 1)
        if each.endswith("# <--")
    ]
    [found] = check(CODES[code].bad, code)
    assert (found.code, found.severity) == (code, CODES[code].severity)
    assert (found.span.file.label, found.span.line) == (f"house/{file}", line)
    assert found.help


@pytest.mark.parametrize("code", CODES)
def test_the_good_sample_is_clean(code, check):
    assert check(CODES[code].good, code) == []


def test_every_code_in_the_checking_code_is_explained():
    folders = ("syntax", "packs", "check", "lints", "dice")
    paths = [path for each in folders for path in (ROOT / "dsl/housebook" / each).glob("*.py")]
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    given = set(re.findall(r'(?:\.error|\.warning|HousebookError|Diagnostic)\(\s*"([a-z0-9-]+)"', text))
    given |= {f"unknown-{noun}" for noun in re.findall(r'\.unknown\(\s*"(\w+)"', text)}
    assert len(given) > 30
    about_no_pack = {"unknown-code", "bad-request", "unwritable-file"}
    assert given - CODES.keys() <= about_no_pack
    assert set(WARNINGS) <= CODES.keys()


def test_the_page_is_fresh():
    page = (ROOT / "docs/diagnostics.md").read_text(encoding="utf-8")
    filled = runpy.run_path(str(ROOT / "tools/diagnostics_page.py"))["filled"]
    assert "### table-gap" in page
    assert filled(page) == page, "Run `python tools/diagnostics_page.py`."


def test_the_page_runs_as_shown(tmp_path):
    assert run_page("docs/diagnostics.md", tmp_path) == 2
