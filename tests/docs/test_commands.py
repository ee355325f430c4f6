import re
from contextlib import chdir

import housebook
from support.docs import ROOT, blocks, run_page

PAGE = "docs/commands.md"


def keys_in_table_under(heading):
    section = (ROOT / PAGE).read_text(encoding="utf-8").split(f"## {heading}\n")[1].split("\n#")[0]
    first_cells = re.findall(r"^\| (.*?) \|", section, re.MULTILINE)
    return [key for cell in first_cells for key in re.findall(r"`(\w+)`", cell)]


def test_the_commands_and_the_python_run_as_shown(tmp_path):
    assert run_page(PAGE, tmp_path) >= 6
    (python,) = (block.text for block in blocks(PAGE) if block.language == "python")
    names = {}
    with chdir(tmp_path):
        exec(python, names)
    assert isinstance(names["rules"], housebook.RuleSet)
    assert sorted(keys_in_table_under("The record")) == sorted(names["record"])
