import runpy

import pytest

from support.docs import ROOT

filled = runpy.run_path(str(ROOT / "tools" / "option_tables.py"))["filled"]


@pytest.mark.parametrize("page", ["rifts-sdc.md", "riftshui.md"])
def test_each_game_lists_its_options(page):
    assert "| Option | Default | Meaning |" in (ROOT / "docs" / page).read_text(encoding="utf-8")


def test_the_manual_is_fresh():
    pages = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md")}
    stale = [name for name, text in pages.items() if filled(text) != text]
    assert not stale, "Run `python tools/option_tables.py`."


def test_only_the_block_is_rewritten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "pack.yaml").write_text("name: game\n")
    (tmp_path / "game" / "game.rules").write_text(
        "choices pace = slow, quick\n"
        'option tempo: pace = quick "How fast."\n'
        'option cap: optional whole = nothing "This | that."\n'
    )
    assert filled("Before\n<!-- options: game -->\nstale\n<!-- /options -->\nAfter\n").splitlines() == [
        "Before",
        "<!-- options: game -->",
        "| Option | Default | Meaning |",
        "|---|---|---|",
        r"| `cap` | empty | This \| that. |",
        "| `tempo` | `quick` | How fast. One of `slow`, `quick`. |",
        "<!-- /options -->",
        "After",
    ]
