import pytest

from support.docs import blocks, matches, run_page
from support.first_rule import RULE


def test_the_tutorial_shows_the_rule_that_its_path_gives():
    assert [block.text for block in blocks("docs/tutorial.md")] == [RULE]


def test_the_command_line_path_works_as_shown(tmp_path):
    assert run_page("docs/command-line.md", tmp_path) >= 6


@pytest.mark.parametrize(
    ("shown", "same"),
    [
        ("one\ntwo 2\nthree", True),
        ("...\nthree", True),
        ("one\n...\ntwo ...\n...", True),
        ("one\ntwo 3\nthree", False),
        ("one\ntwo 2", False),
        ("...\nthree\n...\none", False),
        ("", False),
    ],
)
def test_shown_output_is_really_compared(shown, same):
    assert matches(shown, "one\ntwo 2  \nthree\n") is same


@pytest.mark.parametrize("block", ["$ rulecheck --help\nSomething else\n", "$ rulecheck no-such-pack\n...\n"])
def test_a_wrong_page_fails(tmp_path, block):
    page = tmp_path / "page.md"
    page.write_text(f"```console\n{block}```\n")
    with pytest.raises(AssertionError, match=r"page\.md:1"):
        run_page(page, tmp_path)
