import re
from pathlib import Path

import pytest

from housebook.packs.finding import find_pack
from housebook.review import review
from support.docs import write_files

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("pack", ["skirmish", "house"])
def test_the_reference_is_a_working_pack(tmp_path, pack):
    write_files("docs/language.md", tmp_path)
    found = review(find_pack(tmp_path / pack))
    assert [each.render() for each in found.diagnostics] == []
    assert found.rules.examples


def test_the_reserved_words_are_the_grammars():
    grammar = (ROOT / "dsl/housebook/syntax/grammar.lark").read_text(encoding="utf-8")
    listed = (ROOT / "docs/language.md").read_text(encoding="utf-8").split("## Reserved words")[1]
    assert re.findall(r"`(\w+)`", listed) == sorted(re.findall(r'"([a-z]+)"i', grammar))
