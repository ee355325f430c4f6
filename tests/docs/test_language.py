import re
from pathlib import Path

import pytest

from housebook.packs.finding import find_pack
from housebook.review import review
from housebook.syntax.vocabulary import RESERVED
from support.docs import run_page, write_files
from support.packs import write_pack

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("pack", ["skirmish", "house", "veterans"])
def test_the_reference_is_a_working_pack(tmp_path, pack):
    write_files("docs/language.md", tmp_path)
    found = review(find_pack(tmp_path / pack))
    assert [each.render() for each in found.diagnostics] == []
    assert found.rules.examples


def test_the_dice_page_runs(tmp_path):
    assert run_page("docs/dice.md", tmp_path) == 2


def test_words_and_notation_give_the_same_dice(tmp_path):
    rows = re.findall(
        r"^\| (`.*`)? ?\| (`.*?`) \|.*\|$", (ROOT / "docs/dice.md").read_text("utf-8"), re.MULTILINE
    )
    assert len(rows) == 12
    examples = ""
    for number, (words, notation) in enumerate(rows):
        said = re.findall(r"`(.*?)`", words)
        for place, typed in enumerate(re.findall(r"`(.*?)`", re.sub("[{}]", r"\g<0>\g<0>", notation))):
            same = " or ".join(f"typed is ({each})" for each in said) or "highest(typed) > 0"
            examples += f'example "{number}.{place}" given typed = "{typed}" expect {same}\n'
    found = review(write_pack(tmp_path, "game", f"action throw input typed: dice\n{examples}"))
    assert [each.render() for each in found.diagnostics if each.severity == "error"] == []


def test_the_reserved_words_are_the_grammars():
    listed = (ROOT / "docs/language.md").read_text(encoding="utf-8").split("## Reserved words")[1]
    assert re.findall(r"`(\w+)`", listed) == sorted(RESERVED)
